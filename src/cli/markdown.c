#include "cli/markdown.h"

#include "base/memory.h"
#include "cli/output.h"

/* The fence is longer than any run of backticks in the text, so the text cannot end the span. */
void markdown_add_code(Text *out, const char *text)
{
    size_t longest = 0;
    for (const char *run = strchr(text, '`'); run; run = strchr(run + strspn(run, "`"), '`'))
        longest = MAX(longest, strspn(run, "`"));
    for (size_t i = 0; i <= longest; i++)
        text_add(out, "`");
    text_add(out, longest ? " " : "");
    add_name(out, text);
    text_add(out, longest ? " " : "");
    for (size_t i = 0; i <= longest; i++)
        text_add(out, "`");
}

void markdown_add_text(Text *out, const char *text)
{
    Text printable = {0};
    add_name(&printable, text);
    FOR_EACH (c, printable) {
        text_add(out, strchr("\\`*_[]<>|&~$", *c) ? "\\" : "");
        text_add_bytes(out, c, 1);
        /* A forge would otherwise take what follows for a user or an issue. */
        text_add(out, strchr("@#", *c) ? "<!-- -->" : "");
    }
    text_free(&printable);
}
