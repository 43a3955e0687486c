#include "views/screen/input.h"

#include "base/memory.h"
#include "views/screen/symbols.h"

#include <ctype.h>
#include <strings.h>

static const struct {
    const char *name;
    Key key;
} names[] = {
    {"Enter", INPUT_ENTER},
    {"Tab", INPUT_TAB},
    {"S-Tab", INPUT_BACK_TAB},
    {"Esc", INPUT_ESCAPE},
    {"Space", ' '},
    {"Backspace", INPUT_BACKSPACE},
    {"Up", INPUT_UP},
    {"Down", INPUT_DOWN},
    {"Left", INPUT_LEFT},
    {"Right", INPUT_RIGHT},
    {"PgUp", INPUT_PAGE_UP},
    {"PgDn", INPUT_PAGE_DOWN},
    {"Home", INPUT_HOME},
    {"End", INPUT_END},
    {"F1", INPUT_F1},
    {"lt", '<'},
    {"Tick", INPUT_TICK},
    {"Click", INPUT_CLICK},
    {"Drag", INPUT_DRAG},
    {"WheelUp", INPUT_WHEEL_UP},
    {"WheelDown", INPUT_WHEEL_DOWN},
    {"Resize", INPUT_RESIZE},
};

void key_describe(Text *out, Key key)
{
    if (key_is_printable(key) && key != ' ') {
        symbol_write(out, key);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i].key == key) {
            text_add(out, names[i].name);
            return;
        }
    }
    text_format(out, "C-%c", (char)(key + 'a' - 1));
}

static bool parse_coordinate(const char **text, char before, int *value)
{
    if (**text != before || !isdigit((unsigned char)(*text)[1]))
        return false;
    char *end = NULL;
    unsigned long number = strtoul(*text + 1, &end, 10);
    *text = end;
    *value = (int)MIN(number, LARGEST_SCREEN);
    return number <= LARGEST_SCREEN;
}

/* `text` follows a `<`, and has a `>` further on. */
static bool parse_name(const char *text, Input *input)
{
    if (strncasecmp(text, "C-", 2) == 0 && isalpha((unsigned char)text[2]) && text[3] == '>') {
        input->key = CONTROL((Key)text[2]);
        return true;
    }
    size_t length = strcspn(text, " >");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strlen(names[i].name) == length && strncasecmp(text, names[i].name, length) == 0)
            input->key = names[i].key;
    text += length;
    if (input->key >= INPUT_CLICK &&
        !(parse_coordinate(&text, ' ', &input->x) && parse_coordinate(&text, ',', &input->y)))
        return false;
    return input->key && *text == '>';
}

static void report_unknown(Diag *diag, const char *text, size_t length)
{
    Text known = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        text_format(&known, "<%s%s>, ", names[i].name, names[i].key >= INPUT_CLICK ? " X,Y" : "");
    diag_report(diag, SEVERITY_ERROR, (Location){0},
                "unknown key '%.*s'; choose from %s<C-a> to <C-z>", (int)length, text,
                text_string(&known));
    text_free(&known);
}

/* The length of the `<Name>` at `text`, or 0 if the `<` stands for itself. */
static size_t bracket_length(const char *text)
{
    if (text[0] != '<' || !isalpha((unsigned char)text[1]))
        return 0;
    size_t inside = strcspn(text + 1, "<>");
    return text[inside + 1] == '>' ? inside + 2 : 0;
}

bool inputs_parse(const char *script, Inputs *inputs, Diag *diag)
{
    const char *end = script + strlen(script);
    while (script < end) {
        Input input = {0};
        size_t length = bracket_length(script);
        if (!length) {
            Symbol symbol = symbol_read(script, (size_t)(end - script));
            input.key = *script == '\n' ? INPUT_ENTER : *script == '\t' ? INPUT_TAB : symbol.code;
            length = symbol.bytes;
        } else if (!parse_name(script + 1, &input)) {
            report_unknown(diag, script, length);
            return false;
        }
        vec_push(*inputs, input);
        script += length;
    }
    return true;
}
