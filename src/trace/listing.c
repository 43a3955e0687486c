#include "trace/listing.h"

enum {
    USUAL_LIMIT = 12
};

static uint32_t limit_of(const Listing *listing)
{
    return listing->limit ? listing->limit : USUAL_LIMIT;
}

/* The last item is kept apart, since only the end shows whether a comma or `and` precedes it. */
static void retire_last(Listing *listing)
{
    if (listing->earlier.count)
        text_add(&listing->earlier, ", ");
    text_add(&listing->earlier, text_string(&listing->last));
    text_clear(&listing->last);
}

void listing_add(Listing *listing, const char *format, ...)
{
    if (listing->count++ >= limit_of(listing))
        return;
    retire_last(listing);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&listing->last, format, arguments);
    va_end(arguments);
}

void listing_write(Listing *listing, Text *out, const char *before, const char *after)
{
    if (listing->count > limit_of(listing)) {
        retire_last(listing);
        text_format(&listing->last, "%u more", listing->count - limit_of(listing));
    }
    if (listing->count)
        text_format(out, "%s%s%s%s%s", before, text_string(&listing->earlier),
                    listing->count > 1 ? " and " : "", text_string(&listing->last), after);
    text_free(&listing->earlier);
    text_free(&listing->last);
    listing->count = 0;
}

void listing_record(Listing *listing, Recorder *recorder, const char *before, const char *after)
{
    Text text = {0};
    listing_write(listing, &text, before, after);
    if (text.count)
        record_text(recorder, "%s", text_string(&text));
    text_free(&text);
}
