#include "analysis/pressure.h"

#include "analysis/analyse.h"
#include "check/snapshots.h"
#include "cli/json.h"
#include "cli/pressure_passes.h"
#include "mir/print/print.h"
#include "replay/source.h"

enum {
    LINE_WIDTH = 80
};

/* ---- Text ---- */

static void write_blocks(Text *out, const Function *fn, PressureMap *map, const PressurePeak *peak)
{
    text_format(out, "%-10s %5s %5s %5s %6s\n", "block", "sgpr", "vgpr", "agpr", "waves");
    FOR_BLOCKS (block, fn) {
        Pressure most = pressure_of_block(map, block).peak;
        text_format(out, "bb.%-7u %5u %5u %5u %6u", block->label, most.live[BANK_SGPR],
                    most.live[BANK_VGPR], most.live[BANK_AGPR], pressure_occupancy(fn, most.live));
        for (Bank bank = 0; bank < BANK_COUNT; bank++)
            if (peak->peak.live[bank] && peak->peak_at[bank]->block == block)
                text_format(out, "  %s peak", bank_title(bank));
        text_add(out, "\n");
    }
}

static void write_live_values(Text *out, const Function *fn, const LiveValues *values)
{
    uint32_t line_start = out->count;
    text_add(out, "  live:");
    FOR_EACH (value, *values) {
        RegName name = reg_name(fn, value->reg);
        if (out->count - line_start + strlen(name.text) + strlen(" (32)") >= LINE_WIDTH) {
            text_add(out, "\n");
            line_start = out->count;
            text_add(out, "       ");
        }
        text_format(out, " %s", name.text);
        if (value->words > 1)
            text_format(out, "(%u)", value->words);
    }
    text_add(out, "\n");
}

static void write_peak(Text *out, const Function *fn, PressureMap *map, const PressurePeak *peak,
                       Bank bank)
{
    const Instr *instr = peak->peak_at[bank];
    text_format(out, "\n%s peak: %u live, budget %u (%s), in bb.%u", bank_title(bank),
                peak->peak.live[bank], fn->budget.registers[bank], fn->budget.origin[bank],
                instr->block->label);
    SourcePlace place = instr_place(fn, instr);
    if (place.line) {
        text_add(out, " at ");
        place_describe(out, place);
    } else if (instr->line && function_input_kind(fn) != INPUT_IR) {
        text_format(out, " at line %u", instr->line);
    }
    text_add(out, "\n  ");
    print_instr(out, fn, instr, PRINT_BRIEF);
    text_add(out, "\n");
    LiveValues values = {0};
    pressure_live_values(map, instr, bank, &values);
    write_live_values(out, fn, &values);
    vec_free(values);
}

static void write_occupancy(Text *out, const Function *fn, const uint32_t live[BANK_COUNT])
{
    unsigned waves = pressure_occupancy(fn, live);
    text_format(out, "\nLive values alone would allow %u wave%s per SIMD", waves, plural(waves));
    if (function_cpu_is_guessed(fn))
        text_format(out, ", if the processor is %s", fn->subtarget.cpu);
    for (Bank bank = 0; bank < BANK_COUNT; bank++) {
        unsigned excess = pressure_excess(fn, live, bank);
        if (excess)
            text_format(out, "; %u %s%s fewer would raise it", excess, bank_title(bank),
                        plural(excess));
    }
    text_add(out, "\n");
}

static void write_text(Text *out, const Allocation *allocation, const Function *fn,
                       PressureMap *map)
{
    PressurePeak peak = pressure_of_function(map);
    add_function_heading(out, allocation);
    add_resources(out, allocation);
    write_blocks(out, fn, map, &peak);
    for (Bank bank = 0; bank < BANK_COUNT; bank++)
        if (peak.peak.live[bank])
            write_peak(out, fn, map, &peak, bank);
    write_occupancy(out, fn, peak.peak.live);
}

/* ---- TSV ---- */

static void write_tsv(Text *out, const Function *fn, PressureMap *map)
{
    FOR_BLOCKS (block, fn) {
        FOR_BUNDLES (instr, block) {
            if (instr_is_debug(instr))
                continue;
            Pressure pressure = pressure_at(map, instr);
            add_name(out, fn->name);
            text_format(out, "\t%u", block->label);
            for (Bank bank = 0; bank < BANK_COUNT; bank++)
                text_format(out, "\t%u", pressure.virtuals[bank]);
            for (Bank bank = 0; bank < BANK_COUNT; bank++)
                text_format(out, "\t%u", pressure.live[bank]);
            text_format(out, "\t%u\t%s\n", instr->line, instr->opcode->name);
        }
    }
}

static const char tsv_header[] =
    "function\tblock\tsgpr\tvgpr\tagpr\tlive_sgpr\tlive_vgpr\tlive_agpr\tline\topcode\n";

/* ---- JSON ---- */

static json_t *peak_json(const Function *fn, PressureMap *map, const PressurePeak *peak, Bank bank)
{
    if (!peak->peak.live[bank])
        return json_null();
    const Instr *instr = peak->peak_at[bank];
    json_t *live = json_array();
    LiveValues values = {0};
    pressure_live_values(map, instr, bank, &values);
    FOR_EACH (value, values)
        json_array_append_new(live, json_pack("{so si}", "register", json_register(fn, value->reg),
                                              "words", value->words));
    vec_free(values);
    return json_pack("{si si si so so}", "registers", peak->peak.live[bank], "block",
                     instr->block->label, "line", instr->line, "instruction",
                     json_instruction(fn, instr), "live", live);
}

static json_t *pressure_json(const Allocation *allocation, const Function *fn, PressureMap *map)
{
    json_t *blocks = json_array();
    FOR_BLOCKS (block, fn) {
        Pressure most = pressure_of_block(map, block).peak;
        json_array_append_new(blocks, json_pack("{si so si}", "block", block->label, "peak",
                                                json_by_bank(most.live), "occupancy",
                                                pressure_occupancy(fn, most.live)));
    }
    PressurePeak peak = pressure_of_function(map);
    json_t *peaks = json_object();
    for (Bank bank = 0; bank < BANK_COUNT; bank++)
        json_object_set_new(peaks, bank_key(bank), peak_json(fn, map, &peak, bank));

    json_t *object = json_function(allocation);
    json_add_resources(object, allocation);
    json_object_set_new(object, "occupancy", json_integer(pressure_occupancy(fn, peak.peak.live)));
    json_object_set_new(object, "peaks", peaks);
    json_object_set_new(object, "blocks", blocks);
    return object;
}

/* ---- The command ---- */

/* The pressure is that of the code before allocation, but the occupancy needs its result. */
static Function *function_to_measure(const Visit *visit)
{
    Allocation *allocation = visit->allocation;
    bool allocates = visit->options->format != FORMAT_TSV &&
                     (allocation->has_virtuals || allocation_is_compilers(allocation)) &&
                     module_kind(allocation_module(allocation)) != INPUT_DUMP &&
                     !function_is_too_early(allocation->fn);
    if (!allocates) {
        allocation_take_as_it_is(allocation);
        return allocation->fn;
    }
    Diag refusal = {0};
    allocation_run(allocation, KEEP_INPUT, NULL, &refusal);
    diag_free(&refusal);
    return allocation->input;
}

static Status measure(const Visit *visit)
{
    Function *fn = function_to_measure(visit);
    function_analyse(fn);
    PressureMap *map = pressure_new(fn);
    Format format = visit->options->format;
    bool *started = visit->context;
    if (format == FORMAT_JSON) {
        json_array_append_new(visit->context, pressure_json(visit->allocation, fn, map));
    } else if (format == FORMAT_TSV) {
        text_add(visit->out, *started ? "" : tsv_header);
        write_tsv(visit->out, fn, map);
        visit_note_origin(visit);
        *started = true;
    } else {
        text_add(visit->out, *started ? "\n" : "");
        write_text(visit->out, visit->allocation, fn, map);
        *started = true;
    }
    pressure_free(map);
    return STATUS_DONE;
}

static Status run(const Options *options)
{
    if (options->given[OPTION_PASSES])
        return run_pressure_passes(options);
    if (options->format == FORMAT_JSON)
        return visit_input_as_json(options, measure);
    bool started = false;
    return visit_input(options, measure, &started);
}

const Command pressure_command = {
    .name = "pressure",
    .operands = "FILE",
    .summary = "Show each block's register pressure, the peaks and the occupancy",
    .details = "--format=tsv has a row for each instruction. Its sgpr, vgpr and agpr count\n"
               "virtual registers, as LLVM does; the live_ columns count physical ones too.\n",
    .example = "regscope pressure kernel.mir",
    .min_operands = 1,
    .max_operands = 1,
    .formats = ONE_OF(FORMAT_TEXT) | ONE_OF(FORMAT_JSON) | ONE_OF(FORMAT_TSV),
    .options = ONE_OF(OPTION_PASSES),
    .run = run,
};
