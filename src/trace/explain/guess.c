/* Questions for a learner, and what is said to a guess. The real choice and its reason are the
 * step's own words, which follow these. */
#include "trace/explain/telling.h"

#include "trace/query.h"
#include "trace/question.h"

#include <math.h>

void explain_question(Text *out, const Trace *trace, const Question *question)
{
    Telling telling = telling_of(out, trace, question->step);
    const Telling *t = &telling;
    Word reg = name_of(t, t->step->reg);
    if (question->kind == QUESTION_REGISTER)
        say(t, "Which register will %s get?", reg.text);
    else if (question->kind == QUESTION_VICTIM)
        say(t, "%s (%s) is about to evict. Whom?", reg.text, weight_words(t->step->weight).text);
    else
        say(t, "%s is about to be spilled. Above which instruction will a reload go?", reg.text);
}

static void tell_obstacle(const Telling *t, const Obstacle *obstacle, Reg phys)
{
    Word place = name_of(t, phys);
    Word reg = name_of(t, t->step->reg);
    if (obstacle->kind == OBSTACLE_VIRTUAL)
        say(t, "%s holds %s while %s is live.", place.text, name_of(t, obstacle->reg).text,
            reg.text);
    else if (obstacle->kind == OBSTACLE_CALL)
        say(t, "a call overwrites %s while %s is live.", place.text, reg.text);
    else if (obstacle->kind == OBSTACLE_FIXED)
        say(t, "the code itself uses %s while %s is live.", name_of(t, obstacle->reg).text,
            reg.text);
    else
        say(t, "%s is not on offer to %s.", place.text, reg.text);
}

static void tell_wrong_register(const Telling *t, const Question *question, Reg phys)
{
    Obstacles obstacles = {0};
    query_obstacles(t->fn, t->step->reg, phys, &obstacles);
    bool later =
        numbers_find(&question->choices, phys) > numbers_find(&question->choices, t->step->phys);
    if (obstacles.count)
        tell_obstacle(t, &obstacles.items[0], phys);
    else if (later && find_note(t, NOTE_SCAN))
        say(t, "%s is free too, but %s comes first.", name_of(t, phys).text,
            name_of(t, t->step->phys).text);
    else
        say(t, "%s is free too, but was not taken.", name_of(t, phys).text);
    vec_free(obstacles);
}

/* A refusal names only the closest of the registers that it stands for. */
static bool tell_noted_refusal(const Telling *t, const Vreg *guess)
{
    static const char *const reasons[REFUSAL_COUNT] = {
        [REFUSAL_CASCADE] = "is protected by its cascade, so that evictions cannot go in circles",
        [REFUSAL_DONE] = "comes from a spill, and cannot give way",
        [REFUSAL_IMMOVABLE] = "lives in one block and has no other register to go to",
    };
    FOR_NOTES (note, t, NOTE_REFUSAL) {
        if (note->refusal.occupant == guess->reg && reasons[note->refusal.reason]) {
            say(t, "%s %s.", name_of(t, guess->reg).text, reasons[note->refusal.reason]);
            return true;
        }
    }
    return false;
}

/* What else keeps the evictor out of the guess's register, and is harder to move. */
static bool tell_harder_obstacle(const Telling *t, const Vreg *guess)
{
    const PhysInfo *place = phys_info(guess->phys);
    Reg phys = phys_tuple(place->bank, place->index, phys_word_count(t->step->phys));
    Obstacles obstacles = {0};
    const Obstacle *harder = NULL;
    if (phys)
        query_obstacles(t->fn, t->step->reg, phys, &obstacles);
    FOR_EACH_REVERSE (obstacle, obstacles)
        if (obstacle->kind != OBSTACLE_VIRTUAL ||
            function_vreg(t->fn, obstacle->reg)->weight > guess->weight)
            harder = obstacle;
    if (harder) {
        say(t, "evicting %s would not be enough, as ", name_of(t, guess->reg).text);
        tell_obstacle(t, harder, phys);
    }
    vec_free(obstacles);
    return harder != NULL;
}

static void tell_wrong_victim(const Telling *t, const Vreg *guess)
{
    const Note *eviction = find_note(t, NOTE_EVICTION);
    float heaviest = eviction ? eviction->eviction.heaviest : NAN;
    Word name = name_of(t, guess->reg);
    if (tell_noted_refusal(t, guess))
        return;
    if (guess->weight > heaviest)
        say(t, "%s is heavier than what is evicted.", name.text);
    else if (!tell_harder_obstacle(t, guess))
        say(t, "%s stays%s.", name.text, isnan(heaviest) ? "" : "; weight is not the only test");
}

static void tell_reload_place(const Telling *t, const ReloadPlace *place)
{
    Word reg = name_of(t, t->step->reg);
    if (place->replaces)
        say(t, "replaces the copy that reads %s,", reg.text);
    else if (instr_reads_vreg(place->below, t->step->reg))
        say(t, "goes just above the instruction that reads %s,", reg.text);
    else
        say(t, "goes");
    say(t, " in bb.%u.", place->below->block->label);
}

void explain_guess(Text *out, const Trace *trace, const Question *question, Guess guess)
{
    Telling telling = telling_of(out, trace, question->step);
    const Telling *t = &telling;
    bool right = guess_is_right(question, trace, guess);
    say(t, right ? "Right." : "No: ");
    if (question->kind == QUESTION_RELOAD) {
        say(t, right ? " A reload " : "a reload ");
        tell_reload_place(t, right ? question_place(question, guess) : question->places.items);
    } else if (!right && question->kind == QUESTION_REGISTER) {
        tell_wrong_register(t, question, guess.reg);
    } else if (!right) {
        tell_wrong_victim(t, function_vreg(t->fn, guess.reg));
    }
}
