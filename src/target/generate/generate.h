// Writes the tables of ../tables.h from LLVM 22's description of AMDGPU.
#ifndef REGSCOPE_TARGET_GENERATE_GENERATE_H
#define REGSCOPE_TARGET_GENERATE_GENERATE_H

#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"

#include <map>
#include <string>
#include <vector>

// Hands out LLVM's subtargets, which it ties to functions.
class Backend
{
  public:
    Backend();
    llvm::Function &function(llvm::StringRef cpu, llvm::StringRef features = "");
    const llvm::TargetSubtargetInfo &subtarget(llvm::StringRef cpu, llvm::StringRef features = "");
    llvm::TargetMachine &machine();

  private:
    llvm::LLVMContext context;
    llvm::Module module;
    std::unique_ptr<llvm::TargetMachine> target_machine;
};

// The rows of one C array.
class Table
{
  public:
    size_t add(const std::string &row);
    // The position of these consecutive rows, which are added only the first time.
    size_t share(const std::vector<std::string> &run);
    size_t size() const;
    void write(llvm::raw_ostream &out, llvm::StringRef declaration) const;

  private:
    std::vector<std::string> rows;
    std::map<std::vector<std::string>, size_t> shared;
};

// Stops the generator where LLVM breaks an assumption of the tables.
void require(bool holds, const llvm::Twine &what);

// Adds the numbers to `runs`, and returns the initialiser of their NumberList.
std::string number_list(Table &runs, const std::vector<int> &numbers);
// The positions of the names, in the names' order.
Table sorted_positions(const std::vector<std::string> &names);

void write_registers(llvm::raw_ostream &out, Backend &backend, Table &runs);
void write_classes(llvm::raw_ostream &out, Backend &backend, Table &runs);
void write_opcodes(llvm::raw_ostream &out, Backend &backend);
void write_processors(llvm::raw_ostream &out, Backend &backend);

// A row with one field for each argument.
template <typename... Fields> std::string row(const Fields &...fields)
{
    std::string text;
    ((text += (text.empty() ? "{" : ",") + llvm::formatv("{0}", fields).str()), ...);
    return text + "}";
}

inline std::string c_string(llvm::StringRef text)
{
    return '"' + text.str() + '"';
}

#endif
