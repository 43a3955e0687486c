/* Writes a file so that it is either complete or as it was. Each helper returns 0 or an errno. */
#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static int write_all(int descriptor, const Text *text)
{
    for (size_t done = 0; done < text->count;) {
        ssize_t written = write(descriptor, text->items + done, text->count - done);
        if (written < 0)
            return errno;
        done += (size_t)written;
    }
    return 0;
}

/* A device or a pipe holds nothing to lose, and renaming over it would remove it. */
static int write_in_place(const char *path, const Text *text)
{
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    int error = write_all(descriptor, text);
    close(descriptor);
    return error;
}

static int write_and_rename(char *draft, const char *path, mode_t mode, const Text *text)
{
    int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return errno;
    fchmod(descriptor, mode); /* some file systems have no modes, which is no reason to fail */
    int error = write_all(descriptor, text);
    if (!error && fsync(descriptor) != 0)
        error = errno;
    if (close(descriptor) != 0 && !error)
        error = errno;
    if (!error && rename(draft, path) != 0)
        error = errno;
    if (error)
        unlink(draft);
    return error;
}

static int write_beside(const char *path, mode_t mode, const Text *text)
{
    const char *slash = strrchr(path, '/');
    Text draft = {0};
    text_format(&draft, "%.*s.regscope-XXXXXX", slash ? (int)(slash - path) + 1 : 0, path);
    /* An interrupt waits, so that it cannot leave the draft behind. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int error = write_and_rename(draft.items, path, mode, text);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    text_free(&draft);
    return error;
}

static bool is_standard_output(const struct stat *file)
{
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file->st_dev &&
           output.st_ino == file->st_ino;
}

static int write_file(const char *path, const Text *text)
{
    struct stat old;
    if (stat(path, &old) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return write_beside(path, DEFFILEMODE & ~mask, text);
    }
    if (is_standard_output(&old))
        return write_all(STDOUT_FILENO, text);
    if (!S_ISREG(old.st_mode))
        return write_in_place(path, text);
    if (access(path, W_OK) != 0)
        return errno;
    char *target = realpath(path, NULL); /* a link stays a link */
    int error = target ? write_beside(target, old.st_mode & ACCESSPERMS, text) : errno;
    free(target);
    return error;
}

bool replace_file(const char *path, const Text *text)
{
    int error = write_file(path, text);
    if (error)
        report_error("cannot write %s: %s", path, strerror(error));
    return !error;
}
