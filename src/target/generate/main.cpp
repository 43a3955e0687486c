#include "generate.h"

#include "llvm/MC/TargetRegistry.h"

#include <numeric>

using namespace llvm;

extern "C" {
void LLVMInitializeAMDGPUTargetInfo();
void LLVMInitializeAMDGPUTarget();
void LLVMInitializeAMDGPUTargetMC();
}

void require(bool holds, const Twine &what)
{
    if (holds)
        return;
    errs() << "generate: expected that " << what << '\n';
    exit(1);
}

Backend::Backend() : module("tables", context)
{
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    Triple triple("amdgcn-amd-amdhsa");
    std::string error;
    target_machine.reset(
        TargetRegistry::lookupTarget(triple, error)->createTargetMachine(triple, "", "", {}, {}));
}

Function &Backend::function(StringRef cpu, StringRef features)
{
    Function *fn = Function::Create(FunctionType::get(Type::getVoidTy(context), false),
                                    Function::ExternalLinkage, "", module);
    fn->addFnAttr("target-cpu", cpu);
    fn->addFnAttr("target-features", features);
    return *fn;
}

const TargetSubtargetInfo &Backend::subtarget(StringRef cpu, StringRef features)
{
    return *target_machine->getSubtargetImpl(function(cpu, features));
}

TargetMachine &Backend::machine()
{
    return *target_machine;
}

size_t Table::add(const std::string &row)
{
    rows.push_back(row);
    return rows.size() - 1;
}

size_t Table::share(const std::vector<std::string> &run)
{
    auto [entry, is_new] = shared.emplace(run, rows.size());
    if (is_new)
        rows.insert(rows.end(), run.begin(), run.end());
    require(entry->second <= UINT16_MAX, "a shared table has 16-bit positions");
    return entry->second;
}

size_t Table::size() const
{
    return rows.size();
}

void Table::write(raw_ostream &out, StringRef declaration) const
{
    constexpr size_t line_width = 100;
    out << "\nconst " << declaration << " = {";
    size_t column = line_width;
    for (const std::string &row : rows) {
        if (column + row.size() >= line_width) {
            out << '\n';
            column = 0;
        }
        // A macro that stands for several rows brings its own commas.
        out << row << (row.back() == ')' ? " " : ",");
        column += row.size() + 1;
    }
    out << "\n};\n";
}

std::string number_list(Table &runs, const std::vector<int> &numbers)
{
    std::vector<std::string> list;
    for (size_t first = 0, end = 0; first < numbers.size(); first = end) {
        int steps[2] = {0, 0};
        for (end = first + 1; end < numbers.size(); end++) {
            int step = numbers[end] - numbers[end - 1];
            size_t position = end - first - 1;
            if (position < 2)
                steps[position] = step;
            else if (step != steps[position % 2])
                break;
        }
        list.push_back(row(numbers[first], end - first, row(steps[0], steps[1])));
    }
    return row(runs.share(list), list.size());
}

Table sorted_positions(const std::vector<std::string> &names)
{
    std::vector<size_t> order(names.size());
    std::iota(order.begin(), order.end(), 0);
    sort(order, [&](size_t a, size_t b) { return names[a] < names[b]; });
    Table table;
    for (size_t position : order)
        table.add(std::to_string(position));
    return table;
}

static void write_file(const Twine &path, function_ref<void(raw_ostream &)> write)
{
    ExitOnError check("generate: ");
    check(writeToOutput(path.str(), [&](raw_ostream &out) {
        out << "/* Written by `make tables` from LLVM " << LLVM_VERSION_MAJOR
            << ". Do not edit. */\n/* clang-format off */\n#include \"target/tables.h\"\n";
        write(out);
        return Error::success();
    }));
}

int main(int argc, char **argv)
{
    require(argc == 2, "the one argument is the folder to write to");
    std::string folder = argv[1];
    Backend backend;
    Table runs;
    write_file(folder + "/registers.c", [&](auto &out) { write_registers(out, backend, runs); });
    write_file(folder + "/classes.c", [&](auto &out) { write_classes(out, backend, runs); });
    write_file(folder + "/runs.c", [&](auto &out) { runs.write(out, "NumberRun number_runs[]"); });
    write_file(folder + "/opcodes.c", [&](auto &out) { write_opcodes(out, backend); });
    write_file(folder + "/processors.c", [&](auto &out) { write_processors(out, backend); });
}
