/* One function as a short file of its own. */
#include "base/memory.h"
#include "base/words.h"
#include "mir/print/internal.h"

#include <ctype.h>

/* ---- The IR ---- */

static bool in_symbol(char byte)
{
    return isalnum((unsigned char)byte) || (byte && strchr("_.$-", byte));
}

/* With its `@` and any quotes. */
static const char *symbol_at(Arena *arena, const char *at)
{
    size_t length = 1;
    const char *closing = at[1] == '"' ? strchr(at + 2, '"') : NULL;
    while (!closing && in_symbol(at[length]))
        length++;
    return arena_string(arena, at, closing ? (size_t)(closing + 1 - at) : length);
}

static void add_quoted(Text *out, const char *text)
{
    text_add(out, "\"");
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        text_format(out, isprint(*byte) && !strchr("\"\\", *byte) ? "%c" : "\\%02X", *byte);
    text_add(out, "\"");
}

static const char *own_symbol(Arena *arena, const char *name)
{
    bool plain = !isdigit((unsigned char)*name);
    for (const char *byte = name; *byte; byte++)
        plain &= in_symbol(*byte);
    Text text = {0};
    (plain ? text_add : add_quoted)(&text, name);
    const char *symbol = arena_format(arena, "@%s", text_string(&text));
    text_free(&text);
    return symbol;
}

/* The line of the IR that introduces `symbol`; empty if there is none. */
static Lines introduction(const Module *module, const char *symbol)
{
    Lines rest = module->ir;
    for (Lines line; lines_take(&rest, &line);) {
        line = line_trimmed(line);
        bool is_function = line_starts(line, "define ") || line_starts(line, "declare ");
        const char *at = is_function ? lines_find(line, "@") : line.start;
        if (at && line_starts((Lines){at, line.end, 0}, symbol) && !in_symbol(at[strlen(symbol)]))
            return line;
    }
    return (Lines){symbol, symbol, 0};
}

/* The model does not tell one kind of shader from another, so the word is the file's own. */
static void print_convention(Text *out, Lines line)
{
    line.end = line.start < line.end ? lines_find(line, "@") : line.end;
    const char *word = lines_find(line, " amdgpu_");
    word = word ? word : lines_find(line, " spir_kernel");
    if (word)
        text_format(out, " %.*s", (int)strcspn(word + 1, " "), word + 1);
}

static void print_declaration(Text *out, const Module *module, const char *symbol)
{
    Lines line = introduction(module, symbol);
    if (!line_starts(line, "@")) {
        text_add(out, "  declare");
        print_convention(out, line);
        text_format(out, " void %s()\n", symbol);
        return;
    }
    const char *space = lines_find(line, "addrspace(");
    text_format(out, "  %s = external addrspace(%lu) global i32\n", symbol,
                space ? strtoul(space + strlen("addrspace("), NULL, 10) : 0);
}

static void print_declarations(Text *out, Arena *arena, const Function *fn, const char *own)
{
    Map known = {0};
    *map_at_text(&known, own, strlen(own)) = 1;
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            FOR_OPERANDS (op, instr) {
                bool may_be_global = op->kind == OPERAND_OTHER && op->text[0] != '&';
                const char *at = may_be_global ? strchr(op->text, '@') : NULL;
                const char *symbol = at ? symbol_at(arena, at) : own;
                if (!(*map_at_text(&known, symbol, strlen(symbol)))++)
                    print_declaration(out, fn->source->module, symbol);
            }
        }
    }
    map_free(&known);
}

static void print_attribute(Text *out, const Attribute *attribute)
{
    text_add(out, " ");
    bool is_keyword = !strchr(attribute->key, '-') && strcmp(attribute->key, "stackrealign") != 0;
    (is_keyword ? text_add : add_quoted)(out, attribute->key);
    if (*attribute->value) {
        text_add(out, "=");
        add_quoted(out, attribute->value);
    }
}

static void print_ir(Text *out, const Function *fn)
{
    Arena arena = {0};
    const char *own = own_symbol(&arena, fn->name);
    text_add(out, "--- |\n");
    print_declarations(out, &arena, fn, own);
    text_add(out, "  define");
    print_convention(out, introduction(fn->source->module, own));
    text_format(out, " void %s()%s { unreachable }\n", own, fn->attributes.count ? " #0" : "");
    text_add(out, fn->attributes.count ? "  attributes #0 = {" : "");
    for (uint32_t i = 0; i < fn->attributes.count; i++)
        print_attribute(out, &fn->attributes.list[i]);
    text_add(out, fn->attributes.count ? " }\n...\n" : "...\n");
    arena_free(&arena);
}

/* ---- The document ---- */

static bool has_default(const Node *member)
{
    static const char *const defaults[] = {"", "0", "false", "4294967295"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(defaults); i++)
        found |= strcmp(member->text, defaults[i]) == 0;
    return found && !member->first;
}

/* Appends the key with `members` under it, unless there are none. Frees them. */
static void print_section(Text *out, const char *key, Text *members)
{
    if (members->count)
        text_format(out, "%s:\n%s", key, text_string(members));
    text_free(members);
}

/* Releases before LLVM 20 know no `flags`. */
static void print_registers(Text *out, const Function *fn)
{
    Text members = {0};
    FOR_EACH (entry, fn->vregs) {
        const Vreg *vreg = *entry;
        text_format(&members, "  - { id: %u, class: %s", vreg_index(vreg->reg), vreg->rc->name);
        if (vreg->hints.count && vreg->hints.items[0]) {
            text_add(&members, ", preferred-register: ");
            print_quoted_register(&members, fn, vreg->hints.items[0]);
        }
        text_add(&members, vreg->wwm ? ", flags: [ WWM_REG ] }\n" : " }\n");
    }
    print_section(out, "registers", &members);
}

static void print_frame(Text *out, const Function *fn)
{
    Text members = {0};
    FOR_CHILDREN (member, tree_find(&fn->source->document, "frameInfo"))
        if (!has_default(member) &&
            !(IS_AMONG(member, "maxAlignment") && strcmp(member->text, "1") == 0))
            print_node(&members, 2, member);
    print_section(out, "frameInfo", &members);
    if (fn->source->fixed_objects.count)
        print_fixed_objects(out, fn->source);
    for (uint32_t i = 0; i < fn->frame.count; i++) {
        const FrameObject *object = fn->frame.items[i];
        if (!object->dead && !object->size && fn->info.has_var_sized_objects)
            text_format(&members, "  - { id: %u, type: variable-sized }\n", i);
        else if (!object->dead)
            print_stack_object(&members, object, i);
    }
    print_section(out, "stack", &members);
}

static void print_register_unless(Text *out, const Function *fn, const char *key, Reg reg,
                                  Reg usual)
{
    if (reg && reg != usual)
        print_register_field(out, fn, key, reg);
}

static void print_function_info(Text *out, const Function *fn)
{
    const FunctionInfo *info = &fn->info;
    Text members = {0};
    FOR_CHILDREN (member, tree_find(&fn->source->document, "machineFunctionInfo"))
        if (!has_default(member) &&
            IS_AMONG(member, "isEntryFunction", "isChainFunction", "isWholeWaveFunction", "ldsSize",
                     "hasSpilledSGPRs", "hasSpilledVGPRs", "argumentInfo", "psInputAddr",
                     "psInputEnable", "occupancy", "hasInitWholeWave", "dynamicVGPRBlockSize",
                     "numKernargPreloadSGPRs", "bytesInStackArgArea"))
            print_node(&members, 2, member);
    print_register_unless(&members, fn, "scratchRSrcReg", info->scratch_rsrc,
                          special_regs.private_rsrc_reg);
    print_register_unless(&members, fn, "frameOffsetReg", info->frame_pointer, special_regs.fp_reg);
    print_register_unless(&members, fn, "stackPtrOffsetReg", info->stack_pointer,
                          special_regs.sp_reg);
    print_register_unless(&members, fn, "sgprForEXECCopy", info->sgpr_for_exec_copy, REG_NONE);
    print_register_unless(&members, fn, "longBranchReservedReg", info->long_branch, REG_NONE);
    print_register_unless(&members, fn, "vgprForAGPRCopy", info->vgpr_for_agpr_copy, REG_NONE);
    print_register_list(&members, "spillPhysVGPRs", &info->spill_phys_vgprs);
    print_register_list(&members, "wwmReservedRegs", &info->wwm_reserved);
    print_section(out, "machineFunctionInfo", &members);
}

void print_standalone(Text *out, const Function *fn, bool with_table)
{
    print_ir(out, fn);
    text_add(out, "---\n");
    const Node *name = tree_find(&fn->source->document, "name");
    if (name)
        print_node(out, 0, name);
    else
        text_format(out, "name:            %s\n", fn->name);
    text_add(out, "tracksRegLiveness: true\n");
    if (with_table)
        print_registers(out, fn);
    print_frame(out, fn);
    print_function_info(out, fn);
    print_body(out, fn);
}
