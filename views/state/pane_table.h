/* The one table of panes. Their keys, their entries in the help and the manual, their tabs and
 * their places on the screen all come from it. A pane itself is a `Pane` (draw/pane.h) in panes/.
 */
#ifndef REGSCOPE_VIEWS_STATE_PANE_TABLE_H
#define REGSCOPE_VIEWS_STATE_PANE_TABLE_H

#include <stdbool.h>
#include <stdint.h>

/* Panes with the same home share an area, as tabs; so do several homes on a small screen. Tab goes
 * through them in this order. */
typedef enum {
    HOME_CODE,
    HOME_MAP,    /* below the code */
    HOME_REPORT, /* beside the map */
    HOME_STEP,
    HOME_SELECTION,
    HOME_CURSOR, /* below those two: answers about the place of the code cursor */
    HOME_LESSON,
    HOME_BLOCKS,
    HOME_QUEUE,
    HOME_COVER, /* over all the others, until it is closed */
    HOME_COUNT,
} Home;

/* clang-format off */
#define KEYED_PANES(X) \
    X(BLOCKS,    blocks_pane,    '1', HOME_BLOCKS,    "Blocks: loops, edges and peak pressure") \
    X(CODE,      code_pane,      '2', HOME_CODE,      "Code: pressure, live ranges and exec masks") \
    X(REGISTERS, registers_pane, '3', HOME_MAP,       "Registers: the map of who holds what, and where") \
    X(LOG,       log_pane,       'Y', HOME_MAP,       "Log: the lines of the debug log behind the step") \
    X(STEP,      step_pane,      '4', HOME_STEP,      "Step: the decision and its reasons") \
    X(QUEUE,     queue_pane,     '5', HOME_QUEUE,     "Queue: the registers that wait, next first") \
    X(SELECTION, selection_pane, '6', HOME_SELECTION, "Selection: defs, uses, blockers, relatives and steps") \
    X(LIVE,      live_pane,      '7', HOME_CURSOR,    "Live: why so many registers here?") \
    X(MASKS,     masks_pane,     '8', HOME_CURSOR,    "Masks: which lanes are on?") \
    X(SLOTS,     slots_pane,     '9', HOME_REPORT,    "Slots: stack slots and SGPR spill lanes") \
    X(FINDINGS,  findings_pane,  '0', HOME_REPORT,    "Findings: what the checker found") \
    X(BUDGET,    budget_pane,    'B', HOME_REPORT,    "Budget: occupancy, and the reserved registers") \
    X(INTERFERENCE, interference_pane, 'I', HOME_MAP, "Interference: the graph of values that are live together") \
    X(FLOW,      flow_pane,      'F', HOME_MAP,       "Flow: the control-flow graph, with the selected value and the exec regions") \
    X(SPILLS,    spills_pane,    'W', HOME_CODE,      "Spills: what spills, why, and what to try") \
    X(SOURCE,    source_pane,    '@', HOME_MAP,       "Source: pressure and spill code beside each line") \
    X(COMPARE,   compare_pane,   'C', HOME_CODE,      "Compare: two rules side by side") \
    X(LESSON,    lesson_pane,    'L', HOME_LESSON,    "Lesson: read on; at its end, hide it") \
    X(GLOSSARY,  glossary_pane,  'K', HOME_COVER,     "Glossary: what the terms on the screen mean") \
    X(FUNCTIONS, functions_pane, 'f', HOME_COVER,     "pick a function") \
    X(PASSES,    passes_pane,    'P', HOME_COVER,     "pick a pass of a dump") \
    X(NOTES,     notes_pane,     'M', HOME_COVER,     "messages about the file")

/* The help has two keys, which keymap.c binds. */
#define ALL_PANES(X) KEYED_PANES(X) X(HELP, help_pane, 0, HOME_COVER, "")

#define PANE_ID(id, pane, key, home, description) PANE_##id,
typedef enum {
    ALL_PANES(PANE_ID)
    PANE_COUNT,
} PaneId;
/* clang-format on */

typedef uint32_t PaneSet;
#define PANE_BIT(pane) ((PaneSet)1 << (pane))
#define OR_IF_COVERING(id, pane, key, home, description)                                           \
    | ((home) == HOME_COVER ? PANE_BIT(PANE_##id) : 0) /* NOLINT(bugprone-macro-parentheses) */
#define COVERING_PANES (0 ALL_PANES(OR_IF_COVERING))
#define MAIN_PANES (PANE_BIT(PANE_COUNT) - 1 - COVERING_PANES)

PaneSet panes_at_home(Home home);

static inline bool pane_covers(PaneId pane)
{
    return panes_at_home(HOME_COVER) & PANE_BIT(pane);
}

#endif
