/* Files and programs, as a test sees them. */
#include "tests/harness/internal.h"
#include "tests/harness/test.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

const char *temp_path(const char *name)
{
    return test_format("%s/%s", getenv(TEST_FOLDER_VARIABLE), name);
}

const char *temp_file_bytes(const char *name, const void *bytes, size_t size)
{
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(temp_path(test_format("%.*s", (int)(slash - name), name)), 0700);
    const char *path = temp_path(name);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        FAIL("cannot write %s: %s", path, strerror(errno));
    return path;
}

const char *temp_file(const char *name, const char *text)
{
    return temp_file_bytes(name, text, strlen(text));
}

const char *read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    struct stat status;
    if (!file || fstat(fileno(file), &status) != 0)
        FAIL("cannot read %s: %s", path, strerror(errno));
    size_t size = (size_t)status.st_size;
    char *text = arena_alloc(test_arena(), size + 1);
    CHECK_INT(fread(text, 1, size, file), size);
    fclose(file);
    return text;
}

Paths files_matching(const char *pattern)
{
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0)
        FAIL("no file matches %s", pattern);
    Paths paths = {0};
    for (size_t i = 0; i < found.gl_pathc; i++)
        vec_push_in(test_arena(), paths, test_format("%s", found.gl_pathv[i]));
    globfree(&found);
    return paths;
}

const char *shared_path(const char *relative)
{
    const char *folder = getenv("REGSCOPE_SHARED");
    if (!folder || !*folder)
        folder = "../shared";
    if (access(folder, F_OK) != 0)
        test_skip("needs the outside test data in %s (REGSCOPE_SHARED)", folder);
    return test_format("%s/%s", folder, relative);
}

const char *require_tool(const char *name)
{
    Run run = RUN("sh", "-c", "command -v \"$0\"", name);
    if (run.status != 0)
        test_skip("needs %s", name);
    return test_format("%.*s", (int)strcspn(run.out, "\n"), run.out);
}

void skip_under_sanitizer(void)
{
    if (dlsym(RTLD_DEFAULT, "__asan_init"))
        test_skip("cannot run under AddressSanitizer");
}

/* The streams go through files, so that neither side can block on a full pipe. */
Run run_program(const char *input, const char *const *argv)
{
    const char *in = temp_file(".run/in", input ? input : "");
    const char *out = temp_file(".run/out", "");
    const char *err = temp_file(".run/err", "");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, in, O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out, O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err, O_WRONLY, 0);
    pid_t child = 0;
    int error = posix_spawnp(&child, argv[0], &actions, NULL, (char *const *)argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        FAIL("cannot run %s: %s", argv[0], strerror(error));
    int status = 0;
    CHECK_INT(waitpid(child, &status, 0), child);
    return (Run){.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                 .out = read_file(out),
                 .err = read_file(err)};
}
