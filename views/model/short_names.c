#include "views/model/short_names.h"

#include "views/model/replay.h"

#include <ctype.h>

enum {
    LONGEST_KEPT = 10
};

static bool is_taken(const ShortNames *names, const char *name)
{
    bool like_register = strchr("sva", *name) && isdigit((unsigned char)name[1]);
    return like_register || reg_by_short_name(names, name) || phys_by_name(name, strlen(name));
}

static void give(ShortNames *names, Reg reg, const char *name)
{
    names->names[vreg_index(reg)] = name;
    *map_at_text(&names->by_short, name, strlen(name)) = reg;
}

/* After z comes b2, since a2 is a register. l and o look like digits. */
static void give_letter(ShortNames *names, Reg reg, uint32_t *next)
{
    static const char letters[] = "abcdefghijkmnpqrtuwxyz";
    const uint32_t count = sizeof letters - 1;
    while (!short_name(names, reg)) {
        uint32_t lap = *next / count;
        const char *name =
            arena_format(&names->arena, "%c%.0u", letters[(*next)++ % count], lap ? lap + 1 : 0);
        if (!is_taken(names, name))
            give(names, reg, name);
    }
}

static void name_inputs(ShortNames *names, const Function *fn, uint32_t *next_letter)
{
    FOR_EACH (vreg, fn->vregs) {
        const char *name = (*vreg)->name;
        if (name && isalpha((unsigned char)*name) && strlen(name) <= LONGEST_KEPT &&
            !is_taken(names, name))
            give(names, (*vreg)->reg, name);
    }
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            FOR_OPERANDS (op, instr)
                if (reg_is_virtual(op->reg) && !instr_is_debug(instr))
                    give_letter(names, op->reg, next_letter);
}

static bool is_carrier(const Replay *replay, Reg reg)
{
    const Step *step = &replay->trace->steps.items[replay_birth(replay, reg)->step];
    return step->kind == STEP_PASS && step->variant == PASS_LOWER_SGPR_SPILLS;
}

/* A parent is older than its pieces, so it has its name by then. */
static void name_pieces(ShortNames *names, const Replay *replay, uint32_t *next_letter)
{
    Map counts = {0};
    for (uint32_t index = 0; index < replay->vreg_limit; index++) {
        Reg reg = index | REG_VIRTUAL_BIT;
        Reg root = reg;
        while (replay_birth(replay, root)->step && replay_birth(replay, root)->parent)
            root = replay_birth(replay, root)->parent;
        while (root != reg && !short_name(names, reg)) {
            const char *name = arena_format(&names->arena, "%s_%u", short_name(names, root),
                                            ++*map_at(&counts, root));
            if (!is_taken(names, name))
                give(names, reg, name);
        }
        if (is_carrier(replay, reg) && !is_taken(names, "carrier"))
            give(names, reg, "carrier");
        if (replay_birth(replay, reg)->step)
            give_letter(names, reg, next_letter);
        const char *real = arena_text(&names->arena, replay_name(replay, reg).text);
        *map_at_text(&names->by_real, real, strlen(real)) = reg;
        if (!short_name(names, reg))
            names->names[index] = real; /* the code does not use it */
    }
    map_free(&counts);
}

const ShortNames *replay_short_names(const Replay *replay)
{
    ShortNames *names = replay->short_names;
    if (names->names)
        return names;
    names->names = ARENA_ARRAY(&names->arena, const char *, replay->vreg_limit + 1);
    uint32_t next_letter = 0;
    StepId step = replay->trace->position;
    trace_seek(replay->trace, 0);
    name_inputs(names, replay->fn, &next_letter);
    trace_seek(replay->trace, step);
    name_pieces(names, replay, &next_letter);
    return names;
}

bool replay_keeps_names(const Replay *replay)
{
    const Step *step = replay_step(replay);
    bool rewritten =
        step->round == ROUND_VGPR && step->kind == STEP_PASS && step->variant != PASS_HOIST_SPILLS;
    return !rewritten && replay->trace->position < trace_last_step(replay->trace);
}

void short_names_free(ShortNames *names)
{
    map_free(&names->by_short);
    map_free(&names->by_real);
    arena_free(&names->arena);
}

Reg reg_by_short_name(const ShortNames *names, const char *name)
{
    return map_get_text(&names->by_short, name, strlen(name));
}

Reg reg_by_real_name(const ShortNames *names, const char *name, size_t length)
{
    return map_get_text(&names->by_real, name, length);
}
