#include "cli/explore.h"

static Status run(const Options *options)
{
    return explore(options, &(Exhibit){.as_screenshot = true});
}

const Command screenshot_command = {
    .name = "screenshot",
    .operands = "FILE",
    .summary = "Print the explorer's screen after some keys",
    .details =
        "It needs no terminal. In --keys, a character stands for itself; other keys are\n"
        "<Enter>, <Tab>, <Esc>, <Down>, <C-d> and so on, and <lt> is `<`. The format html is\n"
        "one page that steps through the whole allocation, starting at that screen's step.\n",
    .example = "regscope screenshot kernel.mir --keys=':step 40<Enter>' --format=svg >a.svg",
    .min_operands = 1,
    .max_operands = 1,
    .formats = SCREENSHOT_FORMATS,
    .options = SCREENSHOT_OPTIONS | ONE_OF(OPTION_INPUT),
    .run = run,
};
