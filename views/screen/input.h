/* What the user does, from the terminal or from a script such as `]]<Tab>:step 40<Enter>`. */
#ifndef REGSCOPE_VIEWS_SCREEN_INPUT_H
#define REGSCOPE_VIEWS_SCREEN_INPUT_H

#include "base/diag.h"

/* A Unicode character, a control character, or one of the following. */
typedef uint32_t Key;

#define CONTROL(letter) ((letter)&0x1f)

enum {
    INPUT_NONE = 0,
    INPUT_TAB = '\t',
    INPUT_ENTER = '\r',
    INPUT_ESCAPE = 0x1b,
    INPUT_BACKSPACE = 0x7f,
    INPUT_UP = 0x110000,
    INPUT_DOWN,
    INPUT_LEFT,
    INPUT_RIGHT,
    INPUT_PAGE_UP,
    INPUT_PAGE_DOWN,
    INPUT_HOME,
    INPUT_END,
    INPUT_BACK_TAB,
    INPUT_F1,
    INPUT_TICK,   /* time has passed */
    INPUT_CLOSED, /* the terminal is gone */
    /* These come with a position, or with the new size. */
    INPUT_CLICK,
    INPUT_DRAG,
    INPUT_WHEEL_UP,
    INPUT_WHEEL_DOWN,
    INPUT_RESIZE,
};

enum {
    LARGEST_SCREEN = 1000 /* in either direction */
};

typedef struct {
    Key key;
    int x, y;
} Input;

typedef VEC(Input) Inputs;

static inline bool key_is_printable(Key key)
{
    return key >= ' ' && key != INPUT_BACKSPACE && key < INPUT_UP;
}

/* Appends to `inputs`, a heap vector. False after an error. */
bool inputs_parse(const char *script, Inputs *inputs, Diag *diag);
/* Appends a key's name for people: `j`, `PgDn`, `C-d`. */
void key_describe(Text *out, Key key);

#endif
