#ifndef REGSCOPE_CLI_PRESSURE_PASSES_H
#define REGSCOPE_CLI_PRESSURE_PASSES_H

#include "cli/cli.h"

Status run_pressure_passes(const Options *options);

#endif
