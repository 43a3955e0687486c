// Register classes.
#include "generate.h"

#include "llvm/CodeGen/MachineModuleInfo.h"

using namespace llvm;

namespace
{

// Bits of a class's target flags. LLVM installs no header for them.
enum : uint8_t {
    HAS_VGPRS = 1 << 2,
    HAS_AGPRS = 1 << 3,
    HAS_SGPRS = 1 << 4,
};

std::string describe(const TargetRegisterInfo &info, const TargetRegisterClass &rc)
{
    auto bit = [](bool value) { return value ? 1 : 0; };
    return row(c_string(StringRef(info.getRegClassName(&rc)).lower()), rc.getID(),
               info.getRegSizeInBits(rc).getFixedValue(),
               "0x" + utohexstr(rc.LaneMask.getAsInteger()), rc.AllocationPriority,
               rc.getCopyCost(), static_cast<int>(info.getSpillWeightScaleFactor(&rc)),
               bit(rc.GlobalPriority), bit(rc.isAllocatable()), bit(rc.HasDisjunctSubRegs),
               bit(rc.TSFlags & HAS_SGPRS), bit(rc.TSFlags & HAS_VGPRS),
               bit(rc.TSFlags & HAS_AGPRS));
}

std::vector<int> subclasses(const TargetRegisterInfo &info, const TargetRegisterClass &rc)
{
    std::vector<int> ids;
    for (const TargetRegisterClass *other : info.regclasses())
        if (rc.hasSubClassEq(other))
            ids.push_back(static_cast<int>(other->getID()));
    return ids;
}

} // namespace

void write_classes(raw_ostream &out, Backend &backend, Table &runs)
{
    MachineModuleInfo functions(&backend.machine());
    const MachineFunction &with_agprs =
        functions.getOrCreateMachineFunction(backend.function("gfx90a"));
    const TargetRegisterInfo &info = *with_agprs.getSubtarget().getRegisterInfo();
    Table classes;
    std::vector<std::string> names;
    for (const TargetRegisterClass *rc : info.regclasses()) {
        require(!rc->OrderFunc, "a class has one allocation order");
        names.push_back(StringRef(info.getRegClassName(rc)).lower());
        std::string members = number_list(runs, {rc->begin(), rc->end()});
        std::string included = number_list(runs, subclasses(info, *rc));
        classes.add(row(describe(info, *rc), members, included,
                        info.getLargestLegalSuperClass(rc, with_agprs)->getID()));
    }
    out << "\nconst uint32_t class_count = " << classes.size() << ";\n";
    out << "Unpacked unpacked_classes[" << classes.size() << "];\n";
    classes.write(out, "ClassInfo class_infos[]");
    sorted_positions(names).write(out, "uint16_t classes_by_name[]");
}
