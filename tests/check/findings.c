#include "tests/check/findings.h"

#include <regex.h>

const char *findings_in(Run run)
{
    regex_t pattern;
    CHECK(regcomp(&pattern, "^[^ ].*: (error|warning): (bb\\.[0-9]+) .*\\[([a-z-]+)\\]$",
                  REG_EXTENDED | REG_NEWLINE) == 0);
    const char *list = "";
    regmatch_t at[4];
    for (const char *rest = run.out; regexec(&pattern, rest, 4, at, 0) == 0; rest += at[0].rm_eo) {
        list = test_format("%s%s", list, *list ? ";" : "");
        for (int i = 1; i < 4; i++)
            list = test_format("%s%s%.*s", list, *list ? " " : "", (int)(at[i].rm_eo - at[i].rm_so),
                               rest + at[i].rm_so);
    }
    regfree(&pattern);
    return list;
}

void check_findings(const char *file, int line, Run run, const char *expected)
{
    check_status(file, line, run, strstr(expected, "error") ? 1 : 0);
    check_string(file, line, "the findings", findings_in(run), expected);
}

const char *kernel_file(const char *name, const char *body)
{
    return temp_file(name, test_format("# RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900\n"
                                       "---\n"
                                       "name: kernel\n"
                                       "tracksRegLiveness: true\n"
                                       "stack:\n"
                                       "  - { id: 0, type: spill-slot, size: 4, alignment: 4 }\n"
                                       "  - { id: 1, type: spill-slot, size: 4, alignment: 4 }\n"
                                       "  - { id: 2, type: spill-slot, size: 4, alignment: 4 }\n"
                                       "  - { id: 3, type: spill-slot, size: 4, alignment: 4 }\n"
                                       "machineFunctionInfo:\n"
                                       "  isEntryFunction: true\n"
                                       "  scratchRSrcReg: '$sgpr0_sgpr1_sgpr2_sgpr3'\n"
                                       "  stackPtrOffsetReg: '$sgpr32'\n"
                                       "body: |\n"
                                       "%s...\n",
                                       body));
}
