#include "lit/shell.h"

#include "lit/names.h"

/* Parentheses are not among them: lit's own shell has no groups, and pass pipelines use them. */
static const char operators[] = "|&;<>";

static bool at_redirection(const char *at)
{
    at += strspn(at, "0123456789");
    return *at == '<' || *at == '>' || name_starts(at, "&>");
}

/* False on an unclosed quote. */
static bool take_redirection(Arena *arena, const char **at, ShellCommand *command)
{
    size_t digits = strspn(*at, "0123456789");
    bool standard = !digits || (digits == 1 && **at < '2');
    const char *sign = *at + digits + ((*at)[digits] == '&');
    size_t length = strspn(sign, "<>");
    bool duplicates = sign[length] == '&';
    *at = words_skip_blanks(sign + length + duplicates);
    const char *file = words_take(arena, at, operators);
    if (!file || !standard || duplicates)
        return file != NULL;
    if (*sign == '<') {
        command->input = file;
    } else {
        command->output = file;
        command->appends = length > 1;
    }
    return true;
}

/* `not` and `env`, with their own arguments, come before the program. */
static void add_word(Arena *arena, ShellCommand *command, const char *word)
{
    if (*command->program)
        vec_push_in(arena, command->arguments, word);
    else if (name_is(word, "not"))
        command->negated = !command->negated;
    else if (name_is(word, "env") || strchr(word, '='))
        command->sets_environment = true;
    else if (*word != '-')
        command->program = strrchr(word, '/') ? strrchr(word, '/') + 1 : word;
}

/* Stops at the operator that ends the command. False on an unclosed quote. */
static bool take_command(Arena *arena, const char **at, ShellCommand *command)
{
    for (;;) {
        *at = words_skip_blanks(*at);
        if (at_redirection(*at)) {
            if (!take_redirection(arena, at, command))
                return false;
            continue;
        }
        if (!**at || strchr(operators, **at))
            return true;
        const char *word = words_take(arena, at, operators);
        if (!word)
            return false;
        add_word(arena, command, word);
    }
}

const char *shell_parse(Arena *arena, const char *text, ShellCommands *out)
{
    for (bool piped = false; *text; text = words_skip_blanks(text + strspn(text, "|&;"))) {
        if (out->count == LIT_MOST_COMMANDS)
            return arena_format(arena, "it has more than %d commands", LIT_MOST_COMMANDS);
        ShellCommand command = {.program = "", .piped = piped};
        if (!take_command(arena, &text, &command))
            return "it has an unclosed quote";
        vec_push_in(arena, *out, command);
        piped = text[0] == '|' && text[1] != '|';
    }
    return NULL;
}
