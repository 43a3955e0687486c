/* A log does not name its processor, but its code rules most of them out. */
#include "base/memory.h"
#include "log/index.h"
#include "mir/read/target.h"

typedef struct {
    const char *cpu;
    const char *sign, *second_sign; /* the second may be NULL */
} Clue;

/* Newer processors come first, since they have most of what older ones have. */
static const Clue clues[] = {
    {"gfx1250", "_align2", "$exec_lo"},
    {"gfx950", "V_MFMA_SCALE", NULL},
    {"gfx950", "V_BITOP3", "_align2"},
    {"gfx942", "_gfx940", NULL},
    {"gfx942", "V_SMFMAC", NULL},
    {"gfx942", "V_LSHL_ADD_U64", NULL},
    {"gfx942", "V_MOV_B64_e", NULL},
    {"gfx90a", "_align2", NULL},
    {"gfx908", "$agpr", NULL},
    {"gfx908", ":agpr_32", NULL},
    {"gfx908", ":areg_", NULL},
    {"gfx1200", "_gfx12", NULL},
    {"gfx1200", "_VBUFFER_", NULL},
    {"gfx1200", "S_WAIT_", NULL},
    {"gfx1200", "S_BARRIER_SIGNAL", NULL},
    {"gfx1200", "S_LOAD_DWORDX3", NULL},
    {"gfx1200", "S_MUL_U64", NULL},
    {"gfx1200", " S_CVT_F32_", NULL},
    {"gfx1200", " S_ADD_F32", NULL},
    {"gfx1200", " S_MUL_F32", NULL},
    {"gfx1100", "_gfx11", NULL},
    {"gfx1100", "_fake16", NULL},
    {"gfx1100", "_t16", NULL},
    {"gfx1100", "V_WMMA", NULL},
    {"gfx1030", "$exec_lo", NULL},
    {"gfx1030", "implicit $vcc_lo", NULL},
    {"gfx1030", "_gfx10", NULL},
};

/* A compiler that crashes prints its command. */
static const char *crashed_cpu(Arena *arena, Lines all)
{
    Lines command = {0};
    if (!scan_past(&all, "Program arguments:") || !lines_take(&all, &command) ||
        !(scan_past(&command, "-mcpu") || scan_past(&command, "-target-cpu")))
        return NULL;
    scan(&command, "=");
    command = line_trimmed(command);
    const char *cpu = arena_string(arena, command.start, strcspn(command.start, " :\n"));
    Subtarget probe;
    return subtarget_init(&probe, DEFAULT_TRIPLE, cpu, NULL) ? cpu : NULL;
}

static const Clue *find_clue(Lines code)
{
    for (const Clue *clue = clues; clue < clues + COUNT_OF(clues); clue++)
        if (lines_find(code, clue->sign) &&
            (!clue->second_sign || lines_find(code, clue->second_sign)))
            return clue;
    return NULL;
}

void processor_infer(const Log *log, Lines code, Arena *arena, LoadOptions *options, Diag *diag)
{
    const char *cpu = crashed_cpu(arena, source_lines(&log->source));
    const Clue *clue = find_clue(code);
    const char *grounds = "its code has nothing that needs a newer one";
    options->cpu_is_implied = true;
    options->cpu_is_guessed = !cpu;
    if (cpu) {
        grounds = "the command that crashed has it";
    } else if (clue) {
        cpu = clue->cpu;
        grounds = arena_format(arena, "its code has '%s'", clue->sign + strspn(clue->sign, " :"));
    } else if (lines_find(source_lines(&log->source), " $agpr0 ")) {
        cpu = "gfx908";
        grounds = "its allocator has AGPRs to offer";
    }
    cpu = cpu ? cpu : DEFAULT_CPU;
    diag_report(diag, SEVERITY_NOTE, (Location){.source = &log->source},
                "a log names no processor; assuming %s, since %s; --mcpu chooses another", cpu,
                grounds);
    options->cpu = cpu;
}
