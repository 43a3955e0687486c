/* A spill report as text and as Markdown. The answer comes first, and it fits a small screen. */
#include "base/memory.h"
#include "cli/markdown.h"
#include "cli/spills/spills.h"

enum {
    LINE_WIDTH = 80,
    MOST_BLAMES = 4,
    MOST_BLAMES_IN_MARKDOWN = 10,
    LEAST_CODE_WIDTH = 16,
};

typedef struct {
    Text *out;
    bool markdown;
} Writer;

/* A paragraph that hangs from its label, or an item of a list. */
static void write_item(const Writer *writer, const char *label, const char *text)
{
    Text *out = writer->out;
    if (writer->markdown) {
        text_format(out, *label ? "- **%s** " : "  %s", label);
        markdown_add_text(out, text);
        text_add(out, "\n");
        return;
    }
    static const int indent = sizeof "Occupancy:";
    Text line = {0};
    text_format(&line, "%*s%s", indent, "", text);
    uint32_t start = out->count;
    add_wrapped(out, text_string(&line), LINE_WIDTH);
    memcpy(out->items + start, label, strlen(label));
    text_free(&line);
}

static void write_heading(const Writer *writer, const char *name, const char *headline)
{
    Text line = {0};
    if (writer->markdown) {
        text_add(writer->out, "### ");
        markdown_add_code(writer->out, name);
        text_format(writer->out, ": %s\n\n", headline);
    } else {
        text_add(&line, "@");
        add_name(&line, name);
        text_format(&line, ": %s", headline);
        add_wrapped(writer->out, text_string(&line), LINE_WIDTH);
    }
    text_free(&line);
}

/* Never wrapped, so that it can be copied. */
static void write_symbol(const Writer *writer, const char *name)
{
    text_add(writer->out, writer->markdown ? "- **Symbol:** " : "Symbol:    ");
    (writer->markdown ? markdown_add_code : add_name)(writer->out, name);
    text_add(writer->out, "\n");
}

static void write_markdown_blame(Text *out, const SpillReport *report, const Blame *blame)
{
    text_format(out, "| %s | %u | %u | %s | ", blame_share(report, blame).text, blame->stores,
                blame->reloads, blame->is_scalar ? "SGPR" : "VGPR");
    markdown_add_text(out, blame->where);
    text_add(out, " | ");
    markdown_add_text(out, blame->variables);
    text_add(out, " | ");
    markdown_add_text(out, blame->text);
    text_add(out, " |\n");
}

static void write_text_blame(Text *out, const SpillReport *report, const Blame *blame)
{
    uint32_t start = out->count;
    text_format(out, "  %4s %6u %7u  %s  %s", blame_share(report, blame).text, blame->stores,
                blame->reloads, blame->is_scalar ? "SGPR" : "VGPR", blame->where);
    if (*blame->variables)
        text_format(out, " (%s)", blame->variables);
    size_t used = out->count - start + 2;
    size_t room = used + LEAST_CODE_WIDTH <= LINE_WIDTH ? LINE_WIDTH - used : 0;
    size_t length = room ? strlen(blame->text) : 0;
    size_t shown = length > room ? room - strlen("...") : length;
    while (shown && (blame->text[shown] & 0xC0) == 0x80)
        shown--;
    text_format(out, "%s%.*s%s\n", length ? "  " : "", (int)shown, blame->text,
                shown < length ? "..." : "");
}

/* Each bank has its costliest line shown, however many the other has. */
static void write_blames(const Writer *writer, const SpillReport *report)
{
    if (!report->blames.count)
        return;
    Text *out = writer->out;
    text_add(out, writer->markdown ? "\n| Cost | Stores | Reloads | Bank | Values of | Variables | "
                                     "Code |\n|--:|--:|--:|---|---|---|---|\n"
                                   : "\n  cost stores reloads  bank  values of\n");
    uint32_t most = writer->markdown ? MOST_BLAMES_IN_MARKDOWN : MOST_BLAMES;
    uint32_t shown = 0;
    FOR_EACH (blame, report->blames) {
        if (shown >= most && blame->is_scalar == blame[-1].is_scalar)
            continue;
        (writer->markdown ? write_markdown_blame : write_text_blame)(out, report, blame);
        shown++;
    }
    uint32_t left = report->blames.count - shown;
    if (left)
        text_format(out, "%sand %u more, which --format=json lists\n",
                    writer->markdown ? "\n" : "  ", left);
    text_add(out, "\n");
}

static void write_advice(const Writer *writer, const SpillReport *report)
{
    FOR_EACH (cause, report->causes)
        write_item(writer, cause == report->causes.items ? "Why:" : "Also:", cause->text);
    FOR_EACH (suggestion, report->suggestions) {
        write_item(writer,
                   suggestion == report->suggestions.items ? "Try:" : "Or:", suggestion->text);
        if (suggestion->outcome)
            write_item(writer, "", suggestion->outcome);
    }
    if (report->limitation)
        write_item(writer, "Note:", report->limitation);
}

void write_spill_heading(Text *out, const SpillReport *report, Format format)
{
    write_heading(&(Writer){out, format == FORMAT_MARKDOWN}, report->name, report->limitation);
}

void write_spill_report(Text *out, const SpillReport *report, Format format)
{
    const Writer writer = {out, format == FORMAT_MARKDOWN};
    write_heading(&writer, report->source_name ? report->source_name : report->name,
                  report->headline);
    write_item(&writer, "Occupancy:", report->occupancy);
    write_item(&writer, "Budget:", report->budget);
    write_blames(&writer, report);
    write_advice(&writer, report);
    if (report->source_name)
        write_symbol(&writer, report->name);
    write_item(&writer, "Origin:", report->origin);
}
