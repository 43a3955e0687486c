// Opcodes, with their properties and operands.
#include "generate.h"

#include "target/opcode_flags.h"
#include "target/opcode_stem.h"

using namespace llvm;

// LLVM installs no AMDGPU headers, but its static libraries have these.
namespace llvm::AMDGPU
{
struct MIMGInfo {
    uint16_t opcode, base_opcode;
    uint8_t encoding, data_words, address_words, address_operands;
};
const MIMGInfo *getMIMGInfo(unsigned opcode);
int getMFMASrcCVDstAGPROp(uint16_t opcode);
} // namespace llvm::AMDGPU

namespace
{

constexpr unsigned hardware_modes = 5;

// Positions in an opcode's target flags.
enum Format {
    SALU = 0,
    VALU = 1,
    VOP1 = 7,
    VOP2 = 8,
    VOP3 = 10,
    SDWA = 14,
    MUBUF = 17,
    MTBUF = 18,
    SMEM = 19,
    MIMG = 20,
    VIMAGE = 21,
    VSAMPLE = 22,
    EXPORT = 23,
    FLAT = 24,
    DS = 25,
    MAI = 54,
};

OpcodeFlags spill_flag(StringRef name)
{
    if (!name.consume_front("SI_SPILL_") ||
        !(name.ends_with("_SAVE") || name.ends_with("_RESTORE")))
        return 0;
    if (name.starts_with("WWM_"))
        return OPCODE_WWM_SPILL;
    return name.starts_with("S") ? OPCODE_SGPR_SPILL : OPCODE_VECTOR_SPILL;
}

OpcodeFlags flags_of(const MCInstrDesc &desc, StringRef name)
{
    auto is = [&](auto... formats) { return ((desc.TSFlags >> formats & 1) || ...); };
    bool is_debug = name.starts_with("DBG_") || name == "PSEUDO_PROBE";
    const std::pair<OpcodeFlags, bool> properties[] = {
        {OPCODE_TERMINATOR, desc.isTerminator()},
        {OPCODE_BRANCH, desc.isBranch()},
        {OPCODE_BARRIER, desc.isBarrier()},
        {OPCODE_CALL, desc.isCall()},
        {OPCODE_RETURN, desc.isReturn()},
        {OPCODE_MAY_LOAD, desc.mayLoad()},
        {OPCODE_MAY_STORE, desc.mayStore()},
        {OPCODE_SIDE_EFFECTS, desc.hasUnmodeledSideEffects()},
        {OPCODE_MAY_RAISE_FP, desc.mayRaiseFPException()},
        {OPCODE_NOT_DUPLICABLE, desc.isNotDuplicable()},
        {OPCODE_REMATERIALISABLE, desc.isRematerializable()},
        {OPCODE_CHEAP, desc.isAsCheapAsAMove()},
        {OPCODE_COMPARE, desc.isCompare()},
        {OPCODE_DEBUG, is_debug},
        {OPCODE_LABEL, !is_debug && (name.ends_with("_LABEL") || name == "CFI_INSTRUCTION")},
        {OPCODE_GENERIC, name.starts_with("G_")},
        {OPCODE_SALU, is(SALU)},
        {OPCODE_VALU, is(VALU)},
        {OPCODE_SMEM, is(SMEM)},
        {OPCODE_VECTOR_MEMORY, is(MUBUF, MTBUF, MIMG, VIMAGE, VSAMPLE, EXPORT, FLAT, DS)},
        {OPCODE_PLAIN_VOP, is(VOP1, VOP2, VOP3, SDWA)},
        {OPCODE_MFMA, is(MAI) && !name.starts_with("V_ACCVGPR_")},
        {OPCODE_IMAGE, is(MIMG, VIMAGE, VSAMPLE)},
        {OPCODE_VGPR_MFMA, AMDGPU::getMFMASrcCVDstAGPROp(desc.getOpcode()) >= 0},
    };
    OpcodeFlags flags = spill_flag(name);
    for (auto [flag, holds] : properties)
        flags |= holds ? flag : 0;
    return flags;
}

struct OpcodeTables {
    const TargetInstrInfo &info;
    const TargetRegisterInfo &registers;
    Table types, lists, shapes;

    size_t operand_type(const MCInstrDesc &desc, unsigned position)
    {
        std::vector<std::string> classes;
        for (unsigned mode = 0; mode < hardware_modes; mode++)
            classes.push_back(
                std::to_string(info.MCInstrInfo::getOpRegClassID(desc.operands()[position], mode)));
        int early_clobber = desc.getOperandConstraint(position, MCOI::EARLY_CLOBBER) >= 0;
        return types.share(
            {row(row(join(classes, ",")), desc.getOperandConstraint(position, MCOI::TIED_TO),
                 early_clobber)});
    }

    // Separate addresses stand just before the resource, which is the first scalar operand.
    std::pair<unsigned, unsigned> addresses(const MCInstrDesc &desc, StringRef name) const
    {
        if (!name.contains("_nsa_gfx1"))
            return {0, 0};
        const AMDGPU::MIMGInfo *image = AMDGPU::getMIMGInfo(desc.getOpcode());
        require(image && image->opcode == desc.getOpcode(), name + " is in the image table");
        unsigned resource = 0;
        while (!StringRef(registers.getRegClassName(info.getRegClass(desc, resource)))
                    .starts_with("S"))
            resource++;
        // LLVM overcounts where a sample without a result packs its last addresses in a tuple.
        unsigned count = std::min<unsigned>(image->address_operands, resource);
        return {resource - count, count};
    }

    size_t shape(const MCInstrDesc &desc, StringRef name)
    {
        std::vector<std::string> operands;
        std::vector<std::string> implicits;
        for (unsigned position = 0; position < desc.getNumOperands(); position++)
            operands.push_back(std::to_string(operand_type(desc, position)));
        for (MCPhysReg reg : concat<const MCPhysReg>(desc.implicit_defs(), desc.implicit_uses()))
            implicits.push_back(std::to_string(reg));
        size_t operand_list = lists.share(operands);
        size_t implicit_list = lists.share(implicits);
        auto [first_address, address_count] = addresses(desc, name);
        return shapes.share(
            {row("0x" + utohexstr(flags_of(desc, name)), operand_list, implicit_list,
                 desc.getNumOperands(), desc.getNumDefs(), desc.implicit_defs().size(),
                 desc.implicit_uses().size(), first_address, address_count)});
    }
};

// opcode_agpr_form finds the other form by name.
void check_agpr_form(const TargetInstrInfo &info, unsigned opcode)
{
    int other = AMDGPU::getMFMASrcCVDstAGPROp(opcode);
    auto [before, after] = info.getName(opcode).split("_vgprcd");
    require(other < 0 || info.getName(other) == (before + after).str(),
            info.getName(opcode) + " is its AGPR form's name with _vgprcd");
}

// The encodings of single processors appear only after the last machine pass, except these.
bool appears_in_mir(const MCInstrDesc &desc, StringRef name)
{
    return desc.isPseudo() || name.starts_with("IMAGE_") || name.starts_with("V_DUAL_");
}

} // namespace

void write_opcodes(raw_ostream &out, Backend &backend)
{
    const TargetSubtargetInfo &subtarget = backend.subtarget("gfx900");
    const TargetInstrInfo &info = *subtarget.getInstrInfo();
    OpcodeTables tables{info, *subtarget.getRegisterInfo(), {}, {}, {}};
    Table suffixes;
    std::map<std::string, std::vector<std::string>> by_stem;
    for (unsigned opcode = 0; opcode < info.getNumOpcodes(); opcode++) {
        StringRef name = info.getName(opcode);
        if (!appears_in_mir(info.get(opcode), name))
            continue;
        check_agpr_form(info, opcode);
        size_t stem = opcode_stem_length(name.data(), name.size());
        require(stem < OPCODE_STEM_SIZE && name.size() - stem < OPCODE_SUFFIX_SIZE, name + " fits");
        size_t suffix = suffixes.share({c_string(name.substr(stem))});
        by_stem[name.take_front(stem).str()].push_back(
            row(suffix, tables.shape(info.get(opcode), name)));
    }

    Table variants;
    Table families;
    size_t count = 0;
    for (const auto &[stem, members] : by_stem) {
        families.add(row(c_string(stem), count, variants.share(members), members.size()));
        count += members.size();
    }
    out << "\nconst uint32_t opcode_count = " << count << ";\n";
    out << "const uint32_t opcode_family_count = " << families.size() << ";\n";
    out << "Unpacked unpacked_opcodes[" << count << "];\n";
    tables.types.write(out, "OperandType operand_types[]");
    tables.lists.write(out, "uint16_t operand_lists[]");
    tables.shapes.write(out, "OpcodeShape opcode_shapes[]");
    suffixes.write(out, "char opcode_suffixes[][OPCODE_SUFFIX_SIZE]");
    variants.write(out, "OpcodeVariant opcode_variants[]");
    families.write(out, "OpcodeFamily opcode_families[]");
}
