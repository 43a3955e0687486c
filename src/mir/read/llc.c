#include "mir/read/llc.h"

#include "base/memory.h"
#include "mir/read/limits.h"
#include "mir/read/syntax.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    STREAMS = 3, /* llc's standard input, output and error, in that order */
    READ_BYTES = 1 << 16,
    EXIT_POLL_MILLISECONDS = 1,
};

typedef VEC(const char *) Arguments;

typedef struct {
    const char *program;
    pid_t pid;
    struct pollfd streams[STREAMS]; /* our ends; -1 once closed */
    const char *input, *input_end;
    Text *output;
    Text errors;
    long seconds;
    time_t deadline;
} Child;

static time_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec;
}

static long time_limit(void)
{
    const char *setting = getenv("REGSCOPE_LLC_TIMEOUT");
    long seconds = setting ? strtol(setting, NULL, 10) : 0;
    return seconds > 0 ? MIN(seconds, INT32_MAX) : LIMIT_LLC_SECONDS;
}

static void close_stream(struct pollfd *stream)
{
    if (stream->fd >= 0)
        close(stream->fd);
    stream->fd = -1;
}

/* Returns an errno value. The input is a socket, so that a write to a dead llc raises no signal. */
static int start(Child *child, const LoadOptions *options, Arguments *arguments)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int theirs[STREAMS] = {-1, -1, -1};
    int problem = 0;
    for (int i = 0; i < STREAMS; i++) {
        int ends[2] = {-1, -1};
        if (i ? pipe2(ends, O_CLOEXEC) : socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
            problem = errno;
        child->streams[i] = (struct pollfd){.fd = ends[0], .events = i ? POLLIN : POLLOUT};
        theirs[i] = ends[1];
        posix_spawn_file_actions_adddup2(&actions, theirs[i], i);
    }
    const char *const usual[] = {"llc-22", "llc", NULL};
    const char *const named[] = {options->llc, NULL};
    const char *const *programs = options->llc ? named : usual;
    for (bool go = !problem; go && *programs; go = problem == ENOENT) {
        child->program = arguments->items[0] = *programs++;
        problem = posix_spawnp(&child->pid, child->program, &actions, NULL,
                               (char *const *)arguments->items, environ);
    }
    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i < STREAMS; i++)
        close_stream(&(struct pollfd){.fd = theirs[i]});
    return problem;
}

static void feed(Child *child)
{
    ssize_t sent = send(child->streams[0].fd, child->input,
                        (size_t)(child->input_end - child->input), MSG_NOSIGNAL | MSG_DONTWAIT);
    child->input += MAX(sent, 0);
    if (child->input == child->input_end || (sent < 0 && errno != EAGAIN && errno != EINTR))
        close_stream(&child->streams[0]);
}

static void drain(struct pollfd *stream, Text *text)
{
    char bytes[READ_BYTES];
    ssize_t length = read(stream->fd, bytes, sizeof bytes);
    if (length > 0)
        text_add_bytes(text, bytes, (size_t)length);
    else if (length == 0 || errno != EINTR)
        close_stream(stream);
}

static bool says_too_much(const Child *child)
{
    return (size_t)child->output->count + child->errors.count > LIMIT_FILE_BYTES;
}

/* False if it had to be killed. */
static bool wait_for(Child *child, int *status)
{
    struct pollfd *streams = child->streams;
    while (now() <= child->deadline && !says_too_much(child)) {
        bool silent = streams[1].fd < 0 && streams[2].fd < 0;
        if (silent && waitpid(child->pid, status, WNOHANG) != 0)
            return true;
        if (poll(streams, STREAMS, silent ? EXIT_POLL_MILLISECONDS : 1000) <= 0)
            continue;
        if (streams[0].revents)
            feed(child);
        if (streams[1].revents)
            drain(&streams[1], child->output);
        if (streams[2].revents)
            drain(&streams[2], &child->errors);
    }
    kill(child->pid, SIGKILL);
    waitpid(child->pid, status, 0);
    return false;
}

/* The line of llc's messages that says most: the first error, or else the first. */
static Lines main_complaint(const Text *errors)
{
    Lines rest = {text_string(errors), text_string(errors) + errors->count, 1};
    Lines first = {rest.start, rest.start, 1};
    for (Lines line; lines_take(&rest, &line);) {
        if (lines_find(line, "error") || lines_find(line, "ERROR") || lines_find(line, "Assertion"))
            return line;
        if (first.start == first.end)
            first = line;
    }
    return first;
}

/* llc's `<stdin>:3:7: error: text` is about the user's file. */
static void relocate(Lines *complaint, Location *where)
{
    const char *position = lines_find(*complaint, "<stdin>:");
    if (!position || !isdigit((unsigned char)position[strlen("<stdin>:")]))
        return;
    char *rest = NULL;
    where->line = (uint32_t)strtoul(position + strlen("<stdin>:"), &rest, 10);
    where->column = *rest == ':' ? (uint32_t)strtoul(rest + 1, &rest, 10) : 0;
    complaint->start = MIN(rest + strspn(rest, ": "), complaint->end);
    if (line_starts(*complaint, "error: "))
        complaint->start += strlen("error: ");
}

static void report_failure(const Child *child, int status, Location where, Diag *diag)
{
    Lines complaint = main_complaint(&child->errors);
    relocate(&complaint, &where);
    int length = (int)MIN(complaint.end - complaint.start, 500);
    const char *colon = length ? ": " : "";
    if (WIFSIGNALED(status))
        diag_report(diag, SEVERITY_ERROR, where, "%s crashed (%s)%s%.*s", child->program,
                    strsignal(WTERMSIG(status)), colon, length, complaint.start);
    else
        diag_report(diag, SEVERITY_ERROR, where, "%s failed with status %d%s%.*s", child->program,
                    WEXITSTATUS(status), colon, length, complaint.start);
}

static bool supervise(Child *child, Location where, Diag *diag)
{
    int status = 0;
    if (wait_for(child, &status)) {
        if (status)
            report_failure(child, status, where, diag);
        return !status;
    }
    if (says_too_much(child))
        diag_report(diag, SEVERITY_ERROR, where, "%s wrote more than %d MiB and was stopped",
                    child->program, LIMIT_FILE_MEGABYTES);
    else
        diag_report(
            diag, SEVERITY_ERROR, where,
            "%s did not finish in %ld s and was stopped; REGSCOPE_LLC_TIMEOUT sets the limit",
            child->program, child->seconds);
    return false;
}

/* `arguments` has a free place for the program at its start, and ends in NULL. */
static bool run(const LoadOptions *options, const Source *input, Arguments *arguments, Text *output,
                Diag *diag)
{
    Child child = {.program = "llc", .output = output, .seconds = time_limit()};
    child.input = input ? input->text : "";
    child.input_end = child.input + (input ? input->size : 0);
    child.deadline = now() + child.seconds;
    Location where = {.source = input};
    int problem = start(&child, options, arguments);
    if (problem == ENOENT && !options->llc)
        diag_report(diag, SEVERITY_ERROR, where,
                    "LLVM IR needs llc, and neither llc-22 nor llc is on PATH; "
                    "name one with --llc=PATH");
    else if (problem)
        diag_report(diag, SEVERITY_ERROR, where, "cannot run '%s': %s; name an llc with --llc=PATH",
                    child.program, strerror(problem));
    bool good = !problem && supervise(&child, where, diag);
    for (int i = 0; i < STREAMS; i++)
        close_stream(&child.streams[i]);
    text_free(&child.errors);
    return good;
}

static void add_option(Arena *arena, Arguments *arguments, const char *name, const char *value)
{
    if (value)
        vec_push_in(arena, *arguments, arena_format(arena, "-%s=%s", name, value));
}

bool llc_compile(const LoadOptions *options, const Source *input, const char *const *arguments,
                 Text *output, Diag *diag)
{
    Arena arena = {0};
    Arguments all = {0};
    vec_push_in(&arena, all, NULL);
    add_option(&arena, &all, "mtriple", options->triple);
    add_option(&arena, &all, "mcpu", options->cpu);
    add_option(&arena, &all, "mattr", options->features);
    add_option(&arena, &all, "O", options->level);
    if (options->budget.stress)
        add_option(&arena, &all, "stress-regalloc",
                   arena_format(&arena, "%u", options->budget.stress));
    add_option(&arena, &all, "o", "-");
    for (; *arguments; arguments++)
        vec_push_in(&arena, all, *arguments);
    vec_push_in(&arena, all, NULL);
    bool good = run(options, input, &all, output, diag);
    arena_free(&arena);
    return good;
}

unsigned llc_version(const LoadOptions *options, Diag *diag)
{
    const char *words[] = {NULL, "--version", NULL};
    Text output = {0};
    unsigned version = 0;
    if (run(options, NULL, &(Arguments){.items = words}, &output, diag)) {
        const char *found = strstr(text_string(&output), "LLVM version ");
        version = found ? (unsigned)strtoul(found + strlen("LLVM version "), NULL, 10) : 0;
        if (!version)
            diag_report(diag, SEVERITY_ERROR, (Location){0}, "'%s --version' names no LLVM version",
                        words[0]);
    }
    text_free(&output);
    return version;
}
