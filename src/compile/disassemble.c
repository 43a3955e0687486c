/* From a code object to text, by llvm-objdump and llvm-readelf. */
#include "base/memory.h"
#include "compile/messages.h"
#include "compile/objects.h"
#include "mir/read/target.h"

enum {
    FIRST_DISASSEMBLED_GENERATION = 8
};

enum {
    CODE,
    DESCRIPTORS,
    RUN_COUNT
};

typedef struct {
    Arena arena;
    const Plan *plan;
    Source source; /* named so that messages tell it from the file's other objects */
    const Progress *progress;
    Diag *diag;
    const char *objdump;
    const char *cpu; /* or NULL */
    Subtarget usual; /* of that processor or its nearest relative */
    bool is_wave64;
    Text notes;
} Job;

static Process process_of(Job *job, const char *program, const char *flags)
{
    Process process = {.input = &job->source};
    vec_push_in(&job->arena, process.words, program);
    words_split(&job->arena, flags, &process.words);
    vec_push_in(&job->arena, process.words, "-");
    return process;
}

/* `Flags: 0x54C, gfx942, xnack`, for an object whose notes name no processor. */
static const char *cpu_in_header(Arena *arena, const Text *output)
{
    const char *flags = strstr(text_string(output), "Flags:");
    const char *cpu =
        flags ? lines_find((Lines){flags, flags + strcspn(flags, "\n"), 0}, "gfx") : NULL;
    return cpu ? arena_string(arena, cpu, strcspn(cpu, ", \n")) : NULL;
}

static bool read_notes(Job *job)
{
    const char *readelf =
        first_on_path((const char *const[]){"llvm-readelf-22", "llvm-readelf", NULL});
    if (!readelf) {
        diag_report(job->diag, SEVERITY_NOTE, (Location){.source = &job->source},
                    "llvm-readelf is not on PATH, so the kernels' metadata is not read");
        return true;
    }
    Process process = process_of(job, readelf, "--file-header --notes");
    bool good = processes_run(&process, 1, job->progress, job->diag);
    if (!job->cpu)
        job->cpu = cpu_in_header(&job->arena, &process.output);
    const char *start = strstr(text_string(&process.output), "\namdhsa.kernels:");
    const char *end = start ? strstr(start, "\n...") : NULL;
    if (end)
        text_format(&job->notes, ".amdgpu_metadata%.*s\n.end_amdgpu_metadata\n", (int)(end - start),
                    start);
    job->is_wave64 = strstr(text_string(&job->notes), ".wavefront_size: 64") != NULL;
    process_free(&process);
    return good;
}

/* The rest of that section is data, which the disassembler takes for code. */
static void add_descriptors(Text *text, const Text *output)
{
    static const char last[] = ".end_amdhsa_kernel\n";
    const char *end = text_string(output);
    for (const char *start;
         (start = strstr(end, "\n.amdhsa_kernel ")) && (end = strstr(start, last));)
        text_add_bytes(text, start, (size_t)(end - start) + strlen(last));
}

static bool refuse(const Job *job, const char *problem)
{
    diag_report(job->diag, SEVERITY_ERROR, (Location){.source = &job->source}, "%s", problem);
    return false;
}

/* Sets Job.usual. */
static bool choose_processor(Job *job)
{
    job->cpu = job->cpu ? job->cpu : job->plan->target.cpu;
    if (!job->cpu)
        return refuse(job,
                      "the code object names no processor that LLVM 22 knows; --mcpu gives one");
    if (!subtarget_init(&job->usual, NULL, job->cpu, NULL))
        return refuse(job, arena_format(&job->arena, "unknown processor '%s'", job->cpu));
    return job->usual.generation >= FIRST_DISASSEMBLED_GENERATION ||
           refuse(job, arena_format(&job->arena,
                                    "llvm-objdump cannot disassemble code for %s; check the "
                                    "compiler's assembly instead",
                                    job->cpu));
}

static bool run_objdump(Job *job, Text *text)
{
    bool widens = job->is_wave64 && job->usual.wave_size == 32;
    const char *target = arena_format(&job->arena, "--triple=" DEFAULT_TRIPLE " --mcpu=%s %s",
                                      job->usual.cpu, widens ? "--mattr=+wavefrontsize64" : "");
    Process runs[RUN_COUNT] = {
        [CODE] = process_of(job, job->objdump, arena_format(&job->arena, "-drt %s", target)),
        [DESCRIPTORS] =
            process_of(job, job->objdump, arena_format(&job->arena, "-D -j .rodata %s", target))};
    bool good = processes_run(runs, RUN_COUNT, job->progress, job->diag);
    if (good && runs[CODE].status) {
        process_report_failure(job->objdump, &runs[CODE], SEVERITY_ERROR, job->diag);
        good = false;
    }
    text_clear(text);
    text_add(text, text_string(&runs[CODE].output));
    add_descriptors(text, &runs[DESCRIPTORS].output);
    for (unsigned i = 0; i < RUN_COUNT; i++)
        process_free(&runs[i]);
    return good;
}

/* Masks are printed at the processor's usual width, whatever the code was made for. */
static bool was_misread(const Job *job, const Text *text)
{
    Lines all = text_lines(text);
    return !job->is_wave64 && job->usual.wave_size == 32 &&
           (lines_find(all, ".amdhsa_wavefront_size32 0") || code_is_wave64(all));
}

bool object_disassemble(const Plan *plan, const Progress *progress, Text *text, Diag *diag)
{
    Job job = {.plan = plan, .source = plan->text, .progress = progress, .diag = diag};
    job.objdump = first_on_path((const char *const[]){"llvm-objdump-22", "llvm-objdump", NULL});
    job.source.name = arena_format(&job.arena, "%s, %s", plan->text.name, plan->label);
    job.cpu = object_cpu(&job.arena, &plan->text);
    bool good = (job.objdump || refuse(&job, "a code object needs llvm-objdump, and neither "
                                             "llvm-objdump-22 nor llvm-objdump is on PATH")) &&
                read_notes(&job) && choose_processor(&job) && run_objdump(&job, text);
    if (good && was_misread(&job, text)) {
        job.is_wave64 = true;
        good = run_objdump(&job, text);
    }
    if (good)
        text_format(text, ".amdgcn_target \"" DEFAULT_TRIPLE "--%s\"\n", job.cpu);
    text_add(text, text_string(&job.notes));
    text_free(&job.notes);
    arena_free(&job.arena);
    return good;
}
