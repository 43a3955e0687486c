#include "mir/range_print.h"

#include <inttypes.h>

static void range_print(Text *out, const Range *range)
{
    if (range_is_empty(range))
        text_add(out, "EMPTY");
    FOR_EACH (segment, range->segments)
        text_format(out, "[" SLOT_FORMAT "," SLOT_FORMAT ":%u)", SLOT_ARGS(segment->start),
                    SLOT_ARGS(segment->end), segment->value);
    for (ValueId value = 0; value < range->values.count; value++) {
        Slot def = range->values.items[value];
        if (def)
            text_format(out, " %u@" SLOT_FORMAT "%s", value, SLOT_ARGS(def),
                        value_is_phi(range, value) ? "-phi" : "");
        else
            text_format(out, " %u@x", value);
    }
}

void interval_print(Text *out, const Interval *interval)
{
    range_print(out, &interval->main);
    FOR_SUBRANGES (sub, interval) {
        text_format(out, "  L%016" PRIX64 " ", sub->lanes);
        range_print(out, sub);
    }
}
