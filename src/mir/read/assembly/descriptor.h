/* What a kernel's descriptor and metadata say, put as MIR would have it. */
#ifndef REGSCOPE_MIR_READ_ASSEMBLY_DESCRIPTOR_H
#define REGSCOPE_MIR_READ_ASSEMBLY_DESCRIPTOR_H

#include "mir/function.h"
#include "mir/read/assembly/stated.h"

/* Keeps a copy of `stated`, and adds the attributes from which the wave size and budget follow. */
void descriptor_set_attributes(Arena *arena, Attributes *attributes, const StatedResources *stated);
/* Lists what the hardware preloads as the entry's live-ins, if there is a descriptor. */
void descriptor_add_live_ins(Function *fn);

#endif
