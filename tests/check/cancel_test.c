/* Cancelling a check at each point where it asks. */
#include "check/check.h"
#include "mir/read/module.h"
#include "tests/check/findings.h"

typedef struct {
    unsigned asked, cancel_at;
} Asker;

static bool answer(void *context, const char *status)
{
    Asker *asker = context;
    CHECK(status && asker->asked < asker->cancel_at);
    return ++asker->asked < asker->cancel_at;
}

static unsigned count_questions(Function *after, const Function *before, unsigned cancel_at)
{
    Asker asker = {0, cancel_at};
    findings_free(check_function(
        &(CheckRequest){.after = after, .before = before, .progress = {answer, &asker}}));
    return asker.asked;
}

TEST(a_long_check_can_be_cancelled_within_each_stage)
{
    enum {
        ADDITIONS = 17000,
        STAGES = 4
    };
    Text body = {0};
    text_add(&body,
             "  bb.0:\n    liveins: $vgpr0, $sgpr4_sgpr5\n    $exec = S_MOV_B64 $sgpr4_sgpr5\n");
    for (unsigned i = 0; i < ADDITIONS; i++)
        text_add(&body, "    DS_WRITE_B32_gfx9 $vgpr0, $vgpr0, 0, 0, implicit $exec\n");
    text_add(&body, "    S_ENDPGM 0\n");
    Diag diag = {0};
    Module *module =
        module_open(kernel_file("long.mir", text_string(&body)), &(LoadOptions){0}, &diag);
    CHECK(module);
    Function *after = module_load(module, 0, &diag);
    Function *before = module_load(module, 0, &diag);
    unsigned questions = count_questions(after, before, UINT32_MAX);
    CHECK(questions >= 3 * STAGES);
    for (unsigned at = 1; at <= questions; at++)
        CHECK_INT(count_questions(after, before, at), at);
    function_free(after);
    function_free(before);
    module_free(module);
    diag_free(&diag);
    text_free(&body);
}
