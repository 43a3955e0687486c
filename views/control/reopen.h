/* Replacing the replay: another function or pass, a what-if, a comparison. Each says what came of
 * it, and one that fails or is cancelled leaves the view as it was. */
#ifndef REGSCOPE_VIEWS_CONTROL_REOPEN_H
#define REGSCOPE_VIEWS_CONTROL_REOPEN_H

#include "views/control/session.h"

/* Takes over a replay that has run, with the cursor at the top. */
void adopt_replay(Explorer *ex, Replay *replay);
bool open_setup(Explorer *ex, const Setup *setup);
/* Goes to the first error if there is one; in a dump, to the pass that brings it in. */
void arrive(Explorer *ex);
void seek_lesson_start(Explorer *ex, const Lesson *lesson);

void open_function(Explorer *ex, uint32_t function);
void open_snapshot(Explorer *ex, uint32_t snapshot);

/* Appends which of Replay.totals differ. */
void describe_changes(Text *out, const uint32_t *before, const uint32_t *after);
/* Allocates again, keeps the user's place, and says what changed. */
void try_what_if(Explorer *ex, const Setup *setup);
/* Opens the function under `setup` as well, and goes to where the two part. */
void compare_with(Explorer *ex, const Setup *setup);
void end_comparison(Explorer *ex);

#endif
