#include "views/state/pane_table.h"

#define HOME_OF(id, pane, key, home, description) home,

PaneSet panes_at_home(Home home)
{
    static const Home homes[PANE_COUNT] = {ALL_PANES(HOME_OF)};
    PaneSet panes = 0;
    for (int pane = 0; pane < PANE_COUNT; pane++)
        panes |= homes[pane] == home ? PANE_BIT(pane) : 0;
    return panes;
}
