/* Stack objects, and what else a function's YAML says of it as a whole. */
#include "base/memory.h"
#include "mir/read/limits.h"
#include "mir/read/reader.h"

static const char stack_keys[] =
    " id name type offset size alignment stack-id callee-saved-register callee-saved-restored "
    "local-offset debug-info-variable debug-info-expression debug-info-location ";

static const char frame_keys[] =
    " isFrameAddressTaken isReturnAddressTaken hasStackMap hasPatchPoint stackSize "
    "offsetAdjustment maxAlignment adjustsStack hasCalls stackProtector functionContext "
    "maxCallFrameSize cvBytesOfCalleeSavedRegisters hasOpaqueSPAdjustment hasVAStart "
    "hasMustTailInVarArgFunc hasTailCall isCalleeSavedInfoValid localFrameSize savePoint "
    "restorePoint ";

static const char info_keys[] =
    " explicitKernArgSize maxKernArgAlign ldsSize gdsSize dynLDSAlign isEntryFunction "
    "isChainFunction noSignedZerosFPMath memoryBound waveLimiter hasSpilledSGPRs hasSpilledVGPRs "
    "numWaveDispatchSGPRs numWaveDispatchVGPRs scratchRSrcReg frameOffsetReg stackPtrOffsetReg "
    "bytesInStackArgArea returnsVoid argumentInfo psInputAddr psInputEnable "
    "maxMemoryClusterDWords mode highBitsOf32BitAddress occupancy spillPhysVGPRs wwmReservedRegs "
    "scavengeFI vgprForAGPRCopy sgprForEXECCopy longBranchReservedReg hasInitWholeWave "
    "dynamicVGPRBlockSize scratchReservedForDynamicVGPRs numKernargPreloadSGPRs "
    "isWholeWaveFunction ";

static const char *text_of(const Node *map, const char *key)
{
    const Node *node = tree_find(map, key);
    return node ? node->text : "";
}

static bool read_physical(Reader *reader, const Node *node, Reg *reg)
{
    if (node && node->text[0] == '%')
        return reader_fail(reader, AT_NODE(node), "expected a named register");
    return field_register(reader, node, reg);
}

static bool read_stack_object(Reader *reader, const Node *entry)
{
    const Node *id = tree_find(entry, "id");
    uint32_t label = 0;
    uint32_t size = 0;
    uint32_t alignment = 1;
    Reg saved = REG_NONE;
    if (!id)
        return reader_fail(reader, AT_NODE(entry), "a stack object needs an 'id'");
    if (!reader_label(reader, AT_NODE(id), id->text, &label) ||
        !field_number(reader, entry, "size", &size) ||
        !field_number(reader, entry, "alignment", &alignment) ||
        !read_physical(reader, tree_find(entry, "callee-saved-register"), &saved))
        return false;
    if (names_find(&reader->frame, name_of_number(label)) != NAME_ABSENT)
        return reader_fail(reader, AT_NODE(id), "%%stack.%u is declared twice", label);
    if (size > LIMIT_STACK_OBJECT_BYTES)
        return reader_fail(reader, AT_NODE(tree_find(entry, "size")),
                           "this size is above the limit of %d", LIMIT_STACK_OBJECT_BYTES);
    field_check_keys(reader, entry, stack_keys);

    Function *fn = reader->fn;
    int32_t position = reader_add_frame_object(reader, label, size, MAX(alignment, 1));
    FrameObject *object = fn->frame.items[position];
    object->spill_slot = strcmp(text_of(entry, "type"), "spill-slot") == 0;
    object->sgpr_spill = strcmp(text_of(entry, "stack-id"), "sgpr-spill") == 0;
    object->owner = saved;
    object->source =
        arena_copy(&fn->arena, &(FrameSource){entry, text_of(entry, "name")}, sizeof(FrameSource));
    fn->info.has_var_sized_objects |= strcmp(text_of(entry, "type"), "variable-sized") == 0;
    return true;
}

static bool read_fixed_object(Reader *reader, const Node *entry)
{
    FixedObject object = {.entry = entry};
    if (!tree_find(entry, "id"))
        return reader_fail(reader, AT_NODE(entry), "a stack object needs an 'id'");
    if (!field_number(reader, entry, "id", &object.label) ||
        !field_flag(reader, entry, "isImmutable", &object.immutable))
        return false;
    vec_push_in(&reader->fn->arena, reader->source->fixed_objects, object);
    reader->fn->info.fixed_object_count++;
    return true;
}

const FixedObject *find_fixed_object(const FunctionSource *source, const char *digits)
{
    unsigned long label = strtoul(digits, NULL, 10);
    /* llc numbers them by position. */
    if (label < source->fixed_objects.count && source->fixed_objects.items[label].label == label)
        return &source->fixed_objects.items[label];
    FOR_EACH (object, source->fixed_objects)
        if (object->label == label)
            return object;
    return NULL;
}

bool read_frame(Reader *reader)
{
    const Node *document = &reader->source->document;
    const Node *frame = tree_find(document, "frameInfo");
    const Node *fixed = tree_find(document, "fixedStack");
    const Node *stack = tree_find(document, "stack");
    FunctionInfo *info = &reader->fn->info;
    if (!field_expect(reader, frame, NODE_MAP) || !field_expect(reader, fixed, NODE_LIST) ||
        !field_expect(reader, stack, NODE_LIST) ||
        !field_flag(reader, frame, "hasCalls", &info->has_calls) ||
        !field_flag(reader, frame, "hasTailCall", &info->has_tail_call) ||
        !field_flag(reader, frame, "isFrameAddressTaken", &info->frame_address_taken) ||
        !field_number(reader, frame, "maxAlignment", &info->max_alignment) ||
        !field_number(reader, frame, "stackSize", &info->stack_size))
        return false;
    info->max_alignment = MAX(info->max_alignment, 1);
    field_check_keys(reader, frame, frame_keys);
    FOR_CHILDREN (entry, fixed)
        if (!read_fixed_object(reader, entry))
            return false;
    FOR_CHILDREN (entry, stack)
        if (!read_stack_object(reader, entry))
            return false;
    return true;
}

bool read_function_live_ins(Reader *reader)
{
    const Node *list = tree_find(&reader->source->document, "liveins");
    if (!field_expect(reader, list, NODE_LIST))
        return false;
    FOR_CHILDREN (entry, list) {
        FunctionLiveIn live_in = {0};
        if (!read_physical(reader, tree_find(entry, "reg"), &live_in.phys) ||
            !field_register(reader, tree_find(entry, "virtual-reg"), &live_in.vreg))
            return false;
        if (!live_in.phys)
            return reader_fail(reader, AT_NODE(entry), "a live-in needs a 'reg'");
        vec_push_in(&reader->fn->arena, reader->source->live_ins, live_in);
    }
    return true;
}

static bool read_register_list(Reader *reader, const Node *list, Regs *regs)
{
    if (!field_expect(reader, list, NODE_LIST))
        return false;
    FOR_CHILDREN (item, list) {
        Reg reg = REG_NONE;
        if (!read_physical(reader, item, &reg))
            return false;
        if (reg && numbers_find(regs, reg) < 0)
            vec_push_in(&reader->fn->arena, *regs, reg);
    }
    return true;
}

bool read_function_info(Reader *reader)
{
    const Node *map = tree_find(&reader->source->document, "machineFunctionInfo");
    FunctionInfo *info = &reader->fn->info;
    field_check_keys(reader, map, info_keys);
    const Node *arguments = tree_find(map, "argumentInfo");
    FOR_CHILDREN (argument, arguments)
        if (argument->key)
            reader->fn->attributes.preloaded_sgprs += argument_sgprs(argument->key->text);
    return field_expect(reader, map, NODE_MAP) &&
           field_flag(reader, map, "isEntryFunction", &info->is_entry) &&
           field_flag(reader, map, "isWholeWaveFunction", &info->is_whole_wave) &&
           field_flag(reader, map, "hasSpilledSGPRs", &info->has_spilled_sgprs) &&
           field_flag(reader, map, "hasSpilledVGPRs", &info->has_spilled_vgprs) &&
           field_number(reader, map, "occupancy", &info->occupancy) &&
           field_number(reader, map, "ldsSize", &info->lds_size) &&
           read_physical(reader, tree_find(map, "scratchRSrcReg"), &info->scratch_rsrc) &&
           read_physical(reader, tree_find(map, "stackPtrOffsetReg"), &info->stack_pointer) &&
           read_physical(reader, tree_find(map, "frameOffsetReg"), &info->frame_pointer) &&
           read_physical(reader, tree_find(map, "longBranchReservedReg"), &info->long_branch) &&
           read_physical(reader, tree_find(map, "sgprForEXECCopy"), &info->sgpr_for_exec_copy) &&
           read_physical(reader, tree_find(map, "vgprForAGPRCopy"), &info->vgpr_for_agpr_copy) &&
           read_register_list(reader, tree_find(map, "wwmReservedRegs"), &info->wwm_reserved) &&
           read_register_list(reader, tree_find(map, "spillPhysVGPRs"), &info->spill_phys_vgprs);
}
