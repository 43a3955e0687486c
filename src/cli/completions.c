/* Shell completions, made from the command and option tables so that they cannot fall behind. */
#include "base/memory.h"
#include "cli/cli.h"

/* After `regscope learn [FOLDER]`, this leaves the lessons' names. Only plain ones get through,
 * since bash expands what it is given to offer. */
#define LESSON_NAMES "2>/dev/null | awk '/^ *[0-9]+  [[:alnum:]_.-]+ / { print $2 }'"

/* Appends the values that an option takes, with spaces between; nothing if they are not a list. */
static void add_values(Text *out, const Command *command, OptionId id)
{
    if (id == OPTION_FORMAT)
        list_formats(out, command->formats, " ");
    const char *(*name)(size_t) = id == OPTION_MCPU       ? subtarget_cpu_name
                                  : id == OPTION_PROLOGUE ? prologue_builtin_name
                                                          : NULL;
    for (size_t i = 0; name && name(i); i++)
        text_format(out, "%s%s", i ? " " : "", name(i));
}

static bool takes_list(OptionId id)
{
    return id == OPTION_FORMAT || id == OPTION_MCPU || id == OPTION_PROLOGUE;
}

static bool takes_file(OptionId id)
{
    return id == OPTION_PROLOGUE || id == OPTION_LLC || id == OPTION_OUTPUT || id == OPTION_INPUT ||
           id == OPTION_THEME;
}

static void add_command_names(Text *out)
{
    for (const Command *const *command = commands; *command; command++)
        text_format(out, "%s%s", command == commands ? "" : " ", (*command)->name);
}

/* For the inside of double quotes, where all three shells agree on these characters. */
static void add_description(Text *out, const char *description)
{
    for (const char *at = description; *at; at++)
        text_format(out, "%s%c", strchr("\"$\\", *at) ? "\\" : "", *at);
}

/* ---- bash ---- */

static void add_bash_case(Text *out, const Command *command)
{
    text_format(out, "    %s)\n        formats='", command->name);
    add_values(out, command, OPTION_FORMAT);
    text_add(out, "'\n        options='");
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (command_takes(command, id))
            text_format(out, "%s%s%s", id ? " " : "", option_dashes(id), option_table[id].name);
    text_add(out, "' ;;\n");
}

static void write_bash(Text *out)
{
    text_add(out, "_regscope() {\n"
                  "    local word=$2 option=$3 command formats options words each commands='");
    add_command_names(out);
    text_add(out, "'\n"
                  "    for each in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n"
                  "        [[ -z $command && \" $commands \" == *\" $each \"* ]] && command=$each\n"
                  "    done\n"
                  "    case ${command:-" DEFAULT_COMMAND "} in\n");
    for (const Command *const *command = commands; *command; command++)
        add_bash_case(out, *command);
    text_add(out, "    esac\n"
                  "    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD-2]}\n"
                  "    case $option in\n"
                  "    -*format) words=$formats ;;\n"
                  "    -*mcpu) words='");
    add_values(out, NULL, OPTION_MCPU);
    text_add(out, "' ;;\n    -*prologue) words='");
    add_values(out, NULL, OPTION_PROLOGUE);
    text_add(out, "' ;;\n"
                  "    *)  if [[ $word == -* ]]; then\n"
                  "            words=$options\n"
                  "        elif [[ $command == learn && $option != learn && -d "
                  "${option/#\\~/$HOME} ]]; then\n"
                  "            words=$(regscope learn \"${option/#\\~/$HOME}\" " LESSON_NAMES ")\n"
                  "        elif [[ $command == learn && $option != -* ]]; then\n"
                  "            words=$(regscope learn " LESSON_NAMES ")\n"
                  "            compopt -o filenames -o plusdirs 2>/dev/null\n"
                  "            mapfile -t COMPREPLY < <(compgen -f -X '!*.md' -- \"$word\"; "
                  "compgen -W \"$words\" -- \"$word\")\n"
                  "            return\n"
                  "        elif [[ -z $command ]]; then\n"
                  "            compopt -o filenames 2>/dev/null\n"
                  "            mapfile -t COMPREPLY < <(compgen -f -W \"$commands\" -- \"$word\")\n"
                  "            return\n"
                  "        fi ;;\n"
                  "    esac\n"
                  "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
                  "}\n"
                  "complete -o default -F _regscope regscope\n");
}

/* ---- zsh ---- */

static void add_zsh_option(Text *out, const Command *command, OptionId id)
{
    const OptionInfo *option = &option_table[id];
    text_format(out, "        \"%s%s%s%s[", id == OPTION_PROLOGUE ? "*" : "", option_dashes(id),
                option->name, option->value ? "=" : "");
    add_description(out, option->help);
    text_add(out, "]");
    if (option->value)
        text_format(out, ":%s:", option->value);
    if (takes_list(id)) {
        text_add(out, "{compadd ");
        add_values(out, command, id);
        text_add(out, takes_file(id) ? " || _files}" : "}");
    } else if (option->value) {
        text_add(out, takes_file(id) ? "_files" : " ");
    }
    text_add(out, "\"\n");
}

static void write_zsh(Text *out)
{
    text_add(out, "#compdef regscope\n\nlocal -a names=(");
    add_command_names(out);
    text_add(out, ")\nlocal -a options_here=(\n");
    for (OptionId id = 0; option_is_common(id); id++)
        add_zsh_option(out, NULL, id);
    text_add(out, ")\ncase ${${words:*names}[1]:-" DEFAULT_COMMAND "} in\n");
    for (const Command *const *command = commands; *command; command++) {
        text_format(out, "    %s) options_here+=(\n", (*command)->name);
        for (OptionId id = 0; id < OPTION_COUNT; id++)
            if (!option_is_common(id) && command_takes(*command, id))
                add_zsh_option(out, *command, id);
        text_add(out, "    ) ;;\n");
    }
    text_add(out, "esac\n"
                  "local operand=_files\n"
                  "if [[ ${${words:*names}[1]} == learn ]]; then\n"
                  "    local -a folder=(${^${${(Q)words[CURRENT-1]:#learn}/#\\~/$HOME}}(N-/))\n"
                  "    local -a lessons=($(regscope learn $folder " LESSON_NAMES "))\n"
                  "    operand='{compadd -a lessons; (($#folder)) || _files -g \"*.md\"}'\n"
                  "fi\n"
                  "_arguments $options_here '1:command or file:{compadd -a names; _files}' "
                  "\"*:file:$operand\"\n");
}

/* ---- fish ---- */

static void add_fish_option(Text *out, const Command *command, OptionId id)
{
    const OptionInfo *option = &option_table[id];
    text_add(out, "complete -c regscope");
    if (command && strcmp(command->name, DEFAULT_COMMAND) == 0)
        text_format(out, " -n \"not __fish_seen_subcommand_from (string match -v %s $names)\"",
                    command->name);
    else if (command)
        text_format(out, " -n '__fish_seen_subcommand_from %s'", command->name);
    text_format(out, " -%c %s", option->name[1] ? 'l' : 's', option->name);
    if (option->value)
        text_add(out, takes_file(id) ? " -r" : " -x");
    if (takes_list(id)) {
        text_add(out, " -a '");
        add_values(out, command, id);
        text_add(out, "'");
    }
    text_add(out, " -d \"");
    add_description(out, option->help);
    text_add(out, "\"\n");
}

static void write_fish(Text *out)
{
    text_add(out, "set -l names ");
    add_command_names(out);
    text_add(
        out,
        "\nfunction __regscope_lessons\n"
        "    set -l folder (commandline -opc)[-1]\n"
        "    test $folder != learn -a -d $folder; or set folder\n"
        "    regscope learn $folder " LESSON_NAMES "\n"
        "end\n"
        "complete -c regscope -n '__fish_seen_subcommand_from learn' -a '(__regscope_lessons)'\n");
    for (OptionId id = 0; option_is_common(id); id++)
        add_fish_option(out, NULL, id);
    for (const Command *const *command = commands; *command; command++) {
        text_format(out, "complete -c regscope -n __fish_use_subcommand -a %s -d \"",
                    (*command)->name);
        add_description(out, (*command)->summary);
        text_add(out, "\"\n");
        for (OptionId id = 0; id < OPTION_COUNT; id++)
            if (!option_is_common(id) && command_takes(*command, id))
                add_fish_option(out, *command, id);
    }
}

static const struct {
    const char *name;
    void (*write)(Text *out);
} shells[] = {{"bash", write_bash}, {"zsh", write_zsh}, {"fish", write_fish}};

static Status run(const Options *options)
{
    const char *name = options->operands.items[0];
    Text text = {0};
    for (size_t i = 0; i < COUNT_OF(shells); i++) {
        if (strcmp(name, shells[i].name) == 0) {
            shells[i].write(&text);
            output_text(&text);
            text_free(&text);
            return STATUS_DONE;
        }
    }
    for (size_t i = 0; i < COUNT_OF(shells); i++)
        add_choice(&text, shells[i].name);
    report_choices(&text, "there are no completions for '%s'", name);
    return STATUS_BAD;
}

const Command completions_command = {
    .name = "completions",
    .operands = "SHELL",
    .summary = "Print the completions for bash, zsh or fish",
    .details = "`make install` puts them where each shell looks.\n",
    .example = "regscope completions bash > regscope.bash",
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
