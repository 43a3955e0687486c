#include "base/memory.h"
#include "cli/help.h"
#include "views/screen/tty.h"

#include <jansson.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <tree_sitter/api.h>
#include <unistd.h>

static void name_limit(int resource, char flag)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        fprintf(stderr, "; the limit is %ju MiB (ulimit -%c)", (uintmax_t)limit.rlim_cur >> 20,
                flag);
}

/* Skips the exit handlers because other threads may still run. */
static void out_of_memory(void)
{
    tty_close();
    fputs("regscope: error: out of memory", stderr);
    name_limit(RLIMIT_AS, 'v');
    name_limit(RLIMIT_DATA, 'd');
    fputs("\n", stderr);
    _exit(STATUS_BAD);
}

static void *resize_block(void *block, size_t size)
{
    return memory_resize(block, size, 1);
}

static void *new_block(size_t size)
{
    return resize_block(NULL, size);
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
    json_set_alloc_funcs(new_block, free);
    ts_set_allocator(new_block, memory_zeroed, resize_block, free);
    /* The write then fails with a reason that can be shown. */
    signal(SIGXFSZ, SIG_IGN);

    Options options;
    Status status = options_parse(&options, argc, argv) ? run(&options) : STATUS_BAD;
    options_free(&options);
    output_flush();
    return (int)status;
}
