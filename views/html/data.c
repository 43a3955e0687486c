/* The JSON of a page; see PageData in page/data.js. */
#include "views/html/data.h"

#include "base/memory.h"
#include "lesson/glossary.h"
#include "replay/origin.h"
#include "views/html/recorder.h"

enum {
    MOST_FINDINGS = 50
};

static json_t *text_number(Recorder *recorder, const char *text)
{
    return json_integer(tables_text(&recorder->tables, text));
}

static json_t *describe_lesson(const Lesson *lesson)
{
    static const char *const kinds[] = {
        [PASSAGE_HEADING] = "heading", [PASSAGE_PARAGRAPH] = "paragraph", [PASSAGE_CODE] = "code"};
    json_t *passages = json_array();
    for (uint32_t i = 0; lesson && i < lesson->passages.count; i++) {
        const Passage *passage = &lesson->passages.items[i];
        json_array_append_new(passages, json_pack("{ss si ss ss?}", "kind", kinds[passage->kind],
                                                  "depth", (int)passage->depth, "marker",
                                                  passage->marker, "text", passage->text));
    }
    return passages;
}

static json_t *describe_glossary(Arena *arena)
{
    json_t *terms = json_array();
    Glossary glossary = glossary_load(arena);
    FOR_EACH (term, glossary)
        json_array_append_new(terms, json_pack("[ss]", term->heading, term->meaning));
    return terms;
}

/* The replay must be at its last step. */
static json_t *describe_findings(Recorder *recorder)
{
    const Replay *replay = recorder->replay;
    json_t *list = json_array();
    for (uint32_t i = 0; i < MIN(replay->findings->list.count, MOST_FINDINGS); i++) {
        const Finding *finding = &replay->findings->list.items[i];
        if (finding->block)
            text_format(&recorder->words, "bb.%u: ", finding->block->label);
        text_format(&recorder->words, "%s\n", finding->summary);
        finding_describe_without_lines(&recorder->words, replay->fn, finding);
        json_array_append_new(list, json_pack("{si so}", "severity", (int)finding->severity,
                                              "story", take_paragraphs(recorder)));
    }
    return list;
}

static json_t *describe_origin(Recorder *recorder, const Diag *notes)
{
    const Replay *replay = recorder->replay;
    origin_describe(&recorder->words, replay->allocation);
    text_add(&recorder->words, "\n");
    result_describe(&recorder->words, replay->allocation, &replay->resources);
    text_add(&recorder->words, "\n");
    if (replay->allocation->findings)
        origin_describe_check(&recorder->words, replay->allocation);
    text_add(&recorder->words, "\n");
    FOR_EACH (note, notes->list)
        diagnostic_format(&recorder->words, note);
    return take_paragraphs(recorder);
}

static json_t *describe_setup(Recorder *recorder)
{
    const Replay *replay = recorder->replay;
    text_format(&recorder->words, "%s\n", replay->setup.build->name);
    origin_label(&recorder->words, replay->allocation, false);
    text_format(&recorder->words, "\n%s wave%u\nrule %s", replay->fn->subtarget.cpu,
                replay->fn->subtarget.wave_size, prologue_rule_name(replay->setup.rule));
    return take_paragraphs(recorder);
}

static json_t *describe_banks(const Replay *replay)
{
    json_t *banks = json_array();
    for (Bank bank = 0; bank < BANK_COUNT; bank++)
        if (bank != BANK_AGPR || replay->fn->subtarget.has_agprs)
            json_array_append_new(banks, json_pack("{ss si}", "name", bank_name(bank), "budget",
                                                   (int)replay_budget(replay, bank)));
    return banks;
}

/* From each value's name in MIR to the one in the beginner's view. */
static json_t *describe_short_names(const Replay *replay)
{
    const ShortNames *names = replay_short_names(replay);
    json_t *map = json_object();
    for (uint32_t index = 0; index < replay->vreg_limit; index++) {
        Reg reg = index | REG_VIRTUAL_BIT;
        RegName real = replay_name(replay, reg);
        if (strcmp(real.text, short_name(names, reg)) != 0)
            json_object_set_new(map, real.text, json_string(short_name(names, reg)));
    }
    return map;
}

static json_t *describe_parents(const Replay *replay)
{
    json_t *parents = json_array();
    for (uint32_t index = 0; index < replay->vreg_limit; index++) {
        const Birth *birth = &replay->births[index];
        bool is_piece = birth->step && reg_is_virtual(birth->parent);
        json_array_append_new(parents,
                              json_integer(is_piece ? (json_int_t)vreg_index(birth->parent) : -1));
    }
    return parents;
}

json_t *page_data(const HtmlRequest *request)
{
    Replay *replay = request->replay;
    Recorder recorder = {.replay = replay};
    StepId start = replay->trace->position;
    json_t *data = json_pack("{si si si si}", "first", (int)request->steps.first, "start",
                             (int)start, "final", (int)trace_last_step(replay->trace),
                             "findingCount", (int)replay->findings->list.count);
    json_object_set_new(data, "name", text_number(&recorder, replay->fn->name));
    json_object_set_new(data, "command", text_number(&recorder, request->command));
    json_object_set_new(data, "lesson", describe_lesson(request->lesson));
    json_object_set_new(data, "glossary", describe_glossary(&recorder.tables.arena));
    json_object_set_new(data, "banks", describe_banks(replay));
    json_object_set_new(data, "plain", json_boolean(request->plain));
    json_object_set_new(data, "picture", json_string(request->picture));
    json_object_set_new(data, "shortNames", describe_short_names(replay));
    json_object_set_new(data, "parents", describe_parents(replay));
    json_object_set_new(data, "edges", describe_edges(replay->fn));
    replay_seek(replay, trace_last_step(replay->trace));
    json_object_set_new(data, "setup", describe_setup(&recorder));
    json_object_set_new(data, "origin", describe_origin(&recorder, request->notes));
    json_object_set_new(data, "findings", describe_findings(&recorder));
    json_object_set_new(data, "steps", record_steps(&recorder, request->steps));
    json_object_set_new(data, "texts", tables_texts(&recorder.tables));
    replay_seek(replay, start);
    tables_free(&recorder.tables);
    source_files_free(&recorder.sources);
    text_free(&recorder.words);
    return data;
}
