#include "cli/cli.h"
#include "mir/print/print.h"
#include "replay/source.h"
#include "trace/explain.h"

static void add_comments(Text *out, Text *lines)
{
    char *rest = lines->count ? lines->items : NULL;
    for (const char *line; (line = next_line(&rest));)
        text_format(out, "; %s\n", line);
    text_clear(lines);
}

static void add_source_comment(Text *out, const Allocation *allocation, SourceFiles *files,
                               SourcePlace place)
{
    text_add(out, "; ");
    place_describe(out, place);
    text_add(out, "  ");
    source_add_line(out, files, allocation->setup.build, place);
    while (vec_last(*out) == ' ')
        out->items[--out->count] = '\0';
    text_add(out, "\n");
}

static void write_code(Text *out, const Allocation *allocation)
{
    const Function *fn = allocation->fn;
    /* A compiler that read MIR numbers what it holds afresh. */
    PrintStyle style = allocation->setup.build->read_mir ? PRINT_LLVM_NUMBERS : 0;
    SourceFiles files = {0};
    FOR_BLOCKS (block, fn) {
        text_format(out, "bb.%u:\n", style ? block->index : block->label);
        SourcePlace last = {0};
        FOR_INSTRS (instr, block) {
            SourcePlace place = instr_is_debug(instr) ? last : source_of_instr(fn, instr);
            if (place.line && (place.line != last.line || place.file != last.file)) {
                add_source_comment(out, allocation, &files, place);
                last = place;
            }
            text_add(out, instr->flags & INSTR_BUNDLED_WITH_PREV ? "    " : "  ");
            print_instr(out, fn, instr, style | PRINT_NO_ANNOTATIONS);
            text_add(out, "\n");
        }
        output_text(out);
    }
    source_files_free(&files);
}

static bool seek_wanted_step(const Visit *visit, Text *heading)
{
    Trace *trace = visit->allocation->trace;
    StepId last = trace ? trace_last_step(trace) : 0;
    StepId step = visit->options->given[OPTION_STEP] ? visit->options->step : last;
    if (step > last) {
        diag_report(visit->diag, SEVERITY_ERROR, (Location){0},
                    "the last step of @%s is %u, not %u", visit->allocation->fn->name, last, step);
        return false;
    }
    if (step == last)
        add_resources(heading, visit->allocation);
    if (!trace)
        return true;
    trace_seek(trace, step);
    text_format(heading, "After step %u of %u: ", step, last);
    explain_title(heading, trace, step);
    return true;
}

static Status show_function(const Visit *visit)
{
    if (!visit_run(visit, 0))
        return STATUS_BAD;
    Text heading = {0};
    add_function_heading(&heading, visit->allocation);
    bool found = seek_wanted_step(visit, &heading);
    if (found) {
        add_comments(visit->out, &heading);
        write_code(visit->out, visit->allocation);
    }
    text_free(&heading);
    return found ? report_outcome(visit->allocation) : STATUS_BAD;
}

static Status run(const Options *options)
{
    return visit_input(options, show_function, NULL);
}

const Command code_command = {
    .name = "code",
    .operands = "FILE",
    .summary = "Print the code after a step, by default the last",
    .details = "It has bb.N: labels and one instruction to a line, spelled as in MIR. Every other\n"
               "line starts with `;`. The exit status is 1 if the registers ran out.\n",
    .example = "regscope code --step=40 kernel.mir",
    .min_operands = 1,
    .max_operands = 1,
    .options = ONE_OF(OPTION_STEP),
    .takes_code_as_it_is = true,
    .run = run,
};
