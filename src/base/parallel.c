#include "base/parallel.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    void (*task)(void *context, uint32_t index);
    void *context;
    uint32_t count;
    atomic_uint next;
} Work;

unsigned parallel_core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores) : 1;
}

static void *take_tasks(void *argument)
{
    Work *work = argument;
    for (uint32_t index; (index = atomic_fetch_add(&work->next, 1)) < work->count;)
        work->task(work->context, index);
    return NULL;
}

void parallel_for(uint32_t count, unsigned threads, void (*task)(void *context, uint32_t index),
                  void *context)
{
    Work work = {.task = task, .context = context, .count = count};
    unsigned wanted = MIN(threads, count);
    pthread_t *helpers = NEW_ARRAY(pthread_t, wanted + 1);
    unsigned started = 0;
    while (started + 1 < wanted && pthread_create(&helpers[started], NULL, take_tasks, &work) == 0)
        started++;
    take_tasks(&work);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
    free(helpers);
}
