/* What regscope takes CHECK lines to say, against FileCheck itself. */
#include "reduce/script.h"

#include "tests/harness/test.h"

#define BODY(code) "name: f\nbody: |\n  bb.0:\n    liveins: $vgpr1\n\n" code "\n  bb.1:\n    END\n"

static void check_verdict(const Script *script, const char *code, bool passes)
{
    test_context("%s", code);
    CHECK_INT(script_run(script, code) == SCRIPT_PASSES, passes);
    Text lines = {0};
    script_print(&lines, script);
    const char *path = temp_file("checks.mir", text_string(&lines));
    text_free(&lines);
    CHECK_STATUS(RUN_WITH_INPUT(code, require_tool("FileCheck-22"), path), !passes);
}

TEST(a_captured_register_is_found_within_tuples_but_not_within_longer_names)
{
    Directive directives[] = {{DIRECTIVE_CHECK, "READ {{[a-z ]*}}$[[REG:[a-z]+[0-9]+]]"},
                              {DIRECTIVE_NOT, "[[REG]]{{(_.*)?}} ="},
                              {DIRECTIVE_CHECK, "bb.1:"}};
    Script script = {directives, 3, 3};
    check_verdict(&script, BODY("    READ killed $vgpr1\n    $vgpr1 = COPY $agpr0\n"), false);
    check_verdict(&script, BODY("    READ $vgpr1\n    $vgpr0_vgpr1_vgpr2 = LOAD\n"), false);
    check_verdict(&script, BODY("    READ $vgpr1\n    $vgpr10 = COPY $vgpr1\n"), true);
    check_verdict(&script, BODY("    $vgpr1 = LOAD\n    READ $vgpr1\n"), true);
    check_verdict(&script, BODY("    WRITE $vgpr1\n"), false);
}

TEST(checks_for_a_difference_notice_code_anywhere_in_a_block)
{
    const char *good = BODY("    FIRST :: (load)\n    SECOND\n");
    const char *const others[] = {BODY("    SPILL\n    FIRST\n    SECOND\n"),
                                  BODY("    FIRST\n    SPILL\n    SECOND\n"),
                                  BODY("    FIRST\n    SECOND\n    SPILL\n"), BODY("    FIRST\n")};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        Script script = script_for_difference(test_arena(), good, others[i]);
        check_verdict(&script, good, true);
        check_verdict(&script, others[i], false);
    }
}
