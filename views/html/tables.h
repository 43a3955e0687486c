/* The state that the page draws: tables from a key to a list of numbers. Only what changes is
 * written out, and each text only once. */
#ifndef REGSCOPE_VIEWS_HTML_TABLES_H
#define REGSCOPE_VIEWS_HTML_TABLES_H

#include "base/map.h"
#include "base/text.h"

#include <jansson.h>
#include <stdbool.h>

/* page/data.js lists them in the same order, and says what their numbers mean. */
typedef enum {
    TABLE_ORDER,
    TABLE_ROWS,
    TABLE_PRESSURE,
    TABLE_VALUES,
    TABLE_STAYS,
    TABLE_REGISTERS,
    TABLE_QUEUE,
    TABLE_INTERFERENCE,
    TABLE_BLOCKS,
    TABLE_USES,
    TABLE_COUNT,
} Table;

typedef VEC(int32_t) Fields;

/* Zeroed, it is empty and ready. */
typedef struct {
    Arena arena;
    VEC(Fields) entries[TABLE_COUNT]; /* by key */
    Fields draft;
    json_t *changes, *texts;
    Map text_numbers;
    Text clean, form;
} Tables;

/* The position of this text in tables_texts, where it is printable UTF-8. */
int32_t tables_text(Tables *tables, const char *text);

/* An entry is drafted field by field, and then stored. */
void draft_number(Tables *tables, int64_t number);
void draft_text(Tables *tables, const char *text);
void draft_store(Tables *tables, Table table, uint32_t key);

/* A new reference to a list of `[table, key, fields...]`: the changes since the last call. */
json_t *tables_take_changes(Tables *tables);
/* A new reference. Most texts differ from another only in their numbers, so one with numbers is a
 * list: the position of its form, which has a tab for each, and then the numbers. */
json_t *tables_texts(const Tables *tables);
void tables_free(Tables *tables);

#endif
