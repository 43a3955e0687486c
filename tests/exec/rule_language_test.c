/* What a rule file can say beyond a list of kinds. */
#include "base/memory.h"
#include "tests/harness/test.h"

#include <string.h>

#define ASSERTING "samples/interference.mir"

static const char *rule(const char *text)
{
    return test_format("--prologue=%s",
                       temp_file("rule.yaml", test_format("version: 1\n%s", text)));
}

/* Whether the rule admits `instr`, at the top of a block. */
static bool admits(const char *text, const char *instr)
{
    const char *mir =
        test_format("---\nname: f\nbody: |\n  bb.0:\n    %s\n    S_ENDPGM 0\n...\n", instr);
    Run run = REGSCOPE_WITH_INPUT(mir, "prologue", "--format=tsv", rule(text), "-");
    CHECK_STATUS(run, 0);
    return strstr(run.out, "f\t0\t1") || strstr(run.out, "f\tbb.0\t1");
}

TEST(a_rule_file_from_the_first_release_keeps_its_meaning)
{
    Run run = REGSCOPE("prologue", "--prologue=tests/exec/data/version-1.yaml",
                       "tests/exec/data/leaders.mir", "--format=tsv");
    CHECK_STRING(output_of(run), read_file("tests/exec/data/version-1.tsv"));
}

TEST(a_base_gives_its_clauses_and_settings)
{
    static const char *const bases[] = {"pr69924", "llvm20", "pr175080", "pr225433", "pr168259"};
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        test_context("%s", bases[i]);
        const char *own = test_format("--prologue=%s", bases[i]);
        const char *derived = rule(test_format("base: %s\n", bases[i]));
        const char *file = "tests/compare/data/join-remat.mir";
        CHECK_STRING(output_of(REGSCOPE("alloc", derived, file)),
                     output_of(REGSCOPE("alloc", own, file)));
    }
}

TEST(clauses_can_be_added_dropped_negated_and_tested_on_operands)
{
    const char *restore = "$exec = S_OR_B64 $exec, $sgpr0_sgpr1, implicit-def $scc";
    const char *compare = "S_CMP_LG_U32 $sgpr4, 0, implicit-def $scc";
    const char *move = "%0:sreg_32 = S_MOV_B32 -1";
    const struct {
        const char *rule, *yes, *no;
    } cases[] = {
        {"base: llvm22\n", restore, compare},
        {"base: llvm22\nadmit: {opcode: S_CMP_*}\n", restore, move},
        {"base: llvm22\ndrop: exec write\nadmit: {opcode: S_CMP_*}\n", compare, restore},
        {"admit: {kind: salu}\nreject: {opcode: S_CMP_*}\n", move, compare},
        {"admit: {kind: salu, not: [{kind: exec-write}, {opcode: S_MOV_*}]}\n", compare, move},
        {"admit: {not: {kind: exec-write}}\n", move, restore},
        {"admit: {operands: {register: $scc, role: def}}\n", compare, move},
        {"admit: {operands: {register: sgpr1, role: use}}\n", restore, compare},
        {"admit: {operands: {position: 1, value: [0, 5]}}\n", compare, move},
        {"admit: {operands: {position: 0, state: virtual}}\n", move, restore},
        {"admit: {operands: [{is: immediate}, {is: scalar, role: use}]}\n", compare, move},
        {"admit: {operands: {is: vector}}\n", "%0:vgpr_32 = IMPLICIT_DEF", move},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_context("%s", cases[i].rule);
        CHECK(admits(cases[i].rule, cases[i].yes));
        CHECK(!admits(cases[i].rule, cases[i].no));
    }
}

TEST(mistakes_in_bases_and_operand_tests_name_their_place)
{
    static const char *const cases[][2] = {
        {"base: mine.yaml\n", "2:7: error: 'mine.yaml' is not a built-in rule"},
        {"base: llvm22\ndrop: spill\n", "SGPR spill"},
        {"drop: spill\nadmit: []\n", "no clause of a `base` to drop"},
        {"base: llvm22\nsplit-guard: off\n", "same-class"},
        {"admit: {operands: {register: $v0}}\n", "no register '$v0'"},
        {"admit: {operands: {position: -1}}\n", "counts operands from 0"},
        {"admit: {operands: {}}\n", "a test needs"},
        {"admit: {not: {not: {kind: copy}}}\n", "'not'"},
        {"base: llvm22\nreject: {kind: copy, feeds-prologue: true}\n", "'feeds-prologue'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_context("%s", cases[i][0]);
        Run run = REGSCOPE("prologue", rule(cases[i][0]), ASSERTING);
        CHECK_STATUS(run, 2);
        CHECK_CONTAINS(run.err, cases[i][1]);
    }
}

static bool asserts(const char *text, const char *path)
{
    return strstr(REGSCOPE("check", rule(text), path).out, "[interference]") != NULL;
}

static bool guard_acts_on_first_split(const char *guard, const char *path)
{
    const char *text =
        test_format("base: llvm19\nadmit: {kind: implicit-def}\nsplit-guard: %s\n", guard);
    const char *steps = REGSCOPE("trace", rule(text), path).out;
    CHECK_CONTAINS(steps, "     6  region split of %0");
    const char *refusal = strstr(steps, "inside a block's prologue");
    return refusal && refusal < strstr(steps, "     7  ");
}

TEST(the_split_guard_decides_whether_a_split_passes_through_a_prologue)
{
    /* With code after its prologue, the block is one that LLVM's own guard sees. */
    const char *path =
        temp_file("guarded.mir",
                  test_replace(read_file(ASSERTING), "\n\n  bb.3:", "\n    S_NOP 0\n\n  bb.3:"));
    CHECK(!asserts("base: llvm19\n", path));
    CHECK(asserts("base: llvm19\nsplit-guard: never\n", path));
    CHECK(asserts("base: llvm19\nsplit-guard: same-class\n", path));

    const char *rival =
        temp_file("rival.mir", test_replace(read_file(path), "    S_NOP 0\n",
                                            "    %1:vgpr_32 = IMPLICIT_DEF\n    S_NOP 0\n"));
    CHECK(!guard_acts_on_first_split("never", rival));
    CHECK(guard_acts_on_first_split("same-class", rival));
}

TEST(forcing_the_stack_mends_the_interference_assertion)
{
    CHECK(asserts("base: llvm19\n", ASSERTING));
    CHECK_STATUS(
        REGSCOPE("check", rule("base: llvm19\ntaken-in-prologue: force-stack\n"), ASSERTING), 0);
}

TEST(the_manuals_review_gives_the_verdict_that_it_shows)
{
    const char *page = strstr(read_file("docs/prologue-rules.md"), "in `patch.yaml`:");
    const char *yaml = strstr(page, "version: 1\n") + strlen("version: 1\n");
    Run run = REGSCOPE("diff", "--prologue=llvm22",
                       rule(test_format("%.*s", (int)strcspn(yaml, "`"), yaml)), "--sweep",
                       "samples/roomy.mir", "samples/exec-zero-spill.mir");
    static const char *const lines[] = {"errors: 1 fixed, 0 introduced, 1 unchanged",
                                        "a rematerialised instruction ends the prologue",
                                        "--sgprs=19 --vgprs=9"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        CHECK_CONTAINS(run.out, lines[i]);
        CHECK_CONTAINS(page, lines[i]);
    }
}
