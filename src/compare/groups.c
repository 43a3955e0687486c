#include "compare/groups.h"

Site site_of_trial(const Trial *trial, unsigned side)
{
    const Setup *setup = &trial->setups[side];
    return (Site){trial->subject->input, trial->subject->run,
                  setup->build ? module_function_name(setup->build->module, setup->function)
                               : trial_function_name(trial),
                  trial->budget};
}

Site site_of_failure(const Subject *subject, unsigned side)
{
    const Build *build = subject->builds[side];
    Site site = {.input = subject->input,
                 .run = subject->run,
                 .function = build && build->compile ? build->compile->crashed_in : NULL};
    const RegisterLimit *limit =
        site.function ? limits_find(&subject->limits, site.function) : NULL;
    limit = limit ? limit : subject->limits.items;
    if (limit) {
        site.function = limit->function;
        site.budget = (SweptBudget){limit->sgprs, limit->vgprs, true};
    }
    return site;
}

static uint32_t *position_of(Map *map, const char *key)
{
    return map_at_text(map, key, strlen(key));
}

Case *groups_add(FaultGroups *groups, Change change, const Site *site, const Fault *fault)
{
    Arena *arena = &groups->arena;
    const char *cause_key = arena_format(arena, "%d %d %s", change, fault->severity, fault->cause);
    const char *case_key =
        arena_format(arena, "%p %u %d %s\n%s", (const void *)site->input, site->run, fault->block,
                     cause_key, site->function ? site->function : "");
    uint32_t *known = position_of(&groups->known_cases, case_key);
    if (*known && budget_is_swept(site->budget)) {
        groups->cases.items[*known - 1]->budgets++;
        return NULL;
    }
    Case *added = ARENA_NEW(arena, Case);
    *added = (Case){*site, fault_copy(arena, fault), 1, NULL};
    added->site.function = arena_text(arena, site->function);
    vec_push_in(arena, groups->cases, added);
    *known = groups->cases.count;

    uint32_t *cause = position_of(&groups->known_groups, cause_key);
    if (!*cause) {
        vec_push_in(arena, groups->list, (FaultGroup){.change = change});
        *cause = groups->list.count;
    }
    vec_push_in(arena, groups->list.items[*cause - 1].cases, added);
    return added;
}

static int compare_groups(const void *left, const void *right)
{
    const FaultGroup *a = left;
    const FaultGroup *b = right;
    if (group_fault(a)->severity != group_fault(b)->severity)
        return COMPARE(group_fault(b)->severity, group_fault(a)->severity);
    if (a->change != b->change)
        return COMPARE(a->change, b->change);
    return a->cases.count != b->cases.count ? COMPARE(b->cases.count, a->cases.count)
                                            : strcmp(group_fault(a)->cause, group_fault(b)->cause);
}

void groups_sort(FaultGroups *groups)
{
    vec_sort(groups->list, compare_groups);
}

uint32_t groups_count(const FaultGroups *groups, Change change, Severity severity)
{
    uint32_t count = 0;
    FOR_EACH (group, groups->list)
        if (group->change == change && group_fault(group)->severity == severity)
            count += group->cases.count;
    return count;
}

void groups_free(FaultGroups *groups)
{
    map_free(&groups->known_groups);
    map_free(&groups->known_cases);
    arena_free(&groups->arena);
}

const char *change_name(Change change)
{
    static const char *const names[CHANGE_COUNT] = {"introduced", "fixed", "unchanged"};
    return names[change];
}
