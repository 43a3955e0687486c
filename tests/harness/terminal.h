/* A real terminal for a test: an interactive shell inside tmux, on the test's private socket.
 *
 *     terminal_open(80, 24);
 *     terminal_enter("regscope samples/evict.mir");
 *     TERMINAL_AWAIT("step 0 of");
 *     TERMINAL_KEYS("]", "Tab", "C-z");
 */
#ifndef REGSCOPE_TESTS_HARNESS_TERMINAL_H
#define REGSCOPE_TESTS_HARNESS_TERMINAL_H

#include "tests/harness/test.h"

/* Skips the test without tmux. The shell has job control, and its prompt is TERMINAL_PROMPT. */
void terminal_open(unsigned columns, unsigned rows);
#define TERMINAL_PROMPT "ready>"

void terminal_resize(unsigned columns, unsigned rows);
/* Sends the bytes as they are, which suits escape sequences such as mouse reports. */
void terminal_type(const char *text);
/* Types the line and presses Enter. */
void terminal_enter(const char *line);
const char *terminal_screen(void);

/* Runs a tmux command on the test's server, and returns what it prints. */
const char *terminal_command(const char *const *words);
#define TERMINAL_COMMAND(...) terminal_command((const char *const[]){__VA_ARGS__, NULL})
/* Keys by their tmux names. */
#define TERMINAL_KEYS(...) TERMINAL_COMMAND("send-keys", "--", __VA_ARGS__)

/* Polls until the text is on the screen, or is gone, and returns that screen. Fails in the end. */
const char *terminal_await(const char *file, int line, const char *text, bool wanted);
#define TERMINAL_AWAIT(text) terminal_await(__FILE__, __LINE__, (text), true)
#define TERMINAL_AWAIT_GONE(text) terminal_await(__FILE__, __LINE__, (text), false)

#endif
