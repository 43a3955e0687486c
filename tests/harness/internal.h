/* What the runner and the helpers inside a test's process agree on. */
#ifndef REGSCOPE_TESTS_HARNESS_INTERNAL_H
#define REGSCOPE_TESTS_HARNESS_INTERNAL_H

enum {
    STATUS_SKIPPED = 77
};

/* The variable that names a test's own folder. */
#define TEST_FOLDER_VARIABLE "REGSCOPE_TEST_FOLDER"
/* In that folder. The runner ends the server, which outlives a test that fails or hangs. */
#define TMUX_SOCKET_NAME "tmux.socket"

#endif
