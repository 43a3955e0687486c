/* Code as the beginner's view shows it. */
#ifndef REGSCOPE_VIEWS_DRAW_FORMULA_TEXT_H
#define REGSCOPE_VIEWS_DRAW_FORMULA_TEXT_H

#include "views/draw/view.h"

/* Assembly stays as it was written: the order of its operands is not that of MIR. */
bool view_has_formulas(const View *view);
void write_formula(Pen *pen, const View *view, const Replay *replay, const Instr *instr);
/* Appends what write_formula would show. */
void formula_search_text(Text *out, const View *view, const Instr *instr);

#endif
