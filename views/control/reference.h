/* The keys and the commands as a list of entries, for the help pane and the manuals. */
#ifndef REGSCOPE_VIEWS_CONTROL_REFERENCE_H
#define REGSCOPE_VIEWS_CONTROL_REFERENCE_H

#include "views/state/keymap.h"

void write_key_reference(const ReferenceWriter *writer);

#endif
