#include "compile/workspace.h"

#include "base/memory.h"

#include <errno.h>
#include <ftw.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

enum {
    MOST_OPEN_FOLDERS = 16
};

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static unsigned open_count;
static struct sigaction usual_actions[COUNT_OF(ending_signals)];
static atomic_int waiting_signal;

static void note_signal(int number)
{
    waiting_signal = number;
}

static void hold_signals(void)
{
    pthread_mutex_lock(&lock);
    for (size_t i = 0; !open_count && i < COUNT_OF(ending_signals); i++) {
        sigaction(ending_signals[i], NULL, &usual_actions[i]);
        if (usual_actions[i].sa_handler != SIG_IGN)
            sigaction(ending_signals[i],
                      &(struct sigaction){.sa_handler = note_signal, .sa_flags = SA_RESTART}, NULL);
    }
    open_count++;
    pthread_mutex_unlock(&lock);
}

static void release_signals(void)
{
    pthread_mutex_lock(&lock);
    open_count--;
    for (size_t i = 0; !open_count && i < COUNT_OF(ending_signals); i++)
        sigaction(ending_signals[i], &usual_actions[i], NULL);
    if (!open_count && waiting_signal)
        raise(atomic_exchange(&waiting_signal, 0));
    pthread_mutex_unlock(&lock);
}

bool workspace_open(Workspace *workspace, Diag *diag)
{
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    /* A program may be started in another folder. */
    char *absolute = realpath(parent, NULL);
    *workspace = (Workspace){0};
    text_format(&workspace->path, "%s/regscope-XXXXXX", absolute ? absolute : parent);
    free(absolute);
    hold_signals();
    if (mkdtemp(workspace->path.items))
        return true;
    diag_report(diag, SEVERITY_ERROR, (Location){0},
                "cannot make a temporary folder in %s: %s; TMPDIR chooses another place", parent,
                strerror(errno));
    text_free(&workspace->path);
    release_signals();
    return false;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void workspace_close(Workspace *workspace)
{
    nftw(text_string(&workspace->path), remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    text_free(&workspace->path);
    release_signals();
}

bool workspace_interrupted(void)
{
    return waiting_signal != 0;
}

bool workspaces_end(void)
{
    pthread_mutex_lock(&lock);
    if (!open_count)
        return true;
    pthread_mutex_unlock(&lock);
    return false;
}
