/* The YAML at the top of a lesson. */
#include "base/embedded.h"
#include "base/yaml_file.h"
#include "exec/prologue.h"
#include "lesson/parts.h"

#include <ctype.h>
#include <errno.h>
#include <sys/stat.h>

enum {
    FORMAT_VERSION = 1,
    MOST_REGISTERS = 1024
};

static const char *const keys[SETTING_COUNT + 1] = {
    [SETTING_VERSION] = "version", [SETTING_EXAMPLE] = "example",   [SETTING_FUNCTION] = "function",
    [SETTING_MCPU] = "mcpu",       [SETTING_SGPRS] = "sgprs",       [SETTING_VGPRS] = "vgprs",
    [SETTING_AGPRS] = "agprs",     [SETTING_PROLOGUE] = "prologue", [SETTING_STEP] = "step",
    [SETTING_VIEW] = "view",
};

typedef struct {
    Lesson *lesson;
    YamlFile file;
    const yaml_node_t *values[SETTING_COUNT];
} Settings;

/* NULL if it is not given, or after an error. */
static const char *read_word(Settings *settings, Setting setting)
{
    const yaml_node_t *node = settings->values[setting];
    const char *word = node ? yaml_file_string(&settings->file, node) : NULL;
    if (word && !*word)
        yaml_file_error(&settings->file, node, "`%s` needs a value", keys[setting]);
    return word && *word ? arena_text(&settings->lesson->arena, word) : NULL;
}

static bool read_number(Settings *settings, Setting setting, unsigned most, unsigned *number)
{
    const char *word = read_word(settings, setting);
    if (!word)
        return false;
    char *end = NULL;
    unsigned long value = strtoul(word, &end, 10);
    if (!isdigit((unsigned char)*word) || *end || value > most) {
        yaml_file_error(&settings->file, settings->values[setting],
                        "`%s` takes a number from 0 to %u, not '%.80s'", keys[setting], most, word);
        return false;
    }
    *number = (unsigned)value;
    return true;
}

/* A pipe or a device could keep its reader waiting for ever. */
static const char *file_problem(const Lesson *lesson, const char *path)
{
    struct stat status;
    if (lesson->is_builtin)
        return embedded_find(path) ? NULL : strerror(ENOENT);
    if (stat(path, &status) != 0)
        return strerror(errno);
    return S_ISREG(status.st_mode) ? NULL : "it is not a plain file";
}

/* The result always has a folder, so that no program can take it for a flag. */
static const char *find_file(Settings *settings, Setting setting, const char *name)
{
    Lesson *lesson = settings->lesson;
    const char *own = lesson->source.name;
    const char *slash = strrchr(own, '/');
    const char *path = slash
                           ? arena_format(&lesson->arena, "%.*s/%s", (int)(slash - own), own, name)
                           : arena_format(&lesson->arena, "./%s", name);
    const char *problem = file_problem(lesson, path);
    if (name[0] == '/')
        problem = "give its path from the lesson's folder, so that both can be moved";
    else if (strrchr(path, '/')[1] == '@' || path[0] == '@')
        problem = "clang would take a name that starts with @ for a list of flags";
    if (problem)
        yaml_file_error(&settings->file, settings->values[setting], "cannot use %.200s: %s",
                        name[0] == '/' ? name : path, problem);
    return problem ? NULL : path;
}

static void read_example(Settings *settings)
{
    const char *name = read_word(settings, SETTING_EXAMPLE);
    if (name)
        settings->lesson->example = find_file(settings, SETTING_EXAMPLE, name);
    else if (!settings->values[SETTING_EXAMPLE])
        yaml_file_error(&settings->file, settings->file.root,
                        "the lesson needs a line such as `example: kernel.cl`");
}

static void read_cpu(Settings *settings)
{
    if (!settings->values[SETTING_MCPU])
        return;
    VEC(const char *) names = {0};
    do
        vec_push(names, subtarget_cpu_name(names.count));
    while (vec_last(names));
    int chosen =
        yaml_file_choice(&settings->file, settings->values[SETTING_MCPU], "processor", names.items);
    settings->lesson->cpu = chosen < 0 ? NULL : names.items[chosen];
    vec_free(names);
}

static void read_budget(Settings *settings)
{
    static const Setting of_bank[BANK_COUNT] = {
        [BANK_SGPR] = SETTING_SGPRS, [BANK_VGPR] = SETTING_VGPRS, [BANK_AGPR] = SETTING_AGPRS};
    BudgetRequest *budget = &settings->lesson->budget;
    for (Bank bank = 0; bank < BANK_COUNT; bank++)
        budget->given[bank] =
            read_number(settings, of_bank[bank], MOST_REGISTERS, &budget->registers[bank]);
}

static void read_prologue(Settings *settings)
{
    Lesson *lesson = settings->lesson;
    const char *name = read_word(settings, SETTING_PROLOGUE);
    if (name && strpbrk(name, "./")) {
        lesson->prologue = find_file(settings, SETTING_PROLOGUE, name);
    } else if (name) {
        Diag said = {0};
        if (prologue_rule_load(&lesson->arena, name, &said))
            lesson->prologue = name;
        else
            yaml_file_error(&settings->file, settings->values[SETTING_PROLOGUE], "%s",
                            vec_last(said.list).message);
        diag_free(&said);
    }
}

static void read_view(Settings *settings)
{
    static const char *const views[] = {"mir", "beginner", NULL};
    const yaml_node_t *node = settings->values[SETTING_VIEW];
    settings->lesson->for_beginners =
        node && yaml_file_choice(&settings->file, node, "view", views) == 1;
}

void lesson_read_settings(Lesson *lesson, size_t size, Diag *diag)
{
    Settings settings = {.lesson = lesson};
    Source *yaml = ARENA_NEW(&lesson->arena, Source);
    *yaml = (Source){lesson->source.name, lesson->source.text, size};
    if (!yaml_file_open(&settings.file, yaml, "a lesson", FORMAT_VERSION, diag))
        return;
    yaml_file_fields(&settings.file, settings.file.root, keys, settings.values);
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (settings.values[setting])
            lesson->places[setting] = yaml_file_location(&settings.file, settings.values[setting]);
    read_example(&settings);
    lesson->function = read_word(&settings, SETTING_FUNCTION);
    read_cpu(&settings);
    read_budget(&settings);
    read_prologue(&settings);
    read_view(&settings);
    read_number(&settings, SETTING_STEP, INT32_MAX, &lesson->step);
    yaml_file_close(&settings.file);
}
