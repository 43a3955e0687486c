#include "cli/cli.h"
#include "mir/print/print.h"

typedef struct {
    Prologue prologue;
    bool started;
} Listing;

static void write_line(Text *out, const Function *fn, const char *mark, const Instr *instr,
                       const char *remark)
{
    Text code = {0};
    print_instr(&code, fn, instr, PRINT_BRIEF);
    text_format(out, "  %s %-48s ; %s\n", mark, text_string(&code), remark);
    text_free(&code);
}

static void write_block(Text *out, const Function *fn, const Block *block, const Prologue *prologue)
{
    uint32_t length = prologue->members.count;
    text_format(out, "bb.%u: %u instruction%s; ", block->label, length, plural(length));
    prologue_describe_end(out, prologue);
    text_add(out, "\n");
    if (!length && !prologue->hidden_restore)
        return;
    FOR_EACH (member, prologue->members)
        write_line(out, fn, "+", member->instr, member->clause);
    if (prologue->end)
        write_line(out, fn, "-", prologue->end, "vector code goes above this");
    if (prologue->hidden_restore && prologue->hidden_restore != prologue->end)
        write_line(out, fn, "!", prologue->hidden_restore, "the exec restore, which is left out");
}

static Status write_function(const Visit *visit)
{
    Listing *listing = visit->context;
    const PrologueRule *rule = visit->allocation->setup.rule;
    Function *fn = visit->allocation->fn;
    visit_note_origin(visit);
    Text *out = visit->out;
    bool tsv = visit->options->format == FORMAT_TSV;
    if (tsv) {
        text_add(out, listing->started ? "" : "function\tblock\tlength\n");
    } else {
        text_add(out, listing->started ? "\n@" : "@");
        add_name(out, fn->name);
        text_format(out, "  rule %s\n", prologue_rule_name(rule));
    }
    listing->started = true;

    prologue_prepare(rule, fn);
    FOR_BLOCKS (block, fn) {
        prologue_explain(rule, fn, block, REG_NONE, &listing->prologue);
        if (tsv) {
            add_name(out, fn->name);
            text_format(out, "\t%u\t%u\n", block->label, listing->prologue.members.count);
        } else {
            write_block(out, fn, block, &listing->prologue);
        }
    }
    return STATUS_DONE;
}

static Status run(const Options *options)
{
    Listing listing = {0};
    Status status = visit_input(options, write_function, &listing);
    prologue_free(&listing.prologue);
    return status;
}

const Command prologue_command = {
    .name = "prologue",
    .operands = "FILE",
    .summary = "Show where each block's prologue ends, and why",
    .details =
        "The boundary is that of the file as it stands, for a vector register. `+` marks an\n"
        "instruction of the prologue, with the clause that admits it, `-` the one that ends\n"
        "it, and `!` an exec restore further down.\n",
    .example = "regscope prologue --prologue=llvm19 kernel.mir",
    .min_operands = 1,
    .max_operands = 1,
    .formats = ONE_OF(FORMAT_TEXT) | ONE_OF(FORMAT_TSV),
    .run = run,
};
