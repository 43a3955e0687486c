/* Findings as SARIF 2.1.0, which code review tools read. */
#ifndef REGSCOPE_CLI_CHECK_SARIF_H
#define REGSCOPE_CLI_CHECK_SARIF_H

#include <jansson.h>
#include <stdbool.h>

/* `functions` is that array of check's JSON. `finished` is false if any input went unchecked. */
json_t *sarif_document(const json_t *functions, bool finished);

#endif
