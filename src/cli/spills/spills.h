/* The forms in which the `spills` command writes a report. */
#ifndef REGSCOPE_CLI_SPILLS_SPILLS_H
#define REGSCOPE_CLI_SPILLS_SPILLS_H

#include "cli/json.h"
#include "spills/report.h"

/* `format` is text or Markdown. */
/* Only its name and limitation, for a function that never runs. */
void write_spill_heading(Text *out, const SpillReport *report, Format format);
void write_spill_report(Text *out, const SpillReport *report, Format format);
json_t *spill_report_json(const SpillReport *report);

#endif
