/* Every question that a kernel gives rise to, against what the code looks like after its step. */
#include "base/memory.h"
#include "tests/views/open.h"
#include "tests/views/screen.h"
#include "trace/question.h"

static bool comes_true(Replay *replay, const Question *question, Reg choice)
{
    Reg subject = replay->trace->steps.items[question->step].reg;
    trace_seek(replay->trace, question->step);
    bool is_so = question->kind == QUESTION_REGISTER
                     ? replay_vreg(replay, subject)->phys == choice
                     : replay_vreg(replay, choice)->fate != FATE_ASSIGNED;
    trace_seek(replay->trace, question->step - 1);
    return is_so;
}

static void check_choices(Replay *replay, const Question *question)
{
    Text verdict = {0};
    FOR_EACH (choice, question->choices) {
        text_clear(&verdict);
        explain_guess(&verdict, replay->trace, question, (Guess){.reg = *choice});
        CHECK_INT(strcmp(text_string(&verdict), "Right.") == 0,
                  comes_true(replay, question, *choice));
    }
    text_free(&verdict);
}

/* A reload is for the instruction below it, which until then reads the spilled value. */
static void check_places(const Replay *replay, const Question *question)
{
    Text verdict = {0};
    FOR_EACH (place, question->places) {
        CHECK(place->below->block && !place->reload->block);
        text_clear(&verdict);
        explain_guess(&verdict, replay->trace, question, (Guess){.instr = place->below});
        CHECK_CONTAINS(text_string(&verdict), "Right. A reload");
    }
    CHECK(!guess_is_right(question, replay->trace,
                          (Guess){.instr = replay->fn->blocks.items[0]->first}));
    text_free(&verdict);
}

TEST(a_guess_is_right_exactly_if_the_step_makes_it_so)
{
    static const char *const files[] = {KERNEL, LOOP_SPLIT, DIVERGENT, MISCOMPILE};
    enum {
        REGISTER_QUESTIONS_APART = 16 /* in the kernel, since each has many choices */
    };
    unsigned asked[QUESTION_RELOAD + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Replay *replay = open_replay(files[i]);
        Question question = {0};
        for (StepId step = 1; step <= trace_last_step(replay->trace); step++) {
            test_context("%s, step %u", files[i], step);
            trace_seek(replay->trace, step - 1);
            question_find(&question, replay->trace, step);
            CHECK_INT(replay->trace->position, step - 1);
            if (question.kind == QUESTION_RELOAD)
                check_places(replay, &question);
            else if (i || question.kind == QUESTION_VICTIM || step % REGISTER_QUESTIONS_APART == 0)
                check_choices(replay, &question);
            asked[question.kind]++;
        }
        question_free(&question);
        close_replay(replay);
    }
    CHECK(asked[QUESTION_REGISTER] > 100 && asked[QUESTION_VICTIM] > 20 &&
          asked[QUESTION_RELOAD] > 10);
}
