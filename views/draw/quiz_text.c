#include "views/draw/quiz_text.h"

#include "views/screen/symbols.h"

#include <math.h>

enum {
    ELLIPSES_WIDTH = 3
};

/* A victim comes with what the allocator goes by. */
static void describe_choice(Text *out, const View *view, uint32_t index)
{
    Reg reg = view->quiz->question.choices.items[index];
    const Vreg *vreg = replay_vreg(view->replay, reg);
    bool pointed = index == view->quiz->pointed;
    text_clear(out);
    text_format(out, "%s%s", pointed ? "[" : " ", view_name(view, reg).text);
    if (vreg && !isnan(vreg->weight))
        text_format(out, " %.3g", (double)vreg->weight);
    text_add(out, pointed ? "]" : " ");
}

/* They take one row, which turns like a page. */
static uint32_t first_choice_shown(const View *view, int room)
{
    Text text = {0};
    uint32_t first = 0;
    int used = 0;
    for (uint32_t i = 0; i <= view->quiz->pointed; i++) {
        describe_choice(&text, view, i);
        int width = string_width(text_string(&text));
        first = used + width > room ? i : first;
        used = first == i ? width : used + width;
    }
    text_free(&text);
    return first;
}

static void write_choices(Pen *pen, const View *view)
{
    Text text = {0};
    uint32_t first = first_choice_shown(view, pen_room(pen) - ELLIPSES_WIDTH);
    pen_write(pen, STYLE_DIM, first ? "…" : "");
    for (uint32_t i = first; i < view->quiz->question.choices.count && pen_room(pen); i++) {
        describe_choice(&text, view, i);
        pen_link(pen, i == view->quiz->pointed ? STYLE_SELECTED : STYLE_TEXT,
                 link_to(LINK_CHOICE, i), text_string(&text));
    }
    text_free(&text);
}

bool page_question(Page *page, const View *view)
{
    const Question *question = &view->quiz->question;
    if (!question->kind)
        return false;
    Text text = {0};
    explain_question(&text, view->replay->trace, question);
    page_prose(page, STYLE_HEADING, "%s%s", text_string(&text),
               step_is_approximate(view->replay->trace, question->step) ? " (approximate)" : "");
    text_free(&text);
    if (question->choices.count)
        write_choices(page_line(page), view);
    page_prose(page, STYLE_DIM, "%s, and `Enter` answers. `]` goes on without a guess.",
               question->choices.count ? "`h` and `l` choose" : "`j` and `k` move in the code");
    return true;
}

void page_verdict(Page *page, const View *view)
{
    const Quiz *quiz = view->quiz;
    if (quiz->verdict.count)
        page_prose(page, quiz->was_right ? STYLE_GOOD : STYLE_WARNING, "%s",
                   text_string(&quiz->verdict));
}
