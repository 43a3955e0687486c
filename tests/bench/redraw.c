/* How long the explorer takes to answer a key: `redraw FILE...`, run by `make bench-explorer`.
 * A sample is the processor time to handle the input, draw the frame and turn it into escape
 * sequences. What the terminal then does with those is not counted. */
#include "base/memory.h"
#include "views/explorer.h"
#include "views/screen/export.h"

#include <stdio.h>
#include <time.h>

enum {
    WIDTH = 200,
    HEIGHT = 60,
    SAMPLES = 500,
    SAMPLES_PER_PLACE = 20,
};

typedef struct {
    const char *name;
    Key key; /* INPUT_CLICK is one on a random column of the timeline */
} Exercise;

static const Exercise exercises[] = {
    {"step", ']'},         {"event", '}'}, {"scroll", 'j'}, {"page", INPUT_PAGE_DOWN},
    {"jump", INPUT_CLICK},
};

static double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double time_input(Explorer *ex, Key key, unsigned *seed)
{
    enum {
        TIMELINE_WIDTH = WIDTH - 30
    };
    Text out = {0};
    Input input = {key, 1 + rand_r(seed) % TIMELINE_WIDTH, HEIGHT - 2};
    double start = now_ms();
    explorer_handle(ex, input);
    export_ansi(&out, explorer_draw(ex), explorer_theme(ex));
    double taken = now_ms() - start;
    text_free(&out);
    return taken;
}

static int compare_times(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

static void measure(Explorer *ex, const char *path, const Exercise *exercise)
{
    double times[SAMPLES];
    unsigned seed = 1;
    for (int i = 0; i < SAMPLES; i++) {
        if (i % SAMPLES_PER_PLACE == 0)
            time_input(ex, INPUT_CLICK, &seed);
        times[i] = time_input(ex, exercise->key, &seed);
    }
    qsort(times, SAMPLES, sizeof *times, compare_times);
    printf("%-40s %-7s %7.1f %7.1f\n", path, exercise->name, times[SAMPLES / 2],
           times[SAMPLES * 99 / 100]);
}

static bool measure_file(const char *path, Diag *diag)
{
    Build *build = build_open_chosen(ways_find(path, &(CompileOptions){0}, diag), 0, diag);
    ExplorerOptions options = {.setup = build ? setup_for_build((Setup){0}, build) : (Setup){0},
                               .files = &(Files){.read = NULL}};
    bool ready = build && theme_load(&options.theme, "dark", diag);
    Explorer *ex = ready ? explorer_new(&options, diag) : NULL;
    if (ex) {
        explorer_start(ex, WIDTH, HEIGHT);
        explorer_draw(ex);
        for (size_t i = 0; i < COUNT_OF(exercises); i++)
            measure(ex, path, &exercises[i]);
    }
    explorer_free(ex);
    build_free(build);
    return ex != NULL;
}

int main(int argc, char **argv)
{
    Diag diag = {0};
    int status = 0;
    printf("%-40s %-7s %7s %7s  (ms at %dx%d)\n", "file", "input", "median", "99%", WIDTH, HEIGHT);
    for (int i = 1; i < argc; i++) {
        if (!measure_file(argv[i], &diag)) {
            fprintf(stderr, "%s: %s\n", argv[i], vec_last(diag.list).message);
            status = 2;
        }
    }
    diag_free(&diag);
    return status;
}
