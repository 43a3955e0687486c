/* run-tests [WORD...]: runs the tests whose name or file has one of the words, or all of them. */
#include "tests/harness/internal.h"
#include "tests/harness/test.h"

#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PARALLEL_TESTS = 2,
    OPEN_FOLDERS = 16
};

typedef struct {
    const Test *test; /* NULL while the worker is free */
    pid_t child;
    const char *folder, *log;
} Worker;

typedef struct {
    unsigned passed, failed, skipped;
} Tally;

static VEC(Test) tests;

void test_register(const Test *test)
{
    vec_push(tests, *test);
}

static _Noreturn void give_up(const char *what)
{
    perror(what);
    exit(2);
}

static int compare_tests(const void *left, const void *right)
{
    const Test *a = left;
    const Test *b = right;
    int order = strcmp(a->file, b->file);
    return order ? order : COMPARE(a->line, b->line);
}

static bool is_selected(const Test *test, char **words)
{
    for (char **word = words; *word; word++)
        if (strstr(test->name, *word) || strstr(test->file, *word))
            return true;
    return !*words;
}

/* Tests must not depend on the user's settings, and must find the regscope built beside us. */
static void pin_environment(const char *runner)
{
    char *path = realpath(runner, NULL);
    if (!path)
        give_up(runner);
    setenv("PATH", test_format("%s:%s", dirname(path), getenv("PATH")), true);
    free(path);
    setenv("LC_ALL", "C.UTF-8", true);
    const char *const unwanted[] = {"NO_COLOR",        "TMUX",   "LINES",     "COLUMNS",
                                    "XDG_CONFIG_HOME", "MFLAGS", "MAKEFLAGS", "MAKELEVEL"};
    for (size_t i = 0; i < sizeof unwanted / sizeof *unwanted; i++)
        unsetenv(unwanted[i]);
}

static _Noreturn void run_in_child(const Worker *worker)
{
    setpgid(0, 0);
    int log = open(worker->log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (log < 0 || nothing < 0)
        give_up(worker->log);
    dup2(nothing, STDIN_FILENO);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    setenv(TEST_FOLDER_VARIABLE, worker->folder, true);
    setenv("TMPDIR", worker->folder, true);
    setenv("HOME", worker->folder, true);
    alarm(worker->test->seconds);
    worker->test->body();
    exit(EXIT_SUCCESS);
}

static void start(Worker *worker, const Test *test)
{
    /* Not under $TMPDIR: the path of tmux's socket must be short. */
    char folder[] = "/tmp/regscope-test-XXXXXX";
    if (!mkdtemp(folder))
        give_up(folder);
    *worker = (Worker){
        .test = test, .folder = test_format("%s", folder), .log = test_format("%s/.log", folder)};
    fflush(stdout);
    worker->child = fork();
    if (worker->child < 0)
        give_up("fork");
    if (worker->child == 0)
        run_in_child(worker);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *where)
{
    (void)status, (void)kind, (void)where;
    return remove(path);
}

static void clean_up(const Worker *worker)
{
    kill(-worker->child, SIGKILL);
    const char *socket = test_format("%s/" TMUX_SOCKET_NAME, worker->folder);
    const char *const argv[] = {"tmux", "-S", socket, "kill-server", NULL};
    pid_t tmux = 0;
    if (access(socket, F_OK) == 0 &&
        posix_spawnp(&tmux, argv[0], NULL, NULL, (char *const *)argv, environ) == 0)
        waitpid(tmux, NULL, 0);
    nftw(worker->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

/* Shown so that what makes the suite slow can be seen. */
static const char *cost_if_high(const struct rusage *usage)
{
    struct timeval total;
    timeradd(&usage->ru_utime, &usage->ru_stime, &total);
    return total.tv_sec ? test_format(" (%ld s of CPU)", (long)total.tv_sec) : "";
}

static void report(const Worker *worker, int status, const struct rusage *usage, Tally *tally)
{
    const Test *test = worker->test;
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS) {
        tally->passed++;
        printf("ok   %s%s\n", test->name, cost_if_high(usage));
    } else if (WIFEXITED(status) && WEXITSTATUS(status) == STATUS_SKIPPED) {
        tally->skipped++;
        printf("skip %s: %s", test->name, read_file(worker->log));
    } else {
        tally->failed++;
        printf("FAIL %s (%s:%d)\n%s", test->name, test->file, test->line, read_file(worker->log));
        if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
            printf("still running after %u s\n", test->seconds);
        else if (WIFSIGNALED(status))
            printf("%s\n", strsignal(WTERMSIG(status)));
    }
}

/* Waits for a test to end, and returns its worker. NULL if none is running. */
static Worker *finish_one(Worker *workers, Tally *tally)
{
    int status = 0;
    struct rusage usage;
    pid_t child = wait4(-1, &status, 0, &usage);
    for (Worker *worker = workers; worker < workers + PARALLEL_TESTS; worker++) {
        if (worker->test && worker->child == child) {
            report(worker, status, &usage, tally);
            clean_up(worker);
            worker->test = NULL;
            return worker;
        }
    }
    return NULL;
}

int main(int argc, char **argv)
{
    (void)argc;
    setvbuf(stdout, NULL, _IOLBF, 0);
    pin_environment(argv[0]);
    vec_sort(tests, compare_tests);

    static Worker workers[PARALLEL_TESTS];
    Tally tally = {0};
    unsigned started = 0;
    unsigned long selected = 0;
    const char *sample = getenv("REGSCOPE_TEST_EVERY");
    unsigned long every = sample ? strtoul(sample, NULL, 10) : 0;
    FOR_EACH (test, tests) {
        if (!is_selected(test, argv + 1) || (every && selected++ % every))
            continue;
        Worker *worker = started < PARALLEL_TESTS ? &workers[started] : finish_one(workers, &tally);
        if (!worker)
            give_up("wait");
        start(worker, test);
        started++;
    }
    while (finish_one(workers, &tally))
        continue;

    if (!started)
        puts("no test matches");
    printf("%u passed, %u failed", tally.passed, tally.failed);
    if (tally.skipped)
        printf(", %u skipped", tally.skipped);
    putchar('\n');
    return tally.failed || !started ? EXIT_FAILURE : EXIT_SUCCESS;
}
