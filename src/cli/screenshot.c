#include "cli/explore.h"

static Status run(const Options *options)
{
    return explore(options, &(Exhibit){.as_screenshot = true});
}

const Command screenshot_command = {
    .name = "screenshot",
    .operands = "FILE",
    .summary = "Print the explorer's screen after some keys",
    .details = "It needs no terminal. In --keys, a character stands for itself; other keys are\n"
               "<Enter>, <Tab>, <Esc>, <Down>, <C-d> and so on, and <lt> is `<`.\n",
    .example = "regscope screenshot kernel.mir --keys=':step 40<Enter>' --format=svg >a.svg",
    .min_operands = 1,
    .max_operands = 1,
    .formats = ONE_OF(FORMAT_TEXT) | ONE_OF(FORMAT_ANSI) | ONE_OF(FORMAT_SVG),
    .options = SCREEN_OPTIONS | ONE_OF(OPTION_INPUT) | ONE_OF(OPTION_SIZE),
    .run = run,
};
