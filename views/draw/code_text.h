/* Code as the panes show it: shortened, and coloured through the grammar. */
#ifndef REGSCOPE_VIEWS_DRAW_CODE_TEXT_H
#define REGSCOPE_VIEWS_DRAW_CODE_TEXT_H

#include "views/draw/formula_text.h"
#include "views/draw/page.h"
#include "views/draw/view.h"

/* Leaves out flags, classes, memory operands and the implicit operands that its opcode always
 * has, and spells physical registers as assembly does. An ellipsis stands for zero modifiers. */
void write_instr(Pen *pen, const View *view, const Replay *replay, const Instr *instr);
/* Likewise for text that was printed at another step. */
void write_code(Pen *pen, const View *view, const char *text);
/* The text between a row's margins, for any kind of row. */
void write_row(Pen *pen, const View *view, const Replay *replay, const Row *row);
/* The two columns that show the exec mask, and the one that marks inserted code. It also gives
 * the whole row the mask's backdrop. */
void write_row_margin(Pen *pen, const View *view, const Replay *replay, const Row *row);
/* Appends a row's text with both spellings of its registers, for searching. */
void row_search_text(Text *out, const Replay *replay, const Row *row);

/* A row of a page: `label`, the block as a link to the instruction, and the instruction. */
void page_instr(Page *page, const View *view, const char *label, const Instr *instr);

#endif
