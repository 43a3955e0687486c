#include "cli/cli.h"

static void add_row(Text *out, const PrologueRule *rule)
{
    text_format(out, "%-9s %s\n", prologue_rule_name(rule), prologue_rule_summary(rule));
    const char *alias = NULL;
    for (size_t i = 0; (alias = prologue_rule_alias(rule, i)); i++)
        text_format(out, "%s%s", i ? ", " : "            also called ", alias);
    if (prologue_rule_alias(rule, 0))
        text_add(out, "\n");
}

static Status run(const Options *options)
{
    Arena arena = {0};
    Diag diag = {0};
    Text out = {0};
    if (options->operands.count) {
        const PrologueRule *rule = prologue_rule_load(&arena, options->operands.items[0], &diag);
        text_add(&out, rule ? prologue_rule_yaml(rule) : "");
    } else {
        for (size_t i = 0; prologue_builtin_name(i); i++)
            add_row(&out, prologue_rule_load(&arena, prologue_builtin_name(i), &diag));
    }
    output_text(&out);
    text_free(&out);
    arena_free(&arena);
    return report_diagnostics(&diag) ? STATUS_DONE : STATUS_BAD;
}

const Command rules_command = {
    .name = "rules",
    .operands = "[NAME]",
    .summary = "List the built-in prologue rules, or print one's YAML",
    .details = "LLVM's own rules come first, from the oldest, each described by what it changed.\n"
               "Edit a rule's YAML and pass the file to --prologue.\n",
    .example = "regscope rules llvm22 >mine.yaml",
    .max_operands = 1,
    .run = run,
};
