/* Fills the page's tables from a replay, as it stands at one step. */
#ifndef REGSCOPE_VIEWS_HTML_RECORDER_H
#define REGSCOPE_VIEWS_HTML_RECORDER_H

#include "replay/source.h"
#include "views/html/html.h"
#include "views/html/tables.h"

typedef struct {
    Replay *replay;
    Tables tables;
    SourceFiles sources;
    Text words; /* empty between uses */
} Recorder;

/* The number of the text in Recorder.words, which it empties. */
static inline int32_t take_words(Recorder *recorder)
{
    int32_t number = tables_text(&recorder->tables, text_string(&recorder->words));
    text_clear(&recorder->words);
    return number;
}

/* ---- rows.c ---- */

/* It is the same at every step, so inserting code changes no other row's entry. */
uint32_t row_key(const Row *row);
void record_code(Recorder *recorder);
void record_pressure(Recorder *recorder);

/* ---- values.c ---- */

void record_value(Recorder *recorder, Reg reg);
void record_registers(Recorder *recorder);
void record_queue(Recorder *recorder);

/* ---- graphs.c ---- */

void record_interference(Recorder *recorder);
void record_blocks(Recorder *recorder);
/* Those of the step's own register. */
void record_uses(Recorder *recorder);
/* A new list. */
json_t *describe_edges(const Function *fn);

/* ---- steps.c ---- */

/* A new list, with an object for each step. */
json_t *record_steps(Recorder *recorder, StepRange range);
/* A new list of text numbers, one for each line of Recorder.words, which it empties. */
json_t *take_paragraphs(Recorder *recorder);

#endif
