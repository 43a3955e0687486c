#include "compile/process.h"

#include "base/memory.h"
#include "compile/workspace.h"
#include "mir/read/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* LLVM writes a dump a few bytes at a time. Waking for each write would slow it severalfold, so the
 * pipes are large and are emptied at intervals. */
enum {
    PIPE_BYTES = 1 << 20,
    READ_BYTES = 1 << 16,
    PAUSE_NANOSECONDS = 3000000,
};

typedef struct {
    Process *process;
    pid_t pid; /* also its process group; 0 once that is gone */
    int pipes[2];
} Child;

typedef enum {
    ENDED_BY_THEMSELVES,
    ENDED_BY_USER,
    ENDED_BY_TIME,
    ENDED_BY_SIZE,
} Ending;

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

/* A crash is then reported at once, without a symbolised stack. */
static Words environment_for(Arena *arena, const Workspace *workspace)
{
    Words words = {0};
    vec_push_in(arena, words, arena_format(arena, "TMPDIR=%s", text_string(&workspace->path)));
    vec_push_in(arena, words, "LLVM_DISABLE_SYMBOLIZATION=1");
    for (char **entry = environ; *entry; entry++)
        if (strncmp(*entry, "TMPDIR=", strlen("TMPDIR=")) != 0)
            vec_push_in(arena, words, *entry);
    vec_push_in(arena, words, NULL);
    return words;
}

/* A file in memory, so that nothing has to feed the program. -1 on failure. */
static int input_file(const Source *input)
{
    int file = memfd_create("input", MFD_CLOEXEC);
    for (size_t done = 0; file >= 0 && input && done < input->size;) {
        ssize_t length = pwrite(file, input->text + done, input->size - done, (off_t)done);
        if (length <= 0) {
            close(file);
            return -1;
        }
        done += (size_t)length;
    }
    return file;
}

static int spawn(Child *child, const int files[3], const Words *environment)
{
    const Process *process = child->process;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++)
        posix_spawn_file_actions_adddup2(&actions, files[i], i);
    if (process->directory)
        posix_spawn_file_actions_addchdir_np(&actions, process->directory);
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

    const char **words = NEW_ARRAY(const char *, process->words.count + 1);
    memcpy((void *)words, (void *)process->words.items, process->words.count * sizeof *words);
    int problem = posix_spawnp(&child->pid, words[0], &actions, &attributes, (char *const *)words,
                               (char *const *)environment->items);
    free((void *)words);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return problem;
}

/* Returns an errno value. */
static int start(Child *child, const Words *environment)
{
    int files[3] = {input_file(child->process->input), -1, -1};
    int problem = files[0] < 0 ? errno : 0;
    for (int i = 0; i < 2; i++) {
        int ends[2] = {-1, -1};
        if (pipe2(ends, O_CLOEXEC))
            problem = errno;
        fcntl(ends[0], F_SETPIPE_SZ, PIPE_BYTES);
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
        child->pipes[i] = ends[0];
        files[i + 1] = ends[1];
    }
    problem = problem ? problem : spawn(child, files, environment);
    child->pid = problem ? 0 : child->pid;
    for (int i = 0; i < 3; i++)
        if (files[i] >= 0)
            close(files[i]);
    return problem;
}

/* Returns how many bytes there were, and stops at a pipe's worth. */
static size_t drain(int pipe, Text *text)
{
    char bytes[READ_BYTES];
    size_t total = 0;
    for (ssize_t length; total < PIPE_BYTES && (length = read(pipe, bytes, sizeof bytes)) > 0;) {
        text_add_bytes(text, bytes, (size_t)length);
        total += (size_t)length;
    }
    return total;
}

/* The leader is reaped last, so that its group's number cannot have passed to another. */
static void end_group(Child *child)
{
    if (!child->pid)
        return;
    kill(-child->pid, SIGKILL);
    while (waitpid(child->pid, &child->process->status, 0) < 0 && errno == EINTR)
        ;
    child->pid = 0;
}

/* Returns how many bytes it wrote since the last call. */
static size_t attend(Child *child)
{
    if (!child->pid)
        return 0;
    siginfo_t info = {0};
    if (waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid)
        end_group(child);
    return drain(child->pipes[0], &child->process->output) +
           drain(child->pipes[1], &child->process->errors);
}

static Ending supervise(Child *children, unsigned count, const Progress *progress)
{
    time_t started = now();
    Text status = {0};
    Ending ending = ENDED_BY_THEMSELVES;
    size_t total = 0;
    for (bool running = true; running && !ending;) {
        size_t before = total;
        running = false;
        for (unsigned i = 0; i < count; i++) {
            total += attend(&children[i]);
            running |= children[i].pid != 0;
        }
        text_clear(&status);
        text_format(&status, "Compiling with %s: %ld s.", children->process->words.items[0],
                    (long)(now() - started));
        if (workspace_interrupted() || !progress_goes_on(progress, text_string(&status)))
            ending = ENDED_BY_USER;
        else if (total > LIMIT_FILE_BYTES)
            ending = ENDED_BY_SIZE;
        else if (running && now() - started > time_limit())
            ending = ENDED_BY_TIME;
        else if (running && total - before < READ_BYTES)
            nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
    }
    text_free(&status);
    return ending;
}

static void report_ending(Ending ending, const Process *process, Diag *diag)
{
    const char *program = process->words.items[0];
    Location where = {.source = process->input};
    if (ending == ENDED_BY_USER)
        diag_report(diag, SEVERITY_ERROR, where, "the compile was cancelled");
    else if (ending == ENDED_BY_SIZE)
        diag_report(diag, SEVERITY_ERROR, where, "%s wrote more than %d MiB and was stopped",
                    program, LIMIT_FILE_MEGABYTES);
    else if (ending == ENDED_BY_TIME)
        diag_report(
            diag, SEVERITY_ERROR, where,
            "%s did not finish in %ld s and was stopped; REGSCOPE_LLC_TIMEOUT sets the limit",
            program, time_limit());
}

bool processes_run(Process *processes, unsigned count, const Progress *progress, Diag *diag)
{
    /* Whoever shows progress may take the terminal now, and its signals before the workspace. */
    progress_goes_on(progress, "Compiling.");
    Workspace workspace;
    if (!workspace_open(&workspace, diag))
        return false;
    Arena arena = {0};
    Words environment = environment_for(&arena, &workspace);
    Child *children = ARENA_ARRAY(&arena, Child, count);
    unsigned started = 0;
    int problem = 0;
    for (; started < count && !problem; started++) {
        children[started].process = &processes[started];
        problem = start(&children[started], &environment);
    }
    if (problem)
        diag_report(diag, SEVERITY_ERROR, (Location){.source = processes->input},
                    "cannot run '%s': %s", processes[started - 1].words.items[0],
                    strerror(problem));
    Ending ending = problem ? ENDED_BY_THEMSELVES : supervise(children, count, progress);
    report_ending(ending, processes, diag);
    for (Child *child = children; child < children + started; child++) {
        end_group(child);
        close(child->pipes[0]);
        close(child->pipes[1]);
    }
    arena_free(&arena);
    workspace_close(&workspace);
    return !problem && !ending;
}

void process_free(Process *process)
{
    text_free(&process->output);
    text_free(&process->errors);
}

static bool is_on_path(const char *name)
{
    Text path = {0};
    bool found = false;
    for (const char *at = getenv("PATH"); at && *at && !found; at += *at == ':') {
        size_t length = strcspn(at, ":");
        text_clear(&path);
        text_format(&path, "%.*s%s%s", (int)length, at, length ? "/" : "", name);
        found = access(text_string(&path), X_OK) == 0;
        at += length;
    }
    text_free(&path);
    return found;
}

const char *first_on_path(const char *const *names)
{
    while (*names && !is_on_path(*names))
        names++;
    return *names;
}
