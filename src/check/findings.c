#include "check/checker.h"
#include "mir/print/print.h"

#include <ctype.h>
#include <inttypes.h>

static const char *keep_text(Checker *c, Text *text)
{
    const char *kept = arena_string(&c->findings->arena, text_string(text), text->count);
    text_free(text);
    return kept;
}

static Round round_of(const Checker *c, StepId step)
{
    return step ? (Round)c->request->trace->steps.items[step].round : ROUND_NONE;
}

void finding_blame(Checker *c, Finding *finding, StepId step)
{
    finding->step = c->request->trace ? step : 0;
    finding->round = round_of(c, finding->step);
}

Finding *finding_add(Checker *c, Severity severity, FindingKind kind, const Instr *instr,
                     const char *format, ...)
{
    Text summary = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&summary, format, arguments);
    va_end(arguments);
    Finding finding = {.severity = severity,
                       .kind = kind,
                       .block = instr ? instr->block : NULL,
                       .instr = instr,
                       .summary = keep_text(c, &summary),
                       .story = ""};
    finding_blame(c, &finding, instr ? instr->step : 0);
    vec_push_in(&c->findings->arena, c->findings->list, finding);
    return &vec_last(c->findings->list);
}

void finding_tell(Checker *c, Finding *finding, const char *format, ...)
{
    Text story = {0};
    text_format(&story, "%s%s", finding->story, *finding->story ? " " : "");
    uint32_t start = story.count;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&story, format, arguments);
    va_end(arguments);
    /* Names such as `v0` and `bb.1` keep their case. */
    if (strncmp(story.items + start, "the ", 4) == 0)
        story.items[start] = (char)toupper((unsigned char)story.items[start]);
    finding->story = keep_text(c, &story);
}

void finding_tell_lanes(Checker *c, Finding *finding, uint64_t lanes)
{
    unsigned wave = c->fn->subtarget.wave_size;
    unsigned count = (unsigned)__builtin_popcountll(lanes);
    finding->lanes = lanes;
    if (count == wave)
        finding_tell(c, finding, "In a lane run, all %u lanes read a wrong value.", wave);
    else if (count)
        finding_tell(c, finding,
                     "In a lane run, %u of %u lanes (0x%0*" PRIx64 ") read a wrong value.", count,
                     wave, (int)wave / 4, lanes);
}

void finding_add_part(Checker *c, Finding *finding, PartKind kind, const Instr *instr,
                      const char *text)
{
    if (!instr || !instr->block)
        return;
    StepId step = c->request->trace ? instr->step : 0;
    vec_push_in(&c->findings->arena, finding->parts,
                (FindingPart){kind, instr, instr->block, text, step, round_of(c, step)});
}

bool finding_exists(const Checker *c, FindingKind kind, const Instr *instr)
{
    FOR_EACH (finding, c->findings->list)
        if (finding->kind == kind && finding->instr == instr)
            return true;
    return false;
}

static int compare_findings(const void *left, const void *right)
{
    const Finding *a = left;
    const Finding *b = right;
    if (a->severity != b->severity)
        return COMPARE(b->severity, a->severity);
    if (a->block != b->block)
        return COMPARE(a->block ? a->block->index + 1 : 0, b->block ? b->block->index + 1 : 0);
    if (a->instr == b->instr)
        return a->kind != b->kind ? COMPARE(a->kind, b->kind) : strcmp(a->summary, b->summary);
    if (!a->instr || !b->instr)
        return a->instr ? 1 : -1;
    for (const Instr *instr = a->instr; instr; instr = instr->next)
        if (instr == b->instr)
            return -1;
    return 1;
}

void findings_finish(Findings *findings)
{
    vec_sort(findings->list, compare_findings);
    FOR_EACH (finding, findings->list) {
        findings->error_count += finding->severity == SEVERITY_ERROR;
        findings->warning_count += finding->severity == SEVERITY_WARNING;
    }
}

void findings_free(Findings *findings)
{
    if (findings)
        arena_free(&findings->arena);
    free(findings);
}

const FindingPart *finding_part(const Finding *finding, PartKind kind)
{
    FOR_EACH (part, finding->parts)
        if (part->kind == kind)
            return part;
    return NULL;
}

static const struct {
    const char *name, *meaning;
} kinds[FINDING_KIND_COUNT] = {
    [FINDING_EXEC_ZERO] = {"exec-zero",
                           "A masked write runs with no lane on, and its result is needed."},
    [FINDING_LOST_LANES] = {"lost-lanes", "A masked write misses lanes that need it."},
    [FINDING_CLOBBERED_LANES] =
        {"clobbered-lanes", "A write destroys a value that other lanes keep in that register."},
    [FINDING_WRONG_VALUE] = {"wrong-value",
                             "A use reads another value than it did before allocation."},
    [FINDING_RESERVED_CLOBBER] = {"reserved-clobber",
                                  "A register that is set aside for later passes is overwritten."},
    [FINDING_INTERFERENCE] = {"interference",
                              "A split breaks the \"Interference\" assertion of LLVM."},
    [FINDING_OUT_OF_REGISTERS] = {"out-of-registers", "The allocator ran out of registers."},
    [FINDING_MISPLACED] = {"misplaced",
                           "A masked write is in an exec window, but does no harm there."},
    [FINDING_HIDDEN_RESTORE] = {"hidden-restore",
                                "An instruction ends a block's prologue above its exec restore."},
    [FINDING_PLACEHOLDER] = {"placeholder",
                             "Spill code needs a register that is still a placeholder."},
    [FINDING_WRONG_BANK] = {"wrong-bank",
                            "A list of spill VGPRs holds a register of another bank."},
    [FINDING_UNCHECKED] = {"unchecked", "The code is not an allocation of the input."},
    [FINDING_UNWRITTEN] = {"unwritten",
                           "No write reaches a read of a register, spill lane or slot."},
    [FINDING_OVER_LIMIT] = {"over-limit",
                            "Spills, scratch or occupancy pass a limit that was set."},
    [FINDING_INCOMPLETE] = {"incomplete", "Some of the code is missing, or cannot be followed."},
    [FINDING_CRASH] = {"crash", "A debug log ends with a crash of the compiler."},
};

const char *finding_kind_name(FindingKind kind)
{
    return kinds[kind].name;
}

const char *finding_kind_meaning(FindingKind kind)
{
    return kinds[kind].meaning;
}

const char *part_kind_name(PartKind kind)
{
    static const char *const names[PART_COUNT] = {
        [PART_WRITE] = "write",
        [PART_MASK] = "mask",
        [PART_PROLOGUE_END] = "prologue-end",
        [PART_RESTORE] = "restore",
        [PART_READ] = "read",
        [PART_DEFINITION] = "definition",
        [PART_INTERFERENCE] = "interference",
    };
    return names[kind];
}

static void describe(Text *out, const Function *fn, const Finding *finding, bool with_lines)
{
    if (*finding->story)
        text_format(out, "%s\n", finding->story);
    FOR_EACH (part, finding->parts) {
        text_format(out, "%s, in bb.%u", part->text, part->block->label);
        if (part->step)
            text_format(out, ", inserted by step %u of the %s round", part->step,
                        round_name(part->round));
        else if (part->instr->line && with_lines)
            text_format(out, ", line %u", part->instr->line);
        text_add(out, ":\n    ");
        print_instr(out, fn, part->instr, PRINT_BRIEF);
        text_add(out, "\n");
    }
}

void finding_describe(Text *out, const Function *fn, const Finding *finding)
{
    describe(out, fn, finding, true);
}

void finding_describe_without_lines(Text *out, const Function *fn, const Finding *finding)
{
    describe(out, fn, finding, false);
}
