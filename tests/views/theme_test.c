#include "base/embedded.h"
#include "tests/views/screen.h"
#include "views/screen/theme.h"
#include "views/state/keymap.h"

static Run ansi(const char *option)
{
    return REGSCOPE("screenshot", EVICT, "--format=ansi", option);
}

static Run with_theme(const char *text)
{
    return ansi(test_format("--theme=%s", temp_file("theme.yaml", text)));
}

TEST(built_in_themes_stay_readable_on_eight_colours)
{
    EmbeddedFiles files = embedded_list("themes");
    CHECK_INT(files.count, 4);
    FOR_EACH (file, files) {
        Theme theme;
        CHECK(theme_parse(&theme, file, &(Diag){0}));
        Theme reduced = theme_for_colours(&theme, 8);
        for (unsigned style = 0; style < STYLE_COUNT; style++) {
            test_context("%s, style %u", file->name, style);
            Look look = theme_look(&reduced, &(Cell){.style = (uint8_t)style});
            CHECK(look.foreground < 8 && look.background < 8);
            CHECK(look.foreground != look.background || look.foreground == COLOUR_DEFAULT);
        }
    }
}

TEST(no_color_means_no_colour_unless_a_theme_is_named)
{
    CHECK_CONTAINS(ansi("--keys=").out, ";48;5;234");
    setenv("NO_COLOR", "1", 1);
    CHECK_LACKS(ansi("--keys=").out, ";5;");
    CHECK_CONTAINS(ansi("--theme=light").out, ";48;5;231");
    CHECK_CONTAINS(ansi("--keys=:theme light<Enter>").out, ";48;5;231");
}

TEST(the_users_own_theme_comes_first)
{
    temp_file("config/regscope/themes/default.yaml",
              "\xef\xbb\xbfversion: 1\r\nbase: light\r\nstyles:\r\n  opcode: 'bold #ff0000'\r\n");
    setenv("XDG_CONFIG_HOME", temp_path("config"), 1);
    CHECK_CONTAINS(ansi("--keys=").out, "\033[0;1;38;5;196;48;5;231mV_MUL");
}

TEST(theme_errors_name_the_line)
{
    Run run = with_theme("version: 1\nstyles:\n  text: red\n  error: blod red\n");
    CHECK_STATUS(run, 2);
    CHECK_CONTAINS(run.err, "theme.yaml:4:10: error: 'blod' is not a colour");
    CHECK_CONTAINS(with_theme("version: 1\nstyles:\n  eror: red\n").err, "theme.yaml:3:3:");
    CHECK_CONTAINS(with_theme("version: 1\nstyles:\n  text: #ff0000\n").err, "quotes");
    CHECK_CONTAINS(with_theme("version: 1\nstyles:\n  text: 256\n").err, "not a colour");
    CHECK_CONTAINS(with_theme("version: 1\nbase: drak\n").err, "colour-blind, dark, light, mono");
    CHECK_STATUS(with_theme("version: 2\n"), 2);
    CHECK_CONTAINS(ansi("--theme=drak").err, "colour-blind, dark, light, mono");
}

TEST(no_key_is_bound_twice)
{
    for (const Binding *binding = bindings; binding < bindings + binding_count; binding++)
        for (const Key *key = binding->keys; key < binding->keys + 3 && *key; key++)
            CHECK(binding_for_key(*key) == binding);
}

/* If this fails, run `make man`. */
TEST(the_manuals_list_the_keys_of_the_table)
{
    Run man = REGSCOPE("keys", "--format=man");
    CHECK_CONTAINS(man.out, ".SS Stepping");
    CHECK_CONTAINS(read_file("man/regscope.1"), man.out);
    CHECK_CONTAINS(read_file("docs/keys.md"), REGSCOPE("keys", "--format=markdown").out);
}
