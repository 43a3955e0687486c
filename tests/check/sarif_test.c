/* `check --format=sarif`, read as a code review tool reads it. */
#include "tests/check/findings.h"

#include <jansson.h>

#define MISCOMPILED "tests/check/data/cases/a_join_remat.llc22.s"

typedef struct {
    json_t *document, *results, *rules;
    int successful;
    const char *scope;
} Sarif;

static Sarif read_sarif(Run run, int status)
{
    CHECK_STATUS(run, status);
    Sarif sarif = {.document = json_loads(run.out, 0, NULL)};
    const char *version;
    CHECK(json_unpack(sarif.document, "{ss s[{s{s{so}} s[{sb s[{s{ss}}]}] so}]}", "version",
                      &version, "runs", "tool", "driver", "rules", &sarif.rules, "invocations",
                      "executionSuccessful", &sarif.successful, "toolExecutionNotifications",
                      "message", "text", &sarif.scope, "results", &sarif.results) == 0);
    CHECK_STRING(version, "2.1.0");
    return sarif;
}

/* As `uri:line`. */
static const char *first_location(const Sarif *sarif, const char *key)
{
    const char *uri;
    int line;
    CHECK(json_unpack(sarif->results, "[{s[{s{s{ss} s{si}}}]}]", key, "physicalLocation",
                      "artifactLocation", "uri", &uri, "region", "startLine", &line) == 0);
    return test_format("%s:%d", uri, line);
}

TEST(sarif_puts_a_finding_on_the_line_that_the_text_names)
{
    Sarif sarif =
        read_sarif(REGSCOPE("check", "--format=sarif", test_format("./%s", MISCOMPILED)), 1);
    CHECK(sarif.successful);
    CHECK_INT(json_array_size(sarif.results), 1);
    const char *rule;
    const char *level;
    const char *text;
    CHECK(json_unpack(sarif.results, "[{ss ss s{ss}}]", "ruleId", &rule, "level", &level, "message",
                      "text", &text) == 0);
    CHECK_STRING(rule, "lost-lanes");
    CHECK_STRING(level, "error");
    CHECK_CONTAINS(text, "In bb.2 of @a_join_remat, the store above the exec restore");
    const char *place = first_location(&sarif, "locations");
    CHECK_CONTAINS(REGSCOPE("check", MISCOMPILED).out, test_format("%s: error:", place));
    CHECK_STRING(first_location(&sarif, "relatedLocations"), place);
    for (size_t i = 0; i < json_array_size(sarif.rules); i++)
        CHECK(json_unpack(json_array_get(sarif.rules, i), "{ss s{ss}}", "id", &rule,
                          "shortDescription", "text", &text) == 0);
    json_decref(sarif.document);
}

TEST(sarif_keeps_a_path_and_a_name_as_text)
{
    const char *text = test_replace(read_file("samples/exec-zero-spill.mir"), "@exec_zero_spill",
                                    "@\"{0}[x](y)\"");
    const char *path = temp_file("a #1%.mir", test_replace(text, "exec_zero_spill", "'{0}[x](y)'"));
    Run run = SHELL("cd '%s' && regscope check --format=sarif '%s'", temp_path(""), path);
    Sarif sarif = read_sarif(run, 1);
    CHECK(strstr(first_location(&sarif, "locations"), "a%20%231%25.mir:") != NULL);
    CHECK_LACKS(run.out, "file://");
    CHECK_CONTAINS(run.out, "@{{0}}[x] (y), the store");
    json_decref(sarif.document);
}

TEST(sarif_without_results_says_what_was_checked)
{
    const char *clean = "tests/check/data/cases/a_join_remat.llc21.s";
    Sarif sarif = read_sarif(REGSCOPE("check", "--format=sarif", clean, "no-such-file.s"), 2);
    CHECK(!sarif.successful);
    CHECK_INT(json_array_size(sarif.results), 0);
    CHECK_CONTAINS(sarif.scope, "Not checked:");
    json_decref(sarif.document);
}
