// Physical registers, units, subregister indexes and call masks.
#include "generate.h"

using namespace llvm;

namespace
{

struct Phys {
    unsigned reg, first_unit, unit_count;
    std::string bank = "BANK_SPECIAL";
    unsigned index = 0;
    unsigned base_class = 0; // one more than its id
};

Phys describe(const TargetRegisterInfo &info, unsigned reg)
{
    std::vector<unsigned> units;
    for (MCRegUnit unit : info.regunits(reg))
        units.push_back(static_cast<unsigned>(unit));
    Phys phys{reg, units.front(), static_cast<unsigned>(units.size())};
    StringRef name = info.getName(reg);
    if (StringRef rest = name.substr(1); rest.consume_front("GPR") && isDigit(rest.front())) {
        phys.bank = "BANK_" + name.take_front(4).str();
        rest.consumeInteger(10, phys.index);
    }
    if (const TargetRegisterClass *base = info.getPhysRegBaseClass(reg))
        phys.base_class = base->getID() + 1;
    if (units.back() - units.front() + 1 != units.size()) {
        // Only the likes of FLAT_SCR_vi, which exist for the encoder and never appear in code.
        require(!phys.base_class, name + " has consecutive units");
        phys.unit_count = 2;
    }
    return phys;
}

// Whether `next` is the same kind of register as `last`, further along its bank.
bool continues(const Phys &last, const Phys &next)
{
    return next.bank != "BANK_SPECIAL" && next.bank == last.bank &&
           next.unit_count == last.unit_count && next.index > last.index;
}

struct RegisterTables {
    Table infos, words, halves, specials;

    void add_special(const TargetRegisterInfo &info, const Phys &phys)
    {
        infos.add(row(phys.first_unit, 0, phys.unit_count, phys.bank));
        specials.add(
            row(c_string(StringRef(info.getName(phys.reg)).lower()), phys.reg, phys.base_class));
    }

    void add_series(const TargetRegisterInfo &info, ArrayRef<Phys> series)
    {
        const Phys &first = series.front();
        unsigned step = series[1].index;
        unsigned other_class = first.base_class;
        for (auto [position, phys] : enumerate(series)) {
            require(phys.index == position * step, "a series is evenly spaced from 0");
            if (phys.base_class != first.base_class)
                other_class = phys.base_class;
        }
        std::string entry = row(first.reg, series.size(), step, row(first.base_class, other_class));
        bool is_high = StringRef(info.getName(first.reg)).ends_with("HI16");
        (first.unit_count == 1 ? halves : words)
            .add(formatv("[{0}][{1}]={2}", first.bank,
                         first.unit_count == 1 ? is_high : first.unit_count / 2, entry));
        for (size_t length : {16, 4, 1})
            for (; series.size() >= length; series = series.drop_front(length))
                infos.add(formatv("PHYS_{0}({1},{2},{3},{4},{5})", length, series[0].first_unit,
                                  series[0].index, step, first.unit_count, first.bank));
    }
};

void write_physical(raw_ostream &out, const TargetRegisterInfo &info, ArrayRef<Phys> all)
{
    RegisterTables tables;
    tables.infos.add(row(0, 0, 0, "BANK_SPECIAL"));
    for (size_t length = 0; !all.empty(); all = all.drop_front(length)) {
        for (length = 1; length < all.size() && continues(all[length - 1], all[length]);)
            length++;
        if (all[0].bank == "BANK_SPECIAL")
            tables.add_special(info, all[0]);
        else
            tables.add_series(info, all.take_front(length));
    }
    out << "\nconst uint32_t phys_count = " << info.getNumRegs() << ";\n";
    out << "const uint32_t special_register_count = " << tables.specials.size() << ";\n";
    tables.infos.write(out, "PhysInfo phys_infos[]");
    tables.words.write(out, "RegisterSeries word_series[BANK_COUNT][MAX_WORDS + 1]");
    tables.halves.write(out, "RegisterSeries half_series[BANK_COUNT][2]");
    tables.specials.write(out, "SpecialRegister special_registers[]");
}

void write_named(raw_ostream &out, const TargetRegisterInfo &info)
{
    Table named;
    for (StringRef name : {"exec", "exec_lo", "exec_hi", "vcc", "vcc_lo", "vcc_hi", "scc", "m0",
                           "mode", "private_rsrc_reg", "sp_reg", "fp_reg"})
        for (unsigned reg = 1; reg < info.getNumRegs(); reg++)
            if (name.equals_insensitive(info.getName(reg)))
                named.add(formatv(".{0}={1}", name, reg));
    named.write(out, "SpecialRegs special_regs");
}

// Each unit's 32-bit register, or its only one.
std::vector<int> unit_owners(const TargetRegisterInfo &info)
{
    std::vector<int> owners;
    for (MCRegUnit unit : info.regunits()) {
        MCRegister owner = *MCRegUnitRootIterator(unit, &info);
        StringRef half = info.getName(owner);
        if (half.consume_back("_LO16") || half.consume_back("_HI16"))
            owner = *find_if(info.superregs(owner),
                             [&](MCRegister whole) { return half == info.getName(whole); });
        owners.push_back(static_cast<int>(owner.id()));
    }
    return owners;
}

void write_units(raw_ostream &out, const TargetRegisterInfo &info)
{
    Table owners;
    for (int owner : unit_owners(info))
        owners.add(std::to_string(owner));
    out << "\nconst uint32_t unit_count = " << owners.size() << ";\n";
    owners.write(out, "uint16_t unit_registers[]");
}

void write_subregs(raw_ostream &out, const TargetRegisterInfo &info)
{
    Table subregs;
    Table by_halves;
    std::vector<std::string> names = {""};
    subregs.add(row(c_string(""), 0, 0));
    for (unsigned index = 1; index < info.getNumSubRegIndices(); index++) {
        unsigned first = info.getSubRegIdxOffset(index) / 16;
        unsigned count = info.getSubRegIdxSize(index) / 16;
        names.emplace_back(info.getSubRegIndexName(index));
        subregs.add(row(c_string(names.back()), first, count));
        by_halves.add(formatv("[{0}][{1}]={2}", first, count, index));
    }
    out << "\nconst uint32_t subreg_count = " << subregs.size() << ";\n";
    subregs.write(out, "SubRegInfo subregs[]");
    sorted_positions(names).write(out, "SubReg subregs_by_name[]");
    by_halves.write(out, "SubReg subregs_by_halves[MAX_HALVES][MAX_HALVES + 1]");
}

void write_masks(raw_ostream &out, const TargetRegisterInfo &info, Table &runs)
{
    std::vector<int> words = unit_owners(info);
    words.erase(std::unique(words.begin(), words.end()), words.end());
    Table masks;
    for (auto [name, mask] : zip(info.getRegMaskNames(), info.getRegMasks())) {
        std::vector<int> saved;
        for (int reg : words)
            if (!MachineOperand::clobbersPhysReg(mask, reg))
                saved.push_back(reg);
        masks.add(row(c_string(StringRef(name).lower()), number_list(runs, saved)));
    }
    out << "\nconst uint32_t named_mask_count = " << masks.size() << ";\n";
    out << "Unpacked unpacked_masks[" << masks.size() << "];\n";
    masks.write(out, "NamedMask named_masks[]");
}

} // namespace

void write_registers(raw_ostream &out, Backend &backend, Table &runs)
{
    const TargetRegisterInfo &info = *backend.subtarget("gfx900").getRegisterInfo();
    std::vector<Phys> all;
    for (unsigned reg = 1; reg < info.getNumRegs(); reg++)
        all.push_back(describe(info, reg));
    write_physical(out, info, all);
    write_named(out, info);
    write_units(out, info);
    write_subregs(out, info);
    write_masks(out, info, runs);
}
