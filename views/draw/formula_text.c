#include "views/draw/formula_text.h"

#include "mir/print/formula.h"
#include "mir/read/module.h"

enum {
    SEARCHED_WIDTH = 200
};

typedef struct {
    Pen *pen;
    const View *view;
    const Replay *replay; /* the view's own, or its rival */
} Scribe;

bool view_has_formulas(const View *view)
{
    return view->plain && function_input_kind(view->replay->fn) != INPUT_ASSEMBLY;
}

static void write_words(void *context, FormulaPart part, const char *text)
{
    static const Style styles[] = {
        [FORMULA_PUNCTUATION] = STYLE_TEXT, [FORMULA_OPERATION] = STYLE_OPCODE,
        [FORMULA_NUMBER] = STYLE_NUMBER,    [FORMULA_PLACE] = STYLE_LABEL,
        [FORMULA_REMARK] = STYLE_DIM,       [FORMULA_LOCATION] = STYLE_PHYSICAL,
    };
    pen_link(((Scribe *)context)->pen, styles[part],
             link_to(part == FORMULA_PLACE ? LINK_WORD : LINK_NONE, 0), text);
}

static void write_name(void *context, const Operand *op, Reg shown)
{
    const Scribe *scribe = context;
    bool ours = scribe->replay == scribe->view->replay;
    Style style = ours && operand_concerns(op, scribe->view->selection.reg) ? STYLE_SELECTED
                  : reg_is_virtual(shown)                                   ? STYLE_VIRTUAL
                                                                            : STYLE_PHYSICAL;
    pen_link(scribe->pen, style,
             link_to(ours ? LINK_REGISTER : LINK_NONE, op->was ? op->was : op->reg),
             reg_is_virtual(shown) ? short_name(replay_short_names(scribe->replay), shown)
                                   : phys_short_name(shown).text);
}

void write_formula(Pen *pen, const View *view, const Replay *replay, const Instr *instr)
{
    Scribe scribe = {pen, view, replay};
    formula_write(&(FormulaWriter){write_words, write_name, &scribe, replay_keeps_names(replay)},
                  replay->fn, instr);
}

void formula_search_text(Text *out, const View *view, const Instr *instr)
{
    Grid grid = {0};
    grid_reset(&grid, SEARCHED_WIDTH, 1);
    Pen pen = pen_at(&grid, 0, 0, grid.width);
    write_formula(&pen, view, view->replay, instr);
    grid_read(&grid, 0, 0, pen.x, out);
    grid_free(&grid);
}
