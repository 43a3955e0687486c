#include "views/draw/view.h"

#include <stdio.h>

RegName view_name(const View *view, Reg reg)
{
    if (!view->plain || !reg_is_virtual(reg))
        return replay_name(view->replay, reg);
    RegName name;
    snprintf(name.text, sizeof name.text, "%s", short_name(replay_short_names(view->replay), reg));
    return name;
}
