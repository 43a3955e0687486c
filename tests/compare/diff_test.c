#include "tests/harness/test.h"

#include <jansson.h>

#define DATA "tests/compare/data"

static Run diff_as(const char *format, const char *from, const char *to, const char *path)
{
    return REGSCOPE("diff", test_format("--prologue=%s", from), test_format("--prologue=%s", to),
                    test_format("--format=%s", format), path);
}

static Run diff(const char *from, const char *to, const char *path)
{
    return diff_as("text", from, to, path);
}

TEST(dropping_vector_reloads_from_the_prologue_fixes_the_interference_assertion)
{
    Run run = diff("llvm19", "pr109439", "samples/interference.mir");
    CHECK_STATUS(run, 1);
    CHECK_CONTAINS(run.out, "fixed error in bb.2 (interference)");
    CHECK_CONTAINS(run.out, "llvm19: region split of %0, with %1 = COPY %2 as instruction 2 of");
    CHECK_CONTAINS(run.out, "pr109439: region split of %0, with %1 = COPY %2 as instruction 1 of");
    CHECK_CONTAINS(run.out, "the boundary of bb.2 moves, in the input\n"
                            "    llvm19: 1 instruction; the block ends\n"
                            "    pr109439: 0 instructions; SI_SPILL_V32_RESTORE is not part of it");
    CHECK_CONTAINS(run.out, "errors: 1 fixed, 0 introduced");

    Run back = diff("pr109439", "llvm19", "samples/interference.mir");
    CHECK_CONTAINS(back.out, "introduced error in bb.2 (interference)");
    CHECK_CONTAINS(back.out, "errors: 0 fixed, 1 introduced");
}

TEST(pr113303_lets_a_scalar_copy_hide_the_restore_again)
{
    Run run = diff("llvm22", "pr113303", DATA "/join-sgpr-copy.mir");
    CHECK_CONTAINS(run.out, "introduced error in bb.2 (lost-lanes)");
    CHECK_CONTAINS(run.out, "pr113303: 0 instructions; COPY is not part of it");
}

TEST(pr175080_finds_the_restore_below_a_compare)
{
    Run run = diff("llvm22", "pr175080", "samples/exec-zero-spill.mir");
    CHECK_CONTAINS(run.out, "fixed error in bb.2 (exec-zero)");
    CHECK_CONTAINS(run.out, "llvm22: 0 instructions; S_CMP_LG_U32 is not part of it");
}

TEST(pr223508_passes_a_scalar_remat_but_not_a_compare)
{
    Run run = diff("llvm22", "pr223508", DATA "/join-remat.mir");
    CHECK_CONTAINS(run.out, "fixed error in bb.2 (lost-lanes)");
    CHECK_CONTAINS(run.out, "in the vgpr round");
    CHECK_CONTAINS(run.out, "spills 2 -> 3, reloads 2 -> 3");
    CHECK_STATUS(diff("llvm22", "pr223508", "samples/exec-zero-spill.mir"), 0);
}

TEST(pr225433_puts_scalar_code_below_the_restore)
{
    Run run = diff("llvm22", "pr225433", DATA "/join-remat.mir");
    CHECK_CONTAINS(run.out, "fixed error in bb.2 (lost-lanes)");
    CHECK_CONTAINS(run.out, "in the sgpr round");
    CHECK_CONTAINS(run.out, "the boundary of bb.2 moves for scalar code");
}

TEST(a_rule_does_not_differ_from_its_own_file)
{
    const char *copy = temp_file("copy.yaml", REGSCOPE("rules", "llvm22").out);
    Run run = diff("llvm22", copy, DATA);
    CHECK_STATUS(run, 0);
    CHECK_CONTAINS(run.out, test_format("From llvm22 to %s: no difference in 2 functions\n"
                                        "  errors: 0 fixed, 0 introduced, 1 unchanged\n",
                                        copy));
}

TEST(allocated_input_gets_a_note_that_there_is_nothing_to_decide)
{
    const char *allocated = temp_file("done.mir", REGSCOPE("alloc", DATA "/join-remat.mir").out);
    CHECK_CONTAINS(diff("llvm22", "pr223508", allocated).err, "has no virtual registers");
    CHECK_LACKS(diff("llvm22", "pr223508", DATA "/join-remat.mir").err, "no virtual registers");
}

TEST(a_bad_file_in_a_folder_does_not_stop_the_others)
{
    temp_file("in/a.mir", "body: [");
    temp_file("in/notes.txt", "not MIR");
    temp_file("in/deeper/b.mir", read_file(DATA "/join-remat.mir"));
    Run run = diff("llvm22", "pr223508", temp_path("in"));
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "a.mir");
    CHECK_LACKS(run.err, "notes.txt");
    CHECK_CONTAINS(run.out,
                   test_format(" --function=join_remat %s\n", temp_path("in/deeper/b.mir")));
    CHECK_CONTAINS(run.out, "1 of 1 function differs");
}

TEST(a_folder_without_mir_is_an_error)
{
    temp_file("in/notes.txt", "not MIR");
    Run run = diff("llvm22", "llvm21", temp_path("in"));
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "there is no .mir or .ll file in");
}

TEST(the_json_diff_has_every_function_and_the_totals)
{
    Run run = diff_as("json", "llvm22", "pr223508", DATA);
    CHECK_STATUS(run, 1);
    json_t *document = json_loads(run.out, 0, NULL);
    int compared = 0;
    int differing = 0;
    int spills[2] = {0};
    int block = 0;
    const char *kind = NULL;
    json_t *unchanged = NULL;
    CHECK(json_unpack(document, "{s{si si} s[{s{s[ii]} s[{ss si}]} {so}]}", "totals", "compared",
                      &compared, "differing", &differing, "functions", "counts", "spills",
                      &spills[0], &spills[1], "fixed", "kind", &kind, "block", &block,
                      "first_difference", &unchanged) == 0);
    CHECK_STRING(test_format("%d/%d, spills %d %d, %s in bb.%d", differing, compared, spills[0],
                             spills[1], kind, block),
                 "1/2, spills 2 3, lost-lanes in bb.2");
    CHECK(json_is_null(unchanged));
    json_decref(document);
}

TEST(a_name_cannot_leave_its_code_span_in_markdown)
{
    const char *path = temp_file("a`<b>``\n.mir", read_file(DATA "/join-remat.mir"));
    Run run = diff_as("markdown", "llvm22", "pr223508", path);
    CHECK_CONTAINS(run.out,
                   test_format("### ``` %s ```: `join_remat`\n", temp_path("a`<b>``?.mir")));
    CHECK_CONTAINS(run.out, "- **fixed error** in bb.2");
    CHECK_CONTAINS(run.out, "\n- instructions: spills 2 -> 3, reloads 2 -> 3, ");
}

static unsigned count_rows(const char *text)
{
    unsigned rows = 0;
    for (size_t length; *text; text += length + 1) {
        length = strcspn(text, "\n");
        rows += length ? (unsigned)(length + 79) / 80 : 1;
    }
    return rows;
}

TEST(the_verdict_on_a_large_folder_comes_first_and_fits_a_screen)
{
    for (int i = 0; i < 40; i++) {
        temp_file(test_format("in/a%d.mir", i), read_file(DATA "/join-remat.mir"));
        temp_file(test_format("in/b%d.mir", i), read_file("samples/wwm-reload.mir"));
    }
    const char *const formats[] = {"text", "markdown"};
    for (int i = 0; i < 2; i++) {
        const char *out = diff_as(formats[i], "pr223508", "pr109439", temp_path("in")).out;
        CHECK(count_rows(out) < 24);
        CHECK(strstr(out, "errors: 0 fixed, 80 introduced") < strstr(out, "introduced error"));
        CHECK_CONTAINS(out, "errors: 0 fixed, 80 introduced");
        CHECK_CONTAINS(out, "more; --details lists them all");
    }
    Run run = REGSCOPE("diff", "--prologue=pr223508", "--prologue=pr109439", "--details",
                       temp_path("in"));
    CHECK_INT(count_occurrences(run.out, "first differing decision"), 80);
}

static int json_count(Run run, const char *outer, const char *key)
{
    json_t *document = json_loads(run.out, 0, NULL);
    json_t *object = outer ? json_object_get(document, outer) : document;
    int count = -1;
    CHECK(json_unpack(object, "{si}", key, &count) == 0);
    json_decref(document);
    return count;
}

/* diff spares itself the second allocation or check where it can; `check` never does. */
TEST(diff_agrees_with_checking_under_each_rule_apart)
{
    static const char *const rules[] = {"llvm17",   "llvm19",   "pr109439", "llvm21",
                                        "pr168259", "pr175080", "pr209704", "pr225433"};
    const char *files = DATA " samples/[d-i]*.mir samples/w*.mir";
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        test_context("%s", rules[i]);
        Run both = SHELL("regscope diff --format=json --prologue=llvm22 --prologue=%s %s", rules[i],
                         files);
        Run alone = SHELL("regscope check --format=json --prologue=%s %s", rules[i], files);
        CHECK_INT(json_count(both, "totals", "introduced_errors") +
                      json_count(both, "totals", "remaining_errors"),
                  json_count(alone, NULL, "errors"));
    }
}

TEST(running_out_of_registers_fixes_no_error)
{
    const char *wrong = DATA "/join-remat.mir";
    const char *tight = test_replace(read_file(wrong), "\"amdgpu-num-vgpr\"=\"",
                                     "\"amdgpu-num-vgpr\"=\"1\" \"x\"=\"");
    Run run = REGSCOPE("diff", wrong, temp_file("tight.mir", tight));
    CHECK_CONTAINS(run.out, "errors: 0 fixed, 1 introduced");
    CHECK_CONTAINS(run.out, "(out-of-registers)");
}
