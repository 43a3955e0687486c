/* A file's first function, as the explorer's models see it. */
#ifndef REGSCOPE_TESTS_VIEWS_OPEN_H
#define REGSCOPE_TESTS_VIEWS_OPEN_H

#include "views/model/replay.h"

/* At step 0. */
Replay *open_replay(const char *path);
void close_replay(Replay *replay);

#endif
