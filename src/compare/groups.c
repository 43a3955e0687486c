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

static const char *key_of_case(Arena *arena, Change change, const Site *site, const Fault *fault)
{
    return arena_format(arena, "%d %p %u %d %d %s\n%s", change, (const void *)site->input,
                        site->run, fault->block, fault->severity, fault->cause,
                        site->function ? site->function : "");
}

Case *groups_add(FaultGroups *groups, Change change, const Site *site, const Fault *fault)
{
    Arena *arena = &groups->arena;
    const char *cause_key = arena_format(arena, "%d %d %s", change, fault->severity, fault->cause);
    const char *case_key = key_of_case(arena, change, site, fault);
    uint32_t *known = position_of(&groups->known_cases, case_key);
    if (*known && budget_is_swept(site->budget)) {
        groups->cases.items[*known - 1]->budgets++;
        return NULL;
    }
    Case *added = ARENA_NEW(arena, Case);
    *added = (Case){.site = *site, .fault = fault_copy(arena, fault), .budgets = 1};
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
    if (a->cases.items[0]->only_moves != b->cases.items[0]->only_moves)
        return COMPARE(a->cases.items[0]->only_moves, b->cases.items[0]->only_moves);
    return a->cases.count != b->cases.count ? COMPARE(b->cases.count, a->cases.count)
                                            : strcmp(group_fault(a)->cause, group_fault(b)->cause);
}

static bool is_known(FaultGroups *groups, Change change, const Case *example)
{
    const char *key = key_of_case(&groups->arena, change, &example->site, &example->fault);
    return map_get_text(&groups->known_cases, key, strlen(key)) != 0;
}

/* A group's first case stands for it, so that is one which the other side never has, if any is. */
static void mark_moved_faults(FaultGroups *groups, FaultGroup *group)
{
    Change opposite = group->change == CHANGE_FIXED ? CHANGE_INTRODUCED : CHANGE_FIXED;
    Case **first = group->cases.items;
    FOR_EACH (slot, group->cases) {
        Case *example = *slot;
        example->only_moves =
            budget_is_swept(example->site.budget) &&
            (is_known(groups, opposite, example) || is_known(groups, CHANGE_NONE, example));
        if ((*first)->only_moves && !example->only_moves) {
            *slot = *first;
            *first = example;
        }
    }
}

void groups_sort(FaultGroups *groups)
{
    FOR_EACH (group, groups->list)
        if (group->change != CHANGE_NONE)
            mark_moved_faults(groups, group);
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
