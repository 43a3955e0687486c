#include "views/draw/page.h"

#include "base/memory.h"
#include "views/screen/symbols.h"

#include <ctype.h>

enum {
    MOST_COLUMNS = 8,
    LONGEST_MEASURE = 110 /* longer lines are hard to read */
};

static const char digits[] = "0123456789";

Page page_start(Grid *grid, int width)
{
    grid_reset(grid, width, 0);
    return (Page){.grid = grid};
}

Pen *page_line(Page *page)
{
    grid_add_row(page->grid);
    page->pen = pen_at(page->grid, 0, page->grid->height - 1, page->grid->width);
    return &page->pen;
}

void page_gap(Page *page)
{
    if (page->grid->height && page->pen.x > 0)
        page_line(page);
}

static size_t numbered_length(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    if (strncasecmp(text, prefix, length) != 0 || !isdigit((unsigned char)text[length]))
        return 0;
    return length + strspn(text + length, digits);
}

static size_t sigil_length(const char *text)
{
    size_t length = 1;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length > 1 ? length : 0;
}

static size_t short_register_length(const char *text)
{
    if (!strchr("sva", *text))
        return 0;
    size_t length = 1 + strspn(text + 1, digits);
    if (text[1] == '[') {
        length = 2 + strspn(text + 2, "0123456789:");
        return text[length] == ']' ? length + 1 : 0;
    }
    return length > 1 && !isalnum((unsigned char)text[length]) ? length : 0;
}

/* The length of the name at the start of `text` that go_to_name would take, or 0. */
static size_t name_length(const char *text, Style *style)
{
    static const char *const places[] = {"bb.", "%bb.", "%stack.", "step "};
    *style = STYLE_LABEL;
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (numbered_length(text, places[i]))
            return numbered_length(text, places[i]);
    *style = *text == '%' ? STYLE_VIRTUAL : STYLE_PHYSICAL;
    return *text == '%' || *text == '$' ? sigil_length(text) : short_register_length(text);
}

typedef struct {
    Page *page;
    Style style;
    int indent;
    bool in_key;
} Flow;

static void wrap(Flow *flow)
{
    pen_skip(page_line(flow->page), MIN(flow->indent, flow->page->grid->width / 2));
}

/* A word that is longer than a row is broken wherever the row ends. */
static void write_broken(Flow *flow, Style style, Link link, const char *text, size_t length)
{
    for (size_t at = 0; at < length;) {
        Symbol symbol = symbol_read(text + at, length - at);
        if (symbol.width > pen_room(&flow->page->pen))
            wrap(flow);
        flow->page->pen.link = link;
        pen_bytes(&flow->page->pen, style, text + at, symbol.bytes);
        flow->page->pen.link = (Link){0};
        at += symbol.bytes;
    }
}

/* The register that `name` stands for, if the page has a short name for it. */
static Reg renamed(const Page *page, const char *name, size_t length)
{
    return page->names ? reg_by_real_name(page->names, name, length) : REG_NONE;
}

static int word_width(const Page *page, const char *word, size_t length)
{
    int width = symbols_width(word, length);
    for (const char *at = word; (at = memchr(at, '%', length - (size_t)(at - word))); at++) {
        Reg reg = renamed(page, at, sigil_length(at));
        if (reg)
            width += string_width(short_name(page->names, reg)) - (int)sigil_length(at);
    }
    return width;
}

static void write_word(Flow *flow, const char *word, size_t length)
{
    for (size_t at = 0; at < length;) {
        Style style = STYLE_TEXT;
        bool starts = !at || !(isalnum((unsigned char)word[at - 1]) || word[at - 1] == '_');
        size_t taken = starts && !flow->in_key ? name_length(word + at, &style) : 0;
        Reg reg = renamed(flow->page, word + at, taken);
        if (reg) {
            const char *name = short_name(flow->page->names, reg);
            write_broken(flow, style, link_to(LINK_REGISTER, reg), name, strlen(name));
        } else if (taken) {
            write_broken(flow, style, link_to(LINK_WORD, 0), word + at, taken);
        } else if (word[at] == '`') {
            flow->in_key = !flow->in_key;
            taken = 1;
        } else {
            taken = symbol_read(word + at, length - at).bytes;
            write_broken(flow, flow->in_key ? STYLE_KEY : flow->style, (Link){0}, word + at, taken);
        }
        at += taken;
    }
}

/* `step 12` is one word, so that its link is never cut in two. */
static size_t word_length(const char *text)
{
    size_t opening = strspn(text, "(");
    size_t joined = opening + numbered_length(text + opening, "step ");
    return joined + strcspn(text + joined, " \n");
}

void page_flow(Page *page, Style style, int indent, const char *text)
{
    Flow flow = {page, style, indent, false};
    while (*text) {
        size_t spaces = strspn(text, " ");
        text += spaces;
        if (*text == '\n') {
            if (*++text)
                page_line(page);
            continue;
        }
        size_t length = word_length(text);
        int needed = (int)spaces + word_width(page, text, length);
        bool fits = page->pen.x + needed <= MIN(page->pen.end - 1, LONGEST_MEASURE);
        if (length && !fits && page->pen.x > indent)
            wrap(&flow);
        else
            pen_skip(&page->pen, (int)spaces);
        write_word(&flow, text, length);
        text += length;
    }
}

void page_prose(Page *page, Style style, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    page_line(page);
    page_flow(page, style, 0, text_string(&text));
    text_free(&text);
}

void page_table(Page *page, const char *rows)
{
    int widths[MOST_COLUMNS] = {0};
    size_t column = 0;
    for (const char *cell = rows; *cell && column < MOST_COLUMNS;) {
        size_t length = strcspn(cell, "\t\n");
        widths[column] = MAX(widths[column], word_width(page, cell, length));
        column = cell[length] == '\t' ? column + 1 : 0;
        cell += length + 1;
    }
    Flow flow = {page, STYLE_DIM, 0, false};
    int x = 0;
    column = 0;
    for (const char *cell = rows; *cell && column < MOST_COLUMNS;) {
        size_t length = strcspn(cell, "\t\n");
        if (!column)
            page_line(page);
        else
            pen_tab(&page->pen, x);
        write_word(&flow, cell, length);
        bool ends_row = cell[length] == '\n';
        x = ends_row ? 0 : x + widths[column] + 2;
        column = ends_row ? 0 : column + 1;
        flow.style = ends_row ? STYLE_TEXT : flow.style;
        cell += length + 1;
    }
}

void page_verbatim(Page *page, Style style, const char *text)
{
    Flow flow = {.page = page};
    while (*text) {
        size_t length = strcspn(text, "\n");
        page_line(page);
        write_broken(&flow, style, (Link){0}, text, length);
        text += length + (text[length] == '\n');
    }
}
