/* A lesson's Markdown as a flat list of passages, which a pane and a page can both show. */
#include "lesson/parts.h"

#include <cmark.h>

typedef struct {
    Lesson *lesson;
    Text words;         /* of the heading or paragraph that is open */
    Numbers lists;      /* for each one that is open, the number of its next item */
    const char *marker; /* for the next passage */
} Flattener;

static void add_passage(Flattener *flat, PassageKind kind, const char *text)
{
    Arena *arena = &flat->lesson->arena;
    Passage passage = {kind, flat->lists.count, flat->marker, arena_text(arena, text)};
    vec_push_in(arena, flat->lesson->passages, passage);
    flat->marker = "";
    text_clear(&flat->words);
}

static void start_item(Flattener *flat, cmark_node *item)
{
    bool is_ordered = cmark_node_get_list_type(cmark_node_parent(item)) == CMARK_ORDERED_LIST;
    uint32_t number = flat->lists.count ? vec_last(flat->lists)++ : 0;
    flat->marker = is_ordered ? arena_format(&flat->lesson->arena, "%u.", number) : "-";
}

static bool is_comment(const char *html)
{
    const char *end = strstr(html, "-->");
    return strncmp(html, "<!--", 4) == 0 && end && !end[3 + strspn(end + 3, " \n")];
}

/* Other HTML is shown as it was typed, since `<Enter>` and `vector<int>` look like it too. */
static void enter(Flattener *flat, cmark_node *node)
{
    const char *literal = cmark_node_get_literal(node);
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_LIST:
        vec_push(flat->lists, (uint32_t)cmark_node_get_list_start(node));
        break;
    case CMARK_NODE_ITEM:
        start_item(flat, node);
        break;
    case CMARK_NODE_HTML_BLOCK:
        if (!is_comment(literal))
            add_passage(flat, PASSAGE_CODE, literal);
        break;
    case CMARK_NODE_CODE_BLOCK:
        add_passage(flat, PASSAGE_CODE, literal);
        break;
    case CMARK_NODE_HTML_INLINE:
        text_add(&flat->words, is_comment(literal) ? "" : literal);
        break;
    case CMARK_NODE_TEXT:
        text_add(&flat->words, literal);
        break;
    case CMARK_NODE_CODE:
        text_format(&flat->words, "`%s`", literal);
        break;
    case CMARK_NODE_SOFTBREAK:
    case CMARK_NODE_LINEBREAK:
        text_add(&flat->words, " ");
        break;
    default:
        break;
    }
}

static void add_address(Flattener *flat, cmark_node *link)
{
    const char *address = cmark_node_get_url(link);
    const char *label = cmark_node_get_literal(cmark_node_first_child(link));
    if (*address && !(label && strcmp(label, address) == 0))
        text_format(&flat->words, " (%s)", address);
}

static void leave(Flattener *flat, cmark_node *node)
{
    cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_LIST && flat->lists.count)
        flat->lists.count--;
    else if (type == CMARK_NODE_ITEM)
        flat->marker = "";
    else if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE)
        add_address(flat, node);
    else if (type == CMARK_NODE_HEADING)
        add_passage(flat, PASSAGE_HEADING, text_string(&flat->words));
    else if (type == CMARK_NODE_PARAGRAPH)
        add_passage(flat, PASSAGE_PARAGRAPH, text_string(&flat->words));
}

void lesson_read_passages(Lesson *lesson, const char *markdown, uint32_t line, Diag *diag)
{
    cmark_node *document = cmark_parse_document(markdown, strlen(markdown), CMARK_OPT_DEFAULT);
    cmark_iter *walk = cmark_iter_new(document);
    Flattener flat = {.lesson = lesson, .marker = ""};
    for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;)
        (event == CMARK_EVENT_ENTER ? enter : leave)(&flat, cmark_iter_get_node(walk));

    const Passage *first = lesson->passages.items;
    cmark_node *start = cmark_node_first_child(document);
    line = start ? line + (uint32_t)cmark_node_get_start_line(start) - 1 : line - 1;
    if (first && first->kind == PASSAGE_HEADING && *first->text)
        lesson->title = first->text;
    else
        diag_report(diag, SEVERITY_ERROR, (Location){&lesson->source, line, 0},
                    "the text must start with a title, such as `# Spilling`");
    text_free(&flat.words);
    vec_free(flat.lists);
    cmark_iter_free(walk);
    cmark_node_free(document);
}
