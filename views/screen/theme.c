#include "views/screen/theme.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "base/yaml_file.h"

#include <unistd.h>

enum {
    THEME_VERSION = 1,
    DEFAULT_INK = 0xd0d0d0,
    DEFAULT_PAPER = 0x121212,
};

static const char *const style_names[STYLE_COUNT + 1] = {
    "text",        "dim",       "heading",  "border",   "focus",    "key",         "error",
    "warning",     "good",      "opcode",   "keyword",  "number",   "virtual",     "physical",
    "label",       "inserted",  "prologue", "selected", "match",    "pressure",    "range",
    "other-range", "evict",     "split",    "spill",    "colour-1", "colour-2",    "colour-3",
    "colour-4",    "colour-5",  "colour-6", "bar",      "cursor",   "idle-cursor", "some-lanes",
    "no-lanes",    "all-lanes", NULL,
};

static const Look unset = {COLOUR_UNSET, COLOUR_UNSET, 0};

static const Source *builtin_theme(const char *name)
{
    Text path = {0};
    text_format(&path, "themes/%s.yaml", name);
    const Source *source = embedded_find(text_string(&path));
    text_free(&path);
    return source;
}

static void list_builtin_themes(Text *out)
{
    EmbeddedFiles files = embedded_list("themes");
    FOR_EACH (file, files) {
        const char *name = strchr(file->name, '/') + 1;
        text_format(out, "%s%.*s", out->count ? ", " : "", (int)strcspn(name, "."), name);
    }
}

static bool apply_word(Look *look, const char *word, bool after_on)
{
    static const char *const emphases[] = {"bold", "dim", "underline", "reverse"};
    if (after_on)
        return colour_parse(word, &look->background);
    for (size_t i = 0; i < COUNT_OF(emphases); i++) {
        if (strcmp(word, emphases[i]) == 0) {
            look->emphasis |= (uint8_t)(1U << i);
            return true;
        }
    }
    return strcmp(word, "plain") == 0 || colour_parse(word, &look->foreground);
}

/* Such as `bold 203 on black`. */
static Look parse_look(YamlFile *file, const yaml_node_t *node)
{
    Look look = unset;
    const char *spelling = yaml_file_string(file, node);
    if (!spelling)
        return look;
    Text words = {0};
    text_format(&words, "%s ", spelling);
    bool incomplete = true;
    bool after_on = false;
    char *rest = NULL;
    for (char *word = strtok_r(words.items, " \t", &rest); word;
         word = strtok_r(NULL, " \t", &rest)) {
        incomplete = strcmp(word, "on") == 0;
        if (!incomplete && !apply_word(&look, word, after_on))
            yaml_file_error(file, node,
                            "'%s' is not a colour (default, red, bright-red, 0 to 255, #rrggbb), "
                            "nor plain, bold, dim, underline or reverse",
                            word);
        after_on = incomplete;
    }
    if (incomplete)
        yaml_file_error(file, node,
                        "a colour is missing; '#' starts a comment unless the value is in quotes");
    text_free(&words);
    return look;
}

static void read_styles(Theme *theme, YamlFile *file, const yaml_node_t *styles)
{
    const yaml_node_t *values[STYLE_COUNT] = {0};
    yaml_file_fields(file, styles, style_names, values);
    for (int style = 0; style < STYLE_COUNT; style++)
        if (values[style])
            theme->looks[style] = parse_look(file, values[style]);
}

static void read_base(Theme *theme, YamlFile *file, const yaml_node_t *node)
{
    const char *name = yaml_file_string(file, node);
    const Source *base = name ? builtin_theme(name) : NULL;
    if (base) {
        theme_parse(theme, base, file->diag);
    } else if (name) {
        Text names = {0};
        list_builtin_themes(&names);
        yaml_file_error(file, node, "unknown base '%s'; choose from %s", name, text_string(&names));
        text_free(&names);
    }
}

bool theme_parse(Theme *theme, const Source *source, Diag *diag)
{
    static const char *const keys[] = {"version", "base", "styles", NULL};
    uint32_t errors = diag->error_count;
    YamlFile file;
    if (!yaml_file_open(&file, source, "a theme", THEME_VERSION, diag))
        return false;
    const yaml_node_t *values[COUNT_OF(keys)] = {0};
    yaml_file_fields(&file, file.root, keys, values);
    Theme parsed;
    for (int style = 0; style < STYLE_COUNT; style++)
        parsed.looks[style] = unset;
    if (values[1])
        read_base(&parsed, &file, values[1]);
    if (values[2])
        read_styles(&parsed, &file, values[2]);
    yaml_file_close(&file);
    if (diag->error_count == errors)
        *theme = parsed;
    return diag->error_count == errors;
}

/* The XDG specification says to ignore a relative path. */
static const char *user_folder(Arena *arena)
{
    const char *config = getenv("XDG_CONFIG_HOME");
    const char *home = getenv("HOME");
    if (config && *config == '/')
        return arena_format(arena, "%s/regscope/themes", config);
    return arena_format(arena, "%s/.config/regscope/themes", home ? home : "");
}

static const Source *find_theme(Arena *arena, const char *name, Diag *diag)
{
    const char *own = arena_format(arena, "%s/%s.yaml", user_folder(arena), name);
    if (access(own, F_OK) == 0)
        return yaml_file_read(arena, own, diag);
    const Source *builtin = builtin_theme(strcmp(name, "default") == 0 ? "dark" : name);
    if (builtin)
        return builtin;
    if (strpbrk(name, "/."))
        return yaml_file_read(arena, name, diag);
    Text names = {0};
    list_builtin_themes(&names);
    diag_report(diag, SEVERITY_ERROR, (Location){0},
                "unknown theme '%s'; choose from %s, or write %s", name, text_string(&names), own);
    text_free(&names);
    return NULL;
}

bool theme_load(Theme *theme, const char *name, Diag *diag)
{
    const char *no_colour = getenv("NO_COLOR");
    if (!name)
        name = no_colour && *no_colour ? "mono" : "default";
    Arena arena = {0};
    const Source *source = find_theme(&arena, name, diag);
    bool loaded = source && theme_parse(theme, source, diag);
    arena_free(&arena);
    return loaded;
}

static Look over(Look top, Look below)
{
    if (top.foreground == COLOUR_UNSET)
        top.foreground = below.foreground;
    if (top.background == COLOUR_UNSET)
        top.background = below.background;
    top.emphasis |= below.emphasis;
    return top;
}

Look theme_look(const Theme *theme, const Cell *cell)
{
    Look look = over(theme->looks[STYLE_TEXT], (Look){COLOUR_DEFAULT, COLOUR_DEFAULT, 0});
    if (cell->backdrop != STYLE_TEXT)
        look = over(theme->looks[cell->backdrop], look);
    return cell->style == STYLE_TEXT ? look : over(theme->looks[cell->style], look);
}

/* Tints cannot be had, so rows lose their backdrop, and the two that matter are set off by other
 * means. What would vanish into the page takes the colour of the text. */
static Look among_eight(Look look, Style style, Colour page)
{
    look.foreground = colour_among_eight(look.foreground);
    look.background = colour_among_eight(look.background);
    if (style >= STYLE_BAR)
        return (Look){COLOUR_UNSET, COLOUR_UNSET,
                      style == STYLE_CURSOR ? EMPHASIS_BOLD | EMPHASIS_UNDERLINE : 0};
    if (look.foreground >= 0 && look.foreground == (look.background < 0 ? page : look.background))
        look.foreground = COLOUR_UNSET;
    return look;
}

Theme theme_for_colours(const Theme *theme, int colours)
{
    Theme shown = *theme;
    if (colours < 8) {
        Diag diag = {0};
        theme_parse(&shown, builtin_theme("mono"), &diag);
        diag_free(&diag);
    } else if (colours < 256) {
        Colour page = colour_among_eight(theme->looks[STYLE_TEXT].background);
        for (int style = 0; style < STYLE_COUNT; style++)
            shown.looks[style] = among_eight(theme->looks[style], (Style)style, page);
    }
    return shown;
}

Paint theme_paint(const Theme *theme, const Cell *cell)
{
    Look look = theme_look(theme, cell);
    uint32_t ink = look.foreground < 0 ? DEFAULT_INK : colour_rgb(look.foreground);
    uint32_t paper = look.background < 0 ? DEFAULT_PAPER : colour_rgb(look.background);
    if (look.emphasis & EMPHASIS_REVERSE)
        return (Paint){paper, ink, look.emphasis};
    return (Paint){ink, paper, look.emphasis};
}

const char *style_name(Style style)
{
    return style_names[style];
}
