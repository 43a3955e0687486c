#include "cli/cli.h"
#include "views/control/reference.h"

static void add_escaped(Text *out, const char *text, const char *special)
{
    for (; *text; text++)
        text_format(out, "%s%c", strchr(special, *text) ? "\\" : "", *text);
}

static void text_heading(void *context, const char *title)
{
    Text *out = context;
    text_format(out, "%s%s\n", out->count ? "\n" : "", title);
}

static void text_entry(void *out, const char *keys, const char *description)
{
    text_format(out, "  %-20s%s\n", keys, description);
}

static void markdown_heading(void *out, const char *title)
{
    text_format(out, "\n## %s\n\n| Keys | Action |\n|---|---|\n", title);
}

static void markdown_entry(void *out, const char *keys, const char *description)
{
    text_add(out, "| `");
    add_escaped(out, keys, "|");
    text_format(out, "` | %s |\n", description);
}

static void man_heading(void *out, const char *title)
{
    text_format(out, ".SS %s\n", title);
}

static void man_entry(void *out, const char *keys, const char *description)
{
    text_add(out, ".TP\n\\fB");
    add_escaped(out, keys, "-");
    text_format(out, "\\fR\n\\&%s\n", description);
}

static Status run(const Options *options)
{
    Text out = {0};
    if (options->format == FORMAT_MARKDOWN)
        write_key_reference(&(ReferenceWriter){markdown_heading, markdown_entry, &out});
    else if (options->format == FORMAT_MAN)
        write_key_reference(&(ReferenceWriter){man_heading, man_entry, &out});
    else
        write_key_reference(&(ReferenceWriter){text_heading, text_entry, &out});
    output_text(&out);
    text_free(&out);
    return STATUS_DONE;
}

const Command keys_command = {
    .name = "keys",
    .operands = "",
    .summary = "List the explorer's keys and commands",
    .example = "regscope keys",
    .formats = ONE_OF(FORMAT_TEXT) | ONE_OF(FORMAT_MARKDOWN) | ONE_OF(FORMAT_MAN),
    .run = run,
};
