/* Bad input, limits, and files as people really save them. */
#include "base/memory.h"
#include "tests/read/load.h"

#include <sys/stat.h>

TEST(an_error_has_its_place_its_line_and_a_caret)
{
    CHECK_STRING(load_bad("name: f\nbody: |\n  bb.0:\n\t%größe:vgpr_32 = COPY %7 ; \033[2J\n"),
                 "input:4:26: error: %7 has no register class\n"
                 " %größe:vgpr_32 = COPY %7 ; ?[2J\n"
                 "                       ^\n");
}

TEST(the_quoted_line_is_right_far_into_a_file)
{
    const char *padding = test_replace(test_format("%1000s", ""), " ", ";\n\n");
    CHECK_CONTAINS(load_bad(test_format("bb.0:\n%sS_NOP ?\n%s", padding, padding)),
                   "input:2002:7: error: expected an operand, not '?'\nS_NOP ?\n      ^\n");
}

TEST(malformed_code_is_refused_with_its_cause)
{
    static const char *const cases[][2] = {
        {"$vgpr0 = COPY", "2:10: error: operand 1 of COPY must be a register that it reads"},
        {"$vgpr0 = COPY 4", "2:15: error: operand 1 of COPY"},
        {"IMPLICIT_DEF", "operand 0 of IMPLICIT_DEF must be a register that it defines"},
        {"SI_SPILL_V32_SAVE $vgpr0", "must be a stack object"},
        {"$sgpr0 = S_AND_B32 1", "S_AND_B32 takes 3 operands, not 2"},
        {"$vgpr0 COPY $vgpr1", "2:8: error: expected '=', not 'COPY'"},
        {"S_NOP 0 1", "2:9: error: expected ','"},
        {"S_NOP 0,, 1", "2:9: error: expected an operand"},
        {"S_NOP 0, implicit", "expected a register"},
        {"S_NOP 99999999999999999999", "at most 64 bits"},
        {"killed $vgpr0 = IMPLICIT_DEF", "cannot have a killed def operand"},
        {"S_BRANCH %bb.4", "2:10: error: there is no block bb.4"},
        {"successors: %bb.4", "2:13: error: there is no block bb.4"},
        {"bb.0:", "bb.0 is defined twice"},
        {"BUNDLE {", "has no closing '}'"},
        {"%0.sub3:vreg_64 = IMPLICIT_DEF", "class vreg_64 has no part sub3"},
        {"S_NOP 0, implicit %0.sub1\n%0:vgpr_32 = IMPLICIT_DEF", "2:19: error: a register of"},
        {"%0:vgpr_32 = COPY %0:sgpr_32", "%0 already has the class vgpr_32"},
        {"S_NOP 0, implicit $vgpr0(tied-def 9)", "can only be tied to a def"},
        {"INLINEASM &\"\", 0, 17, $vgpr0", "promises 2 operands"},
        {"S_NOP 0 :: (load (s32)", "expected a memory operand in brackets"},
        {"%4000000000:vgpr_32 = IMPLICIT_DEF", "above the limit of 999999999"},
        {"bb.4000000000:", "above the limit of 999999999"},
        {"$eax = MOV32ri 1", "another target"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        CHECK_CONTAINS(load_bad(test_format("bb.0:\n%s\n", cases[i][0])), cases[i][1]);
}

TEST(malformed_yaml_is_refused_with_its_cause)
{
    static const char *const cases[][2] = {
        {"stack: [ { id: 0 }", "2:8: error: malformed YAML"},
        {"stack: 3", "2:8: error: expected a list"},
        {"stack: [ { id: 0, size: -4 } ]", "'size' must be a number"},
        {"stack: [ { id: 0 }, { id: 0 } ]", "%stack.0 is declared twice"},
        {"registers:\n  - { id: 0 }", "3:5: error: a register needs an 'id' and a 'class'"},
        {"machineFunctionInfo:\n  isEntryFunction: maybe", "3:20: error: 'isEntryFunction' must"},
        {"machineFunctionInfo:\n  spillPhysVGPRs: ['$no']", "3:21: error: unknown register name"},
        {"machineFunctionInfo:\n  spillPhysVGPRs: [7]", "3:20: error: expected a named register"},
        {"stack: []\nstack: []", "the key 'stack' is repeated"},
        {"stack: [ &a [ 1, 1 ], [ *a, *a ] ]", "MIR does not use aliases"},
        {"stack: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "nested too deeply"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        CHECK_CONTAINS(load_bad(test_format("name: f\n%s\nbody: |\n  bb.0:\n", cases[i][0])),
                       cases[i][1]);
}

TEST(other_files_are_told_for_what_they_are)
{
    CHECK_CONTAINS(load_bad(""), "the file is empty");
    CHECK_CONTAINS(load_bad("\xEF\xBB\xBF \r\n"), "the file is empty");
    CHECK_CONTAINS(load_bad("\xFF\xFEn"), "UTF-16");
    CHECK_CONTAINS(load_bad("\177ELF"), "binary ELF file");
    CHECK_CONTAINS(load_bad("Dear all,\n"), "is not MIR");
    CHECK_CONTAINS(load_bad("---\n# nothing\n...\n"), "no machine functions");
    CHECK_CONTAINS(load_bad("# RUN: llc -mtriple=aarch64\nname: f\n"), "target 'aarch64'");
    CHECK_CONTAINS(load_bad("--- |\n  target triple = \"x86_64\"\n...\n"), "target 'x86_64'");
    CHECK_CONTAINS(load_bad("# RUN: llc -mcpu=gfx9\nbb.0:\n"), "gfx900, ");
    Run binary = REGSCOPE("trace", temp_file_bytes("binary", "name\0\1", 6));
    CHECK_STATUS(binary, 2);
    CHECK_CONTAINS(binary.err, "this is a binary file");
}

TEST(saving_and_pasting_change_nothing)
{
    const char *clean = read_file("tests/read/data/syntax.mir");
    const char *const variants[] = {
        test_replace(clean, "\n", "\r\n"),
        test_replace(clean, "\n", "\r"),
        test_replace(clean, "\n", " \t\n"),
        test_replace(clean, "\n", "\n\n"),
        test_replace(test_replace(clean, "\n    ", "\n\t\t"), "\n  ", "\n\t"),
        test_replace(clean, " = ", "\xC2\xA0= "),
        test_replace(clean, "\nstack:\n", "\nstack:\n# caf\xE9\n"),
        test_replace(clean, "; tied", "; gekoppelt \xE2\x9C\x93 \xE9"),
        test_replace(clean, "COPY", "\033[1;31mCOPY\033[m\033[K"),
        test_replace(clean, "\n---\n", "\n"),
        test_replace(clean, "\n...\n", "\n"),
        test_replace(clean, "\n...\n---\n", "\n"),
        test_replace(clean, "--- |\n", ""),
        test_replace(clean, "SI_RETURN\n...\n", "SI_RETURN"),
        test_format("\xEF\xBB\xBF%s", clean),
        test_format("```yaml\n%s```\n", clean),
        test_format("    %s", test_replace(clean, "\n", "\n    ")),
    };
    const char *expected = file_text(load_good(clean));
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        test_context("variant %zu", i);
        const Function *fn = load_good(variants[i]);
        CHECK_STRING(file_text(fn), expected);
        CHECK_INT(fn->budget.registers[BANK_VGPR], 24);
    }
}

TEST(a_body_alone_is_a_function)
{
    const Function *fn = load_good("  SI_SPILL_V64_SAVE $vgpr0_vgpr1, %stack.4, $sgpr32, 0\n"
                                   "  S_ENDPGM 0");
    CHECK_INT(fn->blocks.count, 1);
    CHECK_INT(fn->frame.items[0]->size, 8);
    CHECK(fn->info.is_entry);
    CHECK_CONTAINS(instr_text(fn, nth_instr(fn, 0), 0), "%stack.4, $sgpr32, 0, implicit $exec");
}

TEST(a_malformed_function_leaves_the_others_alone)
{
    Loaded loaded = load_text("name: bad\nstack: [\nbody: |\n  ?\nname: good\nbody: |\n  bb.5:\n");
    CHECK(loaded.module && !loaded.fn);
    CHECK_INT(module_find_function(loaded.module, "@good"), 1);
    CHECK_STRING(edges_text(load_snapshot(loaded.module, 1, 0)), "5:");
}

TEST(a_bad_name_spoils_only_its_own_function)
{
    const char *path =
        temp_file("names.mir", "name: f\nbody: |\n  bb.0:\n    S_ENDPGM 0\n"
                               "name: f\nbody: |\n  bb.0:\n"
                               "name: 'open\nbody: |\n  bb.0:\n"
                               "---\ncolour: red\n"
                               "---\nname: last\nbody: |\n  bb.0:\n    S_ENDPGM 0\n");
    Run run = REGSCOPE("trace", "--format=decisions", path);
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, ":5: error: function 'f' is already defined on line 1");
    CHECK_CONTAINS(run.err, ":8:7: error: malformed YAML");
    CHECK_CONTAINS(run.err, ":12: error: this function has no 'body:'");
    CHECK_CONTAINS(run.out, "function f\n");
    CHECK_CONTAINS(run.out, "function last\n");
}

TEST(a_file_gets_each_warning_once)
{
    const char *function = "novelty: 1\nbody: |\n  bb.0:\n    V_FUTURE\n";
    Run run = REGSCOPE_WITH_INPUT(test_format("name: f\n%sname: g\n%s", function, function),
                                  "pressure", "-");
    CHECK_STATUS(run, 0);
    CHECK_INT(count_occurrences(run.err, "warning:"), 2);
}

TEST(huge_numbers_and_endless_files_take_little_memory)
{
    skip_under_sanitizer();
    const char *path = temp_file("sparse.mir", "bb.999999999:\n"
                                               "  %999999999:vgpr_32 = IMPLICIT_DEF\n"
                                               "  S_ENDPGM 0, implicit %999999999\n");
    CHECK_STATUS(SHELL("ulimit -v 100000; regscope trace %s", path), 0);
    Run endless = SHELL("ulimit -v 100000; regscope trace /dev/zero");
    CHECK_STATUS(endless, 2);
    CHECK_CONTAINS(endless.err, "memory");
    Run large = SHELL("truncate -s 2G %s; ulimit -v 100000; regscope trace %s", path, path);
    CHECK_STATUS(large, 2);
    CHECK_CONTAINS(large.err, "larger than the limit");
    const char *groups = test_replace(test_format("%300s", ""), " ", " #0");
    CHECK_CONTAINS(load_bad(test_format("--- |\n  define void @f()%s {\n  attributes #0 = { a }\n"
                                        "name: f\nbody: |\n  bb.0:\n",
                                        groups)),
                   "more than 250 attributes");
    CHECK_CONTAINS(load_bad(test_format("bb.0:\n S_NOP%5000000s0\n", "")), "longer than the limit");
}

static void check_loads_again_once_printed(Loaded loaded)
{
    if (!loaded.module)
        FAIL("it does not load:\n%s", loaded.messages);
    for (uint32_t index = 0; index < module_function_count(loaded.module); index++)
        load_good(file_text(load_snapshot(loaded.module, index, 0)));
}

TEST(our_own_inputs_load_again_once_printed)
{
    static const char *const patterns[] = {"samples/*.mir", "tests/passes/data/*.mir",
                                           "tests/check/data/cases/*.mir"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        Paths paths = files_matching(patterns[i]);
        FOR_EACH (path, paths) {
            test_context("%s", *path);
            check_loads_again_once_printed(load_text(read_file(*path)));
        }
    }
}

TEST(the_tests_of_llvm_load_or_are_refused_where_llc_refuses_them)
{
    static const char *const refusals[][2] = {
        {"killed-flag-on-def-parse-error", ":9:23: error: cannot have a killed def operand"},
        {"spill-phys-vgprs-invalid", ":7:21: error: unknown register name 'notareg'\n"},
        {"spill-phys-vgprs-not-a-reg", ":7:20: error: expected a named register"},
    };
    Paths paths = files_matching(shared_path("public/mir/*.mir"));
    FOR_EACH (path, paths) {
        test_context("%s", *path);
        Loaded loaded = load_with(read_file(*path), &(LoadOptions){0});
        size_t i = 0;
        while (i < COUNT_OF(refusals) && !strstr(*path, refusals[i][0]))
            i++;
        if (i < COUNT_OF(refusals))
            CHECK_CONTAINS(loaded.messages, refusals[i][1]);
        else
            check_loads_again_once_printed(loaded);
    }
}

TEST(the_output_of_older_releases_loads_without_a_warning)
{
    Paths paths = files_matching("tests/check/data/cases/*.llc*");
    FOR_EACH (path, paths) {
        test_context("%s", *path);
        Loaded loaded = load_with(read_file(*path), &(LoadOptions){0});
        CHECK_STRING(loaded.messages, "");
        CHECK(!function_is_cut(loaded.fn));
    }
}
