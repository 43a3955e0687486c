/* A whole MIR file. What allocation does not change is written as it was read, and the rest from
 * the function as it stands. */
#include "base/memory.h"
#include "mir/print/internal.h"
#include "mir/read/edges.h"

bool node_is_among(const Node *member, const char *const *keys)
{
    for (; *keys; keys++)
        if (strcmp(member->key->text, *keys) == 0)
            return true;
    return false;
}

void print_module_header(Text *out, const Module *module)
{
    const LoadOptions *options = &module->options;
    Text run = {0};
    text_format(&run, "# RUN: llc -mtriple=%s", options->triple);
    if (options->cpu)
        text_format(&run, " -mcpu=%s", options->cpu);
    if (options->features)
        text_format(&run, " -mattr=%s", options->features);
    text_add_printable(out, run.items, run.count);
    text_add(out, " -start-after=virtregrewriter,2 %s -o -\n");
    text_free(&run);

    Lines rest = module->ir;
    if (rest.start == rest.end)
        return;
    text_add(out, "--- |\n");
    const char *indent = *rest.start == ' ' ? "" : "  ";
    for (Lines line; lines_take(&rest, &line);) {
        if (line_starts(line, "#"))
            continue;
        text_add(out, *line.start == '\t' ? "  " : indent);
        text_add_bytes(out, line.start, (size_t)(line.end - line.start));
        text_add(out, "\n");
    }
    text_add(out, "...\n");
}

void print_quoted_register(Text *out, const Function *fn, Reg reg)
{
    text_add(out, "'");
    if (reg)
        print_register(out, fn, reg, PRINT_FILE);
    text_add(out, "'");
}

static void print_register_table(Text *out, const Function *fn, bool allocated)
{
    text_add(out, allocated ? "registers:       []\n" : "registers:\n");
    for (uint32_t i = 0; !allocated && i < fn->vregs.count; i++) {
        const Vreg *vreg = fn->vregs.items[i];
        const char *class_name = vreg->rc ? vreg->rc->name : vreg->generic;
        text_format(out, "  - { id: %u, class: %.*s, preferred-register: ", i,
                    (int)strcspn(class_name, "("), class_name);
        print_quoted_register(out, fn, vreg->hints.count ? vreg->hints.items[0] : REG_NONE);
        text_format(out, ", flags: [ %s ] }\n", vreg->wwm ? "WWM_REG" : "");
    }
}

static void print_function_live_ins(Text *out, const Function *fn, bool allocated)
{
    text_add(out, fn->source->live_ins.count ? "liveins:\n" : "liveins:         []\n");
    FOR_EACH (live_in, fn->source->live_ins) {
        text_format(out, "  - { reg: '%s', virtual-reg: ", phys_name(live_in->phys).text);
        print_quoted_register(out, fn, allocated ? REG_NONE : live_in->vreg);
        text_add(out, " }\n");
    }
}

static void print_member(Text *out, const Node *member)
{
    text_add(out, ", ");
    print_node_value(out, member->key);
    text_add(out, ": ");
    print_node_value(out, member);
}

void print_fixed_objects(Text *out, const FunctionSource *source)
{
    text_add(out, source->fixed_objects.count ? "fixedStack:\n" : "fixedStack:      []\n");
    FOR_EACH_REVERSE (object, source->fixed_objects) {
        text_format(out, "  - { id: %td", &vec_last(source->fixed_objects) - object);
        FOR_CHILDREN (member, object->entry)
            if (!IS_AMONG(member, "id"))
                print_member(out, member);
        text_add(out, " }\n");
    }
}

void print_stack_object(Text *out, const FrameObject *object, uint32_t position)
{
    const Node *entry = object->source ? object->source->entry : NULL;
    const Node *type = tree_find(entry, "type");
    text_format(out, "  - { id: %u", position);
    if (!entry)
        text_format(out, ", name: '', type: %s, offset: 0",
                    object->spill_slot ? "spill-slot" : "default");
    if (!type || strcmp(type->text, "variable-sized") != 0)
        text_format(out, ", size: %u", object->size);
    text_format(out, ", alignment: %u", object->alignment);
    if (!entry)
        text_format(out, ", stack-id: %s", object->sgpr_spill ? "sgpr-spill" : "default");
    FOR_CHILDREN (member, entry)
        if (!IS_AMONG(member, "id", "size", "alignment"))
            print_member(out, member);
    text_add(out, " }\n");
}

static void print_frame(Text *out, const Function *fn)
{
    uint32_t alignment = MAX(fn->info.max_alignment, 1);
    bool any = false;
    FOR_EACH (object, fn->frame) {
        alignment = MAX(alignment, (*object)->alignment);
        any |= !(*object)->dead;
    }
    text_format(out, "frameInfo:\n  maxAlignment:    %u\n", alignment);
    FOR_CHILDREN (member, tree_find(&fn->source->document, "frameInfo"))
        if (!IS_AMONG(member, "maxAlignment"))
            print_node(out, 2, member);
    print_fixed_objects(out, fn->source);
    text_add(out, any ? "stack:\n" : "stack:           []\n");
    for (uint32_t i = 0; i < fn->frame.count; i++)
        if (!fn->frame.items[i]->dead)
            print_stack_object(out, fn->frame.items[i], i);
}

/* Left out when empty, as older releases do not know the keys. */
void print_register_list(Text *out, const char *key, const Regs *regs)
{
    if (regs->count)
        text_format(out, "  %s:\n", key);
    FOR_EACH (reg, *regs)
        text_format(out, "    - '%s'\n", phys_name(*reg).text);
}

void print_register_field(Text *out, const Function *fn, const char *key, Reg reg)
{
    print_key(out, 2, key);
    print_quoted_register(out, fn, reg);
    text_add(out, "\n");
}

static void print_scavenging_slot(Text *out, const Function *fn, const Node *member)
{
    const char *number = strchr(member->text, '.');
    for (uint32_t i = 0; number && *member->text == '%' && i < fn->frame.count; i++) {
        const FrameObject *object = fn->frame.items[i];
        if (member->text[1] == 's' && object->label == strtoul(number + 1, NULL, 10)) {
            text_format(out, "  scavengeFI:      '%%stack.%u'\n", i);
            return;
        }
    }
    print_node(out, 2, member);
}

static void print_function_info(Text *out, const Function *fn)
{
    const FunctionInfo *info = &fn->info;
    text_add(out, "machineFunctionInfo:\n");
    FOR_CHILDREN (member, tree_find(&fn->source->document, "machineFunctionInfo")) {
        if (IS_AMONG(member, "scavengeFI"))
            print_scavenging_slot(out, fn, member);
        else if (!IS_AMONG(member, "hasSpilledSGPRs", "hasSpilledVGPRs", "spillPhysVGPRs",
                           "wwmReservedRegs", "vgprForAGPRCopy", "sgprForEXECCopy"))
            print_node(out, 2, member);
    }
    text_format(out, "  hasSpilledSGPRs: %s\n", info->has_spilled_sgprs ? "true" : "false");
    text_format(out, "  hasSpilledVGPRs: %s\n", info->has_spilled_vgprs ? "true" : "false");
    print_register_list(out, "spillPhysVGPRs", &info->spill_phys_vgprs);
    print_register_list(out, "wwmReservedRegs", &info->wwm_reserved);
    print_register_field(out, fn, "vgprForAGPRCopy", info->vgpr_for_agpr_copy);
    print_register_field(out, fn, "sgprForEXECCopy", info->sgpr_for_exec_copy);
}

static void print_block_lists(Text *out, const Function *fn, const Block *block)
{
    /* Without the empty list, a reader would guess an edge to the next block. */
    bool successors =
        block->successors.count || (block_falls_through(block) && block_next(fn, block));
    text_add(out, successors ? "    successors:" : "");
    FOR_EACH (edge, block->successors)
        text_format(out, "%s %%bb.%u(0x%08x)", edge == block->successors.items ? "" : ",",
                    edge->to->index, edge->probability);
    text_add(out, successors ? "\n" : "");
    FOR_EACH (live_in, block->live_ins) {
        text_add(out, live_in == block->live_ins.items ? "    liveins: " : ", ");
        text_add(out, phys_name(live_in->reg).text);
        if (live_in->lanes != LANES_ALL)
            text_format(out, ":0x%016llX", (unsigned long long)live_in->lanes);
    }
    text_add(out, block->live_ins.count ? "\n" : "");
    text_add(out, (successors || block->live_ins.count) && block->first ? "\n" : "");
}

static void print_block(Text *out, const Function *fn, const Block *block)
{
    text_add(out, block->index ? "\n  " : "  ");
    print_block_heading(out, fn, block, PRINT_FILE);
    text_add(out, "\n");
    print_block_lists(out, fn, block);
    FOR_INSTRS (instr, block) {
        bool inside = instr->flags & INSTR_BUNDLED_WITH_PREV;
        bool more = instr->flags & INSTR_BUNDLED_WITH_NEXT;
        text_add(out, inside ? "      " : "    ");
        print_instr(out, fn, instr, PRINT_FILE);
        text_add(out, inside == more ? "\n" : more ? " {\n" : "\n    }\n");
    }
}

void print_body(Text *out, const Function *fn)
{
    text_add(out, "body:             |\n");
    FOR_BLOCKS (block, fn)
        print_block(out, fn, block);
    text_add(out, "...\n");
}

void print_function(Text *out, const Function *fn)
{
    const Node *document = &fn->source->document;
    bool allocated = !function_has_virtual_registers(fn);
    text_add(out, "---\n");
    if (!tree_find(document, "name"))
        text_format(out, "name:            %s\n", fn->name);
    if (!document->first)
        text_add(out, "tracksRegLiveness: true\n");
    FOR_CHILDREN (member, document) {
        if (IS_AMONG(member, "noVRegs"))
            text_format(out, "noVRegs:         %s\n", allocated ? "true" : "false");
        else if (IS_AMONG(member, "isSSA") && allocated)
            text_add(out, "isSSA:           false\n");
        else if (!IS_AMONG(member, "registers", "liveins", "frameInfo", "fixedStack", "stack",
                           "machineFunctionInfo", "body"))
            print_node(out, 0, member);
    }
    print_register_table(out, fn, allocated);
    print_function_live_ins(out, fn, allocated);
    print_frame(out, fn);
    print_function_info(out, fn);
    print_body(out, fn);
}
