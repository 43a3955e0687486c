#include "base/journal.h"
#include "tests/harness/test.h"

enum {
    BYTES = 64,
    CHANGES = 20000
};

/* The changes overlap and differ in size, and there are enough to fill several pages. */
TEST(journal_seeks_to_any_position)
{
    static unsigned char copies[CHANGES + 1][BYTES];
    static uint32_t positions[CHANGES + 1];
    unsigned char memory[BYTES] = {0};
    uint64_t random = 1;
    Journal journal = {0};
    for (unsigned change = 1; change <= CHANGES; change++) {
        uint32_t start = test_random(&random) % BYTES;
        uint32_t size = 1 + test_random(&random) % (BYTES - start);
        journal_save(&journal, memory + start, size);
        memset(memory + start, (int)(change % 251), size);
        memcpy(copies[change], memory, BYTES);
        positions[change] = journal.position;
    }
    for (unsigned jump = 0; jump < 200; jump++) {
        uint32_t change = jump ? test_random(&random) % (CHANGES + 1) : 0;
        journal_seek(&journal, positions[change]);
        CHECK(memcmp(memory, copies[change], BYTES) == 0);
    }
    journal_free(&journal);
}
