/* From the command line to a survey, and its progress on a terminal. */
#include "base/parallel.h"
#include "cli/cli.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum {
    QUIET_MILLISECONDS = 300 /* before the first line, and between two */
};

static int64_t milliseconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

/* The line is rubbed out before anything else is written. */
static bool show_progress(void *context, const char *status)
{
    static int64_t next_time;
    static bool is_shown;
    (void)context;
    next_time = next_time ? next_time : milliseconds() + QUIET_MILLISECONDS;
    struct winsize size;
    if ((*status ? milliseconds() < next_time : !is_shown) ||
        ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0)
        return true;
    output_flush();
    fprintf(stderr, "\r\033[K%.*s", size.ws_col - 1, status);
    is_shown = *status != '\0';
    next_time = is_shown ? milliseconds() + QUIET_MILLISECONDS : next_time;
    return true;
}

Survey survey_from_options(const Options *options)
{
    return (Survey){.compile = {options->compile, options->compile},
                    .wanted = {wanted_by_options(options), wanted_by_options(options)},
                    .run = options->run,
                    .function = options->given[OPTION_FUNCTION],
                    .threads = options->jobs ? options->jobs : parallel_core_count(),
                    .progress = {show_progress, NULL}};
}

/* Among several files or ways, the one function that --function names need not be in each. */
bool report_missing_function(const Options *options, const Survey *survey, const Subject *subject)
{
    bool is_alone = survey->inputs.count == 1 && (!subject->run || survey->run);
    if (!is_alone || subject->trials.count || !subject_is_built(survey, subject))
        return true;
    select_functions(options, subject->builds[0]);
    return false;
}

void report_nothing_done(const Options *options, const char *deed)
{
    if (options->given[OPTION_FUNCTION])
        report_error("none of the files has a function '%s'", options->given[OPTION_FUNCTION]);
    else
        report_error("every file was left out, so nothing was %s", deed);
}
