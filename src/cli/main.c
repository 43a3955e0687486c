#include "base/memory.h"
#include "cli/help.h"
#include "views/screen/tty.h"

#include <jansson.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* Allocates nothing, and skips the exit handlers because other threads may still run. */
static void out_of_memory(void)
{
    tty_close();
    fputs("regscope: error: out of memory\n", stderr);
    _exit(STATUS_BAD);
}

static void *allocate_for_json(size_t size)
{
    return memory_resize(NULL, size, 1);
}

static Status run(const Options *options)
{
    if (!options->given[OPTION_HELP] && !options->given[OPTION_VERSION])
        return options->command->run(options);
    Text text = {0};
    if (options->given[OPTION_HELP])
        write_help(&text, options->command);
    else
        text_add(&text, "regscope " REGSCOPE_VERSION "\n");
    output_text(&text);
    text_free(&text);
    return STATUS_DONE;
}

int main(int argc, char **argv)
{
    memory_on_exhaustion(out_of_memory);
    json_set_alloc_funcs(allocate_for_json, free);
    /* The write then fails with a reason that can be shown. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    Options options;
    Status status = options_parse(&options, argc, argv) ? run(&options) : STATUS_BAD;
    options_free(&options);
    output_flush();
    return (int)status;
}
