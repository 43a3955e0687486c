// Processors, with the limits that budgets and occupancy depend on.
#include "generate.h"

#include "llvm/TargetParser/TargetParser.h"

using namespace llvm;

// LLVM installs no AMDGPU headers, but its static libraries have these.
namespace llvm::AMDGPU::IsaInfo
{
unsigned getWavefrontSize(const MCSubtargetInfo *);
unsigned getMaxWavesPerEU(const MCSubtargetInfo *);
unsigned getAddressableLocalMemorySize(const MCSubtargetInfo *);
unsigned getTotalNumVGPRs(const MCSubtargetInfo *);
unsigned getVGPRAllocGranule(const MCSubtargetInfo *, unsigned block_size, std::optional<bool>);
unsigned getAddressableNumVGPRs(const MCSubtargetInfo *, unsigned block_size);
} // namespace llvm::AMDGPU::IsaInfo

using namespace llvm::AMDGPU::IsaInfo;

static std::string wave_limits(const MCSubtargetInfo &info)
{
    return row(getTotalNumVGPRs(&info), getVGPRAllocGranule(&info, 0, std::nullopt),
               getAddressableNumVGPRs(&info, 0), info.getHwMode(MCSubtargetInfo::HwMode_RegInfo));
}

static std::string features_of(const MCSubtargetInfo &info)
{
    std::vector<std::string> features;
    for (const char *feature : {"+mai-insts", "+gfx90a-insts", "+gfx1250-insts", "+xnack-support",
                                "+architected-flat-scratch", "+sgpr-init-bug", "+cumode"})
        if (info.checkFeatures(feature))
            features.emplace_back(feature);
    return join(features, ",");
}

void write_processors(raw_ostream &out, Backend &backend)
{
    Table processors;
    for (const SubtargetSubTypeKV &entry :
         backend.subtarget("gfx900").getAllProcessorDescriptions()) {
        const MCSubtargetInfo &usual = backend.subtarget(entry.Key);
        unsigned generation = AMDGPU::getIsaVersion(entry.Key).Major;
        bool has_both_sizes = generation >= 10 && !usual.checkFeatures("+gfx1250-insts");
        const MCSubtargetInfo &wave64 =
            has_both_sizes ? backend.subtarget(entry.Key, "+wavefrontsize64") : usual;
        processors.add(row(c_string(entry.Key), generation, getWavefrontSize(&usual),
                           getMaxWavesPerEU(&usual), getAddressableLocalMemorySize(&usual),
                           wave_limits(usual), wave_limits(wave64), c_string(features_of(usual))));
    }
    out << "\nconst uint32_t processor_count = " << processors.size() << ";\n";
    processors.write(out, "Processor processors[]");
}
