#include "base/memory.h"
#include "tests/harness/test.h"

#define LEADERS "tests/exec/data/leaders.mir"

/* The last column of the table, as one digit for each block. */
static const char *lengths_under(const char *rule)
{
    Run run = REGSCOPE("prologue", "--format=tsv", test_format("--prologue=%s", rule), LEADERS);
    CHECK_STATUS(run, 0);
    const char *header = "function\tblock\tlength\n";
    CHECK(strncmp(run.out, header, strlen(header)) == 0);
    const char *lengths = "";
    for (const char *end = strchr(run.out + strlen(header), '\n'); end; end = strchr(end + 1, '\n'))
        lengths = test_format("%s%c", lengths, end[-1]);
    return lengths;
}

TEST(each_rule_admits_its_own_kinds_of_instruction)
{
    static const char *const expected[][2] = {
        /* by block: 012345678901234 */
        {"llvm17", "100000000000011"},   {"pr69924", "122320000030011"},
        {"llvm19", "122320000030011"},   {"pr109439", "122000000030011"},
        {"pr111496", "122300000030011"}, {"pr112872", "122302200030011"},
        {"llvm21", "122300200030011"},   {"llvm22", "122300220030011"},
        {"pr113303", "120300000000011"}, {"pr175080", "122322222230011"},
        {"pr223508", "122300220030011"}, {"pr225433", "122300020230000"},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        test_context("%s", expected[i][0]);
        CHECK_STRING(lengths_under(expected[i][0]), expected[i][1]);
    }
}

TEST(aliases_name_the_rule_of_their_release)
{
    static const char *const aliases[][2] = {
        {"llvm16", "llvm17"}, {"llvm18", "llvm19"}, {"llvm20", "llvm21"}, {"llvm23", "llvm22"}};
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        Run run = REGSCOPE("rules", aliases[i][0]);
        CHECK_STATUS(run, 0);
        CHECK_STRING(run.out, read_file(test_format("src/exec/rules/%s.yaml", aliases[i][1])));
    }
}

TEST(every_rule_file_is_listed_and_works_as_a_file_of_the_user)
{
    const char *list = REGSCOPE("rules").out;
    Paths files = files_matching("src/exec/rules/*.yaml");
    FOR_EACH (path, files) {
        const char *file = strrchr(*path, '/') + 1;
        const char *name = test_format("%.*s", (int)strcspn(file, "."), file);
        CHECK_CONTAINS(list, test_format("%-9s ", name));
        CHECK_STRING(lengths_under(temp_file("mine.yaml", REGSCOPE("rules", name).out)),
                     lengths_under(name));
    }
}

TEST(a_boundary_names_its_clauses_and_what_ended_it)
{
    Run run = REGSCOPE("prologue", LEADERS);
    CHECK_CONTAINS(run.out, "bb.0: 1 instruction; S_NOP is not part of it");
    CHECK_CONTAINS(run.out, "; WWM spill\n");
    CHECK_CONTAINS(run.out, "; the exec restore, which is left out\n");
    CHECK_CONTAINS(run.out, "bb.8: 0 instructions; COPY is not part of it, but may be a split");
    CHECK_CONTAINS(run.out, "bb.9: 0 instructions; COPY is not part of it\n");
    CHECK_CONTAINS(run.out, "bb.11: 0 instructions; S_OR_B64_term is a terminator");
    CHECK_CONTAINS(REGSCOPE("prologue", "--prologue=pr113303", LEADERS).out,
                   "bb.10: 0 instructions; SI_SPILL_S64_RESTORE feeds nothing in it");
}

TEST(flags_in_the_input_are_not_added_to)
{
    const char *mir = test_replace(read_file(LEADERS), "$vgpr9 = IMPLICIT_DEF",
                                   "$vgpr9 = bb-prolog IMPLICIT_DEF");
    Run run = REGSCOPE_WITH_INPUT(mir, "prologue", "--prologue=pr225433", "-");
    CHECK_CONTAINS(run.out, "bb.0: 0 instructions");
    CHECK_CONTAINS(run.out, "bb.6: 1 instruction;");
}

TEST(a_clause_can_select_by_opcode_and_result)
{
    const char *rule = "version: 1\n"
                       "admit:\n"
                       "  - opcode: [S_NOP, S_OR_*]\n"
                       "  - { kind: copy, result: scalar }\n";
    CHECK_STRING(lengths_under(temp_file("mine.yaml", rule)), "200000022000100");
}

TEST(a_rule_saved_on_windows_reads_the_same)
{
    const char *yaml = REGSCOPE("rules", "llvm22").out;
    Text saved = {0};
    text_add(&saved, "\xEF\xBB\xBF");
    for (; yaml[1]; yaml++)
        text_format(&saved, "%s%c", *yaml == '\n' ? " \r" : "", *yaml);
    CHECK_STRING(lengths_under(temp_file("mine.yaml", text_string(&saved))),
                 lengths_under("llvm22"));
    text_free(&saved);
}

TEST(a_rule_pasted_from_a_web_page_reads_the_same)
{
    const char *pasted = test_replace(REGSCOPE("rules", "llvm22").out, " ", NO_BREAK_SPACE);
    CHECK_STRING(lengths_under(temp_file("mine.yaml", pasted)), lengths_under("llvm22"));
}

TEST(a_faulty_rule_is_refused_with_its_place)
{
    static const char *const faults[][2] = {
        {"", "mine.yaml: error: this is not a prologue rule"},
        {"admit: []\n", "it has no line `version: 1`"},
        {"version: 2\n", "mine.yaml:1:10: error: this regscope reads only version 1"},
        {"version: 1\n", "mine.yaml:1:1: error: the rule has no `admit` list"},
        {"version: 1\nadmits: []\n", ":2:1: error: unknown key 'admits'; the choices are version,"},
        {"version: 1\nadmit: []\nadmit: []\n", ":3:1: error: `admit` is given twice"},
        {"version: 1\nadmit:\n\t- kind: copy\n", ":3:1: error: not valid YAML"},
        {"version: 1\nadmit:\n\t- kind: copy\n", "indent with spaces, not tabs"},
        {"```yaml\nversion: 1\nadmit: []\n```\n", "remove the ``` lines"},
        {"version: 1\nadmit:\n  - kind: spill\n",
         ":3:11: error: unknown kind 'spill'; the choices"},
        {"version: 1\nadmit:\n  - exec-write\n", ":3:5: error: expected `key: value` pairs"},
        {"version: 1\nadmit:\n  - name: x\n", ":3:5: error: a clause needs a kind"},
        {"version: 1\nadmit:\n  - kind: []\n", ":3:11: error: an empty list would match nothing"},
        {"version: 1\nadmit:\n  - opcode: s_nop\n", ":3:13: error: LLVM 22 has no opcode 's_nop'"},
        {"version: 1\nadmit: &a [{kind: *a}]\n", "error: expected a single value, not a mapping"},
        {"version: 1\nends: never\nadmit: []\n", ":2:7: error: unknown value 'never'"},
        {"version: 1\nadmit: []\n---\nadmit: []\n", ":4:1: error: a second YAML document"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        test_context("%s", faults[i][0]);
        Run run = REGSCOPE("rules", temp_file("mine.yaml", faults[i][0]));
        CHECK_STATUS(run, 2);
        CHECK_CONTAINS(run.err, faults[i][1]);
        CHECK_STRING(run.out, "");
    }
}

TEST(a_mistyped_rule_gets_the_choices_and_a_missing_file_its_cause)
{
    Run run = REGSCOPE("prologue", "--prologue=llvm99", LEADERS);
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "unknown prologue rule 'llvm99'; the choices are llvm17, pr69924,");
    CHECK_CONTAINS(REGSCOPE("rules", "absent.yaml").err, "absent.yaml: error: cannot read it: No");
    CHECK_CONTAINS(REGSCOPE("rules", "src/").err, "cannot read it: Is a directory");
}
