#include "views/state/keymap.h"

#include "base/memory.h"

#define IN(pane) PANE_BIT(PANE_##pane)
#define PAGES                                                                                      \
    (IN(SPILLS) | IN(FINDINGS) | IN(STEP) | IN(SELECTION) | IN(LIVE) | IN(MASKS) | IN(LESSON))

/* clang-format off */
#define KEYS(...) .keys = {__VA_ARGS__}
#define HINT(words, panes) .hint = (words), .hinted_in = (panes)
#define DOES(what, with, words) .action = ACTION_##what, .argument = (with), .description = (words)
#define OPPOSITE(what) .action = ACTION_##what, .argument = -1
#define ASKS(line, words) .action = ACTION_PROMPT, .text = (line), .description = (words)
#define SHOWS(id, pane, key, home, words) {KEYS(key), DOES(SHOW_PANE, PANE_##id, words)},

const Binding bindings[] = {
    {.group = "Stepping",
     KEYS(']'), DOES(STEP, 1, "next, previous step; in a dump, pass"), HINT("step", MAIN_PANES)},
    {KEYS('['), OPPOSITE(STEP)},
    {KEYS('}'), DOES(STEP_TO_TROUBLE, 1, "next, previous eviction, split, spill or failure"),
     HINT("next event", MAIN_PANES)},
    {KEYS('{'), OPPOSITE(STEP_TO_TROUBLE)},
    {KEYS('e'), DOES(STEP_TO_EVICTION, 1, "next, previous eviction")},
    {KEYS('E'), OPPOSITE(STEP_TO_EVICTION)},
    {KEYS('t'), DOES(STEP_TO_SPLIT, 1, "next, previous split")},
    {KEYS('T'), OPPOSITE(STEP_TO_SPLIT)},
    {KEYS('s'), DOES(STEP_TO_SPILL, 1, "next, previous spill")},
    {KEYS('S'), OPPOSITE(STEP_TO_SPILL)},
    {KEYS('$'), DOES(SWITCH_SPILL_ORDER, 0, "make s and S go by cost, or by step again")},
    {KEYS('r'), DOES(STEP_TO_ROUND, 1, "next, previous round or pass")},
    {KEYS('R'), OPPOSITE(STEP_TO_ROUND)},
    {KEYS(')'), DOES(STEP_TO_END, 1, "last, first step")},
    {KEYS('('), OPPOSITE(STEP_TO_END)},
    {KEYS(' '), DOES(PLAY, 0, "play or pause")},
    {KEYS('w'), DOES(WATCH, 0, "stop only at steps of the selected register and its pieces"),
     HINT("watch", IN(QUEUE) | IN(SELECTION))},

    {.group = "Moving",
     KEYS('j', INPUT_DOWN), DOES(MOVE, 1, "down, up"), HINT("scroll", COVERING_PANES)},
    {KEYS('k', INPUT_UP), OPPOSITE(MOVE)},
    {KEYS(CONTROL('d')), DOES(MOVE_HALF_PAGE, 1, "half a page down, up")},
    {KEYS(CONTROL('u')), OPPOSITE(MOVE_HALF_PAGE)},
    {KEYS(INPUT_PAGE_DOWN, CONTROL('f')), DOES(MOVE_PAGE, 1, "a page down, up")},
    {KEYS(INPUT_PAGE_UP, CONTROL('b')), OPPOSITE(MOVE_PAGE)},
    {KEYS('G', INPUT_END), DOES(MOVE_TO_END, 1, "last, first row")},
    {KEYS('g', INPUT_HOME), OPPOSITE(MOVE_TO_END)},
    {KEYS('l', INPUT_RIGHT), DOES(MOVE_SIDEWAYS, 1, "next, previous register or link; pan the map; in Compare, difference"),
     HINT("across", IN(SOURCE) | IN(CODE) | IN(REGISTERS) | IN(BLOCKS) | IN(COMPARE) | PAGES)},
    {KEYS('h', INPUT_LEFT), OPPOSITE(MOVE_SIDEWAYS)},
    {KEYS(INPUT_ENTER), DOES(FOLLOW, 0, "follow the link, or open the selection"),
     HINT("open", IN(SOURCE) | PAGES | IN(CODE) | IN(QUEUE) | IN(SLOTS) | IN(FUNCTIONS) | IN(PASSES))},
    {KEYS('<', INPUT_BACKSPACE), DOES(RETRACE, -1, "undo, redo a jump or a what-if"), HINT("back", PAGES)},
    {KEYS('>'), .action = ACTION_RETRACE, .argument = 1},

    {.group = "Finding",
     KEYS('!'), DOES(NEXT_FINDING, 0, "next finding, at the step that caused it"), HINT("finding", MAIN_PANES)},
    {KEYS('^'), DOES(NEXT_PEAK, 0, "the highest pressure, then each next peak"), HINT("peak", IN(BLOCKS) | IN(LIVE))},
    {KEYS('/'), ASKS("/", "search the pane; capitals make it case-sensitive"),
     HINT("search", MAIN_PANES | COVERING_PANES)},
    {KEYS('n'), DOES(NEXT_MATCH, 1, "next, previous match")},
    {KEYS('N'), OPPOSITE(NEXT_MATCH)},
    {KEYS(':'), ASKS(":", "go to a step, block, slot or register, or give a command"), HINT("go to", MAIN_PANES)},
    {KEYS('d'), DOES(NEXT_DEF, 1, "next, previous def of the selected register")},
    {KEYS('D'), OPPOSITE(NEXT_DEF)},
    {KEYS('u'), DOES(NEXT_USE, 1, "next, previous use of it")},
    {KEYS('U'), OPPOSITE(NEXT_USE)},
    {KEYS('i'), DOES(INSERTING_STEP, 0, "the step that inserted the instruction")},
    {KEYS('x'), DOES(FULL_TEXT, 0, "the instruction's full text")},
    {KEYS('o'), ASKS(":why ", "why not this register? Also move in the map")},

    {.group = "Panes",
     KEYS(INPUT_TAB), DOES(NEXT_PANE, 1, "next, previous pane"), HINT("pane", MAIN_PANES)},
    {KEYS(INPUT_BACK_TAB), OPPOSITE(NEXT_PANE)},
    {KEYS('O', 'z'), DOES(MAXIMISE, 0, "maximise the pane, or restore it"), HINT("maximise", MAIN_PANES)},
    KEYED_PANES(SHOWS)
    {KEYS('v'), DOES(NEXT_BANK, 0, "show VGPRs, AGPRs or SGPRs"),
     HINT("bank", IN(BLOCKS) | IN(REGISTERS) | IN(LIVE) | IN(INTERFERENCE))},
    {KEYS('#'), DOES(SWITCH_GROUPING, 0, "group the map and the live list by source line, or by register")},
    {KEYS('+'), DOES(ZOOM, 1, "zoom the map in, out"), HINT("zoom", IN(REGISTERS))},
    {KEYS('-'), OPPOSITE(ZOOM)},
    {KEYS('='), DOES(ZOOM, 0, "fit the map to the selected register again"), HINT("fit", IN(REGISTERS))},

    {.group = "Learning",
     KEYS('V'), DOES(SWITCH_VIEW, 0, "the beginner's view, or the real MIR")},
    {KEYS('a'), DOES(PREDICT, 0, "predict mode: ask before each assignment, eviction and reload")},
    {KEYS('H'), DOES(TURN_PAGE, -1, "back a page in the lesson")},

    {.group = "What if",
     KEYS('b'), DOES(ASK_BUDGET, 0, "change the budget"), HINT("budget", IN(BUDGET) | IN(LIVE))},
    {KEYS('p'), ASKS(":rule ", "change the prologue rule"), HINT("rule", IN(MASKS) | IN(FINDINGS))},
    {KEYS('c'), ASKS(":compare ", "compare with another rule"), HINT("other rule", IN(COMPARE))},

    {.group = "Other",
     KEYS('y'), DOES(SHARE, 0, "show the command line that reopens this view; it is printed on quitting too")},
    {KEYS('m'), DOES(TOGGLE_MOUSE, 0, "mouse off or on, so that the terminal can select text")},
    {KEYS(CONTROL('l')), DOES(REPAINT, 0, "redraw")},
    {KEYS('?', INPUT_F1), DOES(SHOW_PANE, PANE_HELP, "help")},
    {KEYS(INPUT_ESCAPE), DOES(CANCEL, 0, "cancel or close; it never quits"),
     HINT("close", IN(COMPARE))},
    {KEYS('q'), DOES(CLOSE, 0, "close the help or a list; quit from the main screen")},
    {KEYS('Q'), DOES(QUIT, 0, "quit")},
};
/* clang-format on */

const size_t binding_count = COUNT_OF(bindings);

const Binding *binding_for_key(Key key)
{
    for (size_t i = 0; key && i < binding_count; i++)
        for (size_t k = 0; k < COUNT_OF(bindings[i].keys); k++)
            if (bindings[i].keys[k] == key)
                return &bindings[i];
    return NULL;
}

const Binding *binding_for_pane(PaneId pane)
{
    const Binding *binding = bindings;
    while (binding->action != ACTION_SHOW_PANE || binding->argument != (int)pane)
        binding++;
    return binding;
}

const Binding *binding_opposite(const Binding *binding)
{
    return binding + 1 < bindings + binding_count && !binding[1].description ? binding + 1 : NULL;
}

void binding_describe_keys(Text *out, const Binding *binding)
{
    const Binding *opposite = binding_opposite(binding);
    for (size_t k = 0; k < COUNT_OF(binding->keys) && binding->keys[k]; k++) {
        text_add(out, k ? ", " : "");
        key_describe(out, binding->keys[k]);
        if (opposite && opposite->keys[k]) {
            text_add(out, " ");
            key_describe(out, opposite->keys[k]);
        }
    }
}
