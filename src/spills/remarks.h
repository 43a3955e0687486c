/* What can be told from the remarks of -Rpass-analysis=kernel-resource-usage alone. */
#ifndef REGSCOPE_SPILLS_REMARKS_H
#define REGSCOPE_SPILLS_REMARKS_H

#include "spills/report.h"

typedef VEC(SpillReport *) SpillReports;

/* One report for each function, which has no allocation. All are the caller's to free, and so is
 * the vector. Empty after reporting an error. */
SpillReports remarks_explain(const Source *text, const LoadOptions *options, Diag *diag);

#endif
