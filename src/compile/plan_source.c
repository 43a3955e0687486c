/* Commands for a source file: one made up for it, or its own from a compilation database. */
#include "compile/planning.h"
#include "compile/process.h"
#include "mir/read/input.h"
#include "mir/read/target.h"

#include <errno.h>
#include <jansson.h>
#include <sys/stat.h>
#include <unistd.h>

static bool has_suffix(const char *path, const char *suffix)
{
    const char *own = strrchr(base_name(path), '.');
    return own && strcmp(own, suffix) == 0;
}

bool is_source_path(const char *path)
{
    return has_suffix(path, ".hip") || has_suffix(path, ".cl");
}

/* The driver has flags of its own for the two features that change more than the back end. */
static void add_features(Arena *arena, Words *command, const char *list)
{
    for (const char *at = list; at && *(at += strspn(at, ",")); at += strcspn(at, ",")) {
        const char *feature = arena_string(arena, at, strcspn(at, ","));
        if (strcmp(feature + 1, "wavefrontsize64") == 0 || strcmp(feature + 1, "cumode") == 0) {
            vec_push_in(arena, *command,
                        arena_format(arena, "-m%s%s", *feature == '-' ? "no-" : "", feature + 1));
        } else {
            words_split(arena, "-Xclang -target-feature -Xclang", command);
            vec_push_in(arena, *command, feature);
        }
    }
}

static Words source_command(Arena *arena, const char *clang, const char *path,
                            const CompileOptions *options)
{
    const char *cpu = options->load.cpu ? options->load.cpu : DEFAULT_CPU;
    Words command = {0};
    vec_push_in(arena, command, clang);
    if (has_suffix(path, ".hip")) {
        words_split(arena, "-x hip --cuda-device-only", &command);
        vec_push_in(arena, command, arena_format(arena, "--offload-arch=%s", cpu));
    } else {
        words_split(arena, "-x cl -cl-std=CL2.0 -target", &command);
        vec_push_in(arena, command, options->load.triple ? options->load.triple : DEFAULT_TRIPLE);
        vec_push_in(arena, command, arena_format(arena, "-mcpu=%s", cpu));
    }
    add_features(arena, &command, options->load.features);
    vec_push_in(arena, command, arena_format(arena, "-O%s", options->level ? options->level : "3"));
    vec_push_in(arena, command, "-c");
    vec_push_in(arena, command, path[0] == '-' ? arena_format(arena, "./%s", path) : path);
    return command;
}

/* The driver says which part of ROCm it lacks by naming the flag that does without. */
static bool add_missing_flags(Arena *arena, Words *command, const Diag *said, Diag *diag)
{
    uint32_t count = command->count;
    const Diagnostic *last = said->list.count ? &vec_last(said->list) : &(Diagnostic){0};
    const char *complaint = last->quotation ? last->quotation : last->message;
    if (complaint && strstr(complaint, "-nogpulib")) {
        vec_push_in(arena, *command, "-nogpulib");
        diag_report(diag, SEVERITY_NOTE, (Location){0},
                    "ROCm's device libraries were not found, so any calls to them stay calls");
    }
    if (complaint && strstr(complaint, "-nogpuinc"))
        vec_push_in(arena, *command, "-nogpuinc");
    return command->count > count;
}

bool plan_source(Arena *arena, const char *path, const CompileOptions *options, Plans *plans,
                 Diag *diag)
{
    Location where = {.source = &(Source){.name = path}};
    const char *clang = options->clang
                            ? options->clang
                            : first_on_path((const char *const[]){"clang-22", "clang", NULL});
    if (access(path, R_OK) != 0)
        diag_report(diag, SEVERITY_ERROR, where, "cannot read the file: %s", strerror(errno));
    else if (options->llc)
        diag_report(diag, SEVERITY_ERROR, where,
                    "source is compiled by clang, so --llc does not apply; use --clang=PATH");
    else if (!clang)
        diag_report(diag, SEVERITY_ERROR, where,
                    "source needs clang, and neither clang-22 nor clang is on PATH; "
                    "name one with --clang=PATH");
    if (access(path, R_OK) != 0 || options->llc || !clang)
        return false;
    if (!options->load.cpu)
        diag_report(diag, SEVERITY_NOTE, where,
                    "compiling for %s; --mcpu chooses another processor", DEFAULT_CPU);
    CompileOptions rest = *options;
    rest.load.cpu = NULL;
    Words command = source_command(arena, clang, path, options);
    Diag said = {0};
    bool good = plan_driver_command(arena, command, NULL, &rest, plans, &said);
    if (!good && add_missing_flags(arena, &command, &said, diag))
        good = plan_driver_command(arena, command, NULL, &rest, plans, diag);
    else
        FOR_EACH (note, said.list)
            diag_add(diag, note);
    diag_free(&said);
    return good;
}

/* ---- compile_commands.json ---- */

static const char *string_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static bool is_entry_for(Arena *arena, const json_t *entry, const struct stat *wanted)
{
    const char *file = string_at(entry, "file");
    const char *directory = string_at(entry, "directory");
    if (file && directory && file[0] != '/')
        file = arena_format(arena, "%s/%s", directory, file);
    struct stat status;
    return file && stat(file, &status) == 0 && status.st_dev == wanted->st_dev &&
           status.st_ino == wanted->st_ino;
}

/* Empty if the entry is malformed. */
static Words entry_command(Arena *arena, const json_t *entry)
{
    Words command = {0};
    const json_t *arguments = json_object_get(entry, "arguments");
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *word = json_string_value(json_array_get(arguments, i));
        if (!word)
            return (Words){0};
        vec_push_in(arena, command, arena_text(arena, word));
    }
    const char *line = string_at(entry, "command");
    return command.count || (line && words_split(arena, line, &command)) ? command : (Words){0};
}

static json_t *load_database(const char *name, Diag *diag)
{
    Text bytes = {0};
    json_t *entries = NULL;
    json_error_t error;
    if (input_read(name, name, &bytes, diag)) {
        text_replace(&bytes, "\xEF\xBB\xBF", "");
        entries = json_loadb(text_string(&bytes), bytes.count, 0, &error);
        if (!entries)
            diag_report(diag, SEVERITY_ERROR,
                        (Location){&(Source){.name = name}, (uint32_t)error.line, 0},
                        "this is not valid JSON: %s", error.text);
    }
    text_free(&bytes);
    return entries;
}

/* A file that is built in several ways has several entries, and each gives its plans. */
bool plan_from_database(Arena *arena, const char *path, const CompileOptions *options, Plans *plans,
                        Diag *diag)
{
    const char *name = has_suffix(options->database, ".json")
                           ? options->database
                           : arena_format(arena, "%s/compile_commands.json", options->database);
    struct stat wanted;
    if (stat(path, &wanted) != 0) {
        diag_report(diag, SEVERITY_ERROR, (Location){.source = &(Source){.name = path}},
                    "cannot read the file: %s", strerror(errno));
        return false;
    }
    json_t *entries = load_database(name, diag);
    bool good = entries != NULL;
    for (size_t i = 0; good && i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        Words command =
            is_entry_for(arena, entry, &wanted) ? entry_command(arena, entry) : (Words){0};
        Plans own = {0};
        good = !command.count ||
               plan_command(arena, command, arena_text(arena, string_at(entry, "directory")),
                            options, &own, diag);
        FOR_EACH (plan, own) {
            plan->name = path;
            vec_push_in(arena, *plans, *plan);
        }
    }
    if (good && !plans->count)
        diag_report(diag, SEVERITY_ERROR, (Location){.source = &(Source){.name = name}},
                    "there is no command for %s", path);
    json_decref(entries);
    return good && plans->count;
}
