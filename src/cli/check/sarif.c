#include "cli/check/sarif.h"

#include "base/memory.h"
#include "check/check.h"
#include "cli/json.h"

#include <ctype.h>
#include <unistd.h>

static const char *string_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static json_int_t number_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

/* SARIF takes braces for placeholders, and `[text](target)` for a link. */
static json_t *message_of(const char *words)
{
    Text text = {0};
    for (const char *at = words; *at; at++) {
        text_add_bytes(&text, at, 1);
        if (*at == '{' || *at == '}')
            text_add_bytes(&text, at, 1);
        else if (*at == ']' && at[1] == '(')
            text_add(&text, " ");
    }
    json_t *message = json_pack("{so}", "text", json_text(text_string(&text)));
    text_free(&text);
    return message;
}

/* Review tools find a file by its path from the top of the checkout, where they run the check. */
static json_t *uri_of(const char *path)
{
    char *here = getcwd(NULL, 0);
    size_t length = here ? strlen(here) : 0;
    if (length && strncmp(path, here, length) == 0 && path[length] == '/')
        path += length + 1;
    free(here);
    while (strncmp(path, "./", 2) == 0)
        path += 2;
    Text uri = {0};
    text_add(&uri, *path == '/' ? "file://" : "");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        bool is_plain = isascii(*at) && (isalnum(*at) || strchr("/-._~", *at));
        text_format(&uri, is_plain ? "%c" : "%%%02X", *at);
    }
    json_t *value = json_text(text_string(&uri));
    text_free(&uri);
    return value;
}

/* `place` is a finding or one of its parts. Review tools drop a result that has no line. */
static json_t *location_of(const json_t *function, const json_t *place)
{
    const json_t *source = json_object_get(place, "source");
    bool in_source = json_is_object(source) && !number_at(place, "line");
    return json_pack("{s{s{so} s{sI}}}", "physicalLocation", "artifactLocation", "uri",
                     uri_of(string_at(in_source ? source : function, "file")), "region",
                     "startLine", MAX(1, number_at(in_source ? source : place, "line")));
}

static json_t *related_locations(const json_t *function, const json_t *finding)
{
    json_t *locations = json_array();
    const json_t *parts = json_object_get(finding, "parts");
    for (size_t index = 0; index < json_array_size(parts); index++) {
        const json_t *part = json_array_get(parts, index);
        Text words = {0};
        text_format(&words, "%s, in bb.%d: %s", string_at(part, "part"),
                    (int)number_at(part, "block"), string_at(part, "instruction"));
        json_t *location = location_of(function, part);
        json_object_set_new(location, "id", json_integer((json_int_t)index + 1));
        json_object_set_new(location, "message", message_of(text_string(&words)));
        json_array_append_new(locations, location);
        text_free(&words);
    }
    return locations;
}

static json_t *result_of(const json_t *function, const json_t *finding)
{
    const char *pass = string_at(finding, "pass");
    const char *story = string_at(finding, "story");
    Text words = {0};
    text_format(&words, "In bb.%d of @%s%s%s, %s.%s%s", (int)number_at(finding, "block"),
                string_at(function, "name"), pass ? ", after " : "", pass ? pass : "",
                string_at(finding, "summary"), *story ? " " : "", story);
    json_t *location = location_of(function, finding);
    json_object_set_new(
        location, "logicalLocations",
        json_pack("[{ss ss}]", "name", string_at(function, "name"), "kind", "function"));
    json_t *result =
        json_pack("{ss ss so s[o] so s{ss}}", "ruleId", string_at(finding, "kind"), "level",
                  string_at(finding, "severity"), "message", message_of(text_string(&words)),
                  "locations", location, "relatedLocations", related_locations(function, finding),
                  "properties", "checked", string_at(function, "checked"));
    text_free(&words);
    return result;
}

static json_t *driver(void)
{
    json_t *rules = json_array();
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        json_t *meaning = message_of(finding_kind_meaning(kind));
        json_array_append_new(rules, json_pack("{ss sO sO so}", "id", finding_kind_name(kind),
                                               "shortDescription", meaning, "fullDescription",
                                               meaning, "help", meaning));
    }
    return json_pack("{ss ss so}", "name", "regscope", "version", REGSCOPE_VERSION, "rules", rules);
}

/* An empty list of results must not claim more than was checked. */
static void note_scope(json_t *notes, json_t *noted, const char *words)
{
    if (json_object_get(noted, words))
        return;
    json_object_set_new(noted, words, json_true());
    json_array_append_new(notes,
                          json_pack("{ss so}", "level", "note", "message", message_of(words)));
}

json_t *sarif_document(const json_t *functions, bool finished)
{
    json_t *results = json_array();
    json_t *notes = json_array();
    json_t *noted = json_object();
    for (size_t i = 0; i < json_array_size(functions); i++) {
        const json_t *function = json_array_get(functions, i);
        const json_t *findings = json_object_get(function, "findings");
        note_scope(notes, noted, string_at(function, "checked"));
        for (size_t k = 0; k < json_array_size(findings); k++)
            json_array_append_new(results, result_of(function, json_array_get(findings, k)));
    }
    json_decref(noted);
    return json_pack("{ss ss s[{s{so} s[{sb so}] so}]}", "$schema",
                     "https://json.schemastore.org/sarif-2.1.0.json", "version", "2.1.0", "runs",
                     "tool", "driver", driver(), "invocations", "executionSuccessful", finished,
                     "toolExecutionNotifications", notes, "results", results);
}
