#include "ci/route/rules.h"

#include "base/text.h"

static void add_once(struct arena *arena, string_list *names, const char *name)
{
    if (!FIND(*names, name))
        *PUSH(arena, *names) = name;
}

string_list route_classify(struct arena *arena, const struct route_rules *rules, const changed_paths *changes)
{
    string_list classes = {};
    FOR_EACH (change, *changes) {
        bool known = false;
        FOR_EACH (class, rules->classes) {
            if (text_is_globbed(change->path, &class->paths)) {
                add_once(arena, &classes, class->name);
                known = true;
            }
        }
        if (!known)
            add_once(arena, &classes,
                     !change->executable && text_is_globbed(change->path, &rules->documentation) ? CLASS_DOCUMENTATION
                                                                                                 : CLASS_BROAD);
    }
    return classes;
}

/* Empty for a class that the rules do not have. */
static string_list jobs_of(const struct route_rules *rules, const char *name)
{
    const struct path_class *class = FIND(rules->classes, name);
    return text_equal(name, CLASS_EVERYTHING)      ? rules->jobs
           : text_equal(name, CLASS_BROAD)         ? rules->broad
           : text_equal(name, CLASS_DOCUMENTATION) ? (string_list){(const char **)&rules->package, 1}
           : class                                 ? class->jobs
                                                   : (string_list){};
}

bool route_select(struct arena *arena, const struct route_rules *rules, struct route_plan *plan)
{
    string_list selected = {};
    add_once(arena, &selected, rules->hygiene);
    FOR_EACH (class, plan->classes) {
        string_list jobs = jobs_of(rules, *class);
        if (!jobs.count)
            return false;
        FOR_EACH (job, jobs)
            add_once(arena, &selected, *job);
    }
    FOR_EACH (job, rules->jobs) {
        *PUSH(arena, plan->jobs) = (struct job_choice){*job, FIND(selected, *job) != nullptr};
        string_list *stage = text_equal(*job, rules->hygiene)       ? &plan->first
                             : text_equal(*job, rules->performance) ? &plan->alone
                                                                    : &plan->fan_out;
        if (FIND(selected, *job))
            *PUSH(arena, *stage) = *job;
    }
    return true;
}

static const char *describe_jobs(struct arena *arena, const struct route_plan *plan)
{
    string_list choices = {};
    FOR_EACH (job, plan->jobs)
        *PUSH(arena, choices) = arena_printf(arena, "%s=%d", job->name, job->selected);
    SORT_BY_NAME(choices);
    return arena_printf(arena, "%s/%s/%s/%s", text_join(arena, &choices, ","), text_join(arena, &plan->first, ","),
                        text_join(arena, &plan->alone, ","), text_join(arena, &plan->fan_out, ","));
}

static const char *fault_of(struct arena *arena, const struct route_rules *rules, const struct route_plan *plan)
{
    struct route_plan again = {.classes = plan->classes};
    if (!text_equal(plan->rules_sha256, rules->sha256))
        return "it was made from other rules";
    if (!plan->classes.count || !plan->jobs.count)
        return "it is empty";
    if (!route_select(arena, rules, &again) || !text_equal(describe_jobs(arena, &again), describe_jobs(arena, plan)))
        return "its jobs do not follow from its classes";
    return nullptr;
}

struct checklist route_verify(struct arena *arena, const struct route_rules *rules, const struct route_plan *plan,
                              const char *head, const pair_list *results)
{
    struct checklist checklist = checklist_new(arena, "route");
    const char *fault = text_equal(plan->head, head)
                            ? fault_of(arena, rules, plan)
                            : arena_printf(arena, "it was made for the commit %s, and this is %s",
                                           text_or(plan->head, "(none)"), text_or(head, "no checkout"));
    checklist_check(arena, &checklist, "plan", !fault, "%s", text_or(fault, plan->reason));
    FOR_EACH (job, plan->jobs) {
        const struct pair *result = FIND(*results, job->name);
        bool holds = result && text_equal(result->value, job->selected ? "success" : "skipped");
        checklist_add(arena, &checklist, job->name,
                      !holds          ? STATUS_FAILED
                      : job->selected ? STATUS_PASSED
                                      : STATUS_SKIPPED,
                      "%s, and its result is %s", job->selected ? "selected" : "not selected",
                      result ? result->value : "missing");
    }
    FOR_EACH (result, *results)
        if (!FIND(plan->jobs, result->name))
            checklist_check(arena, &checklist, result->name, text_equal(result->value, "success"),
                            "not routed, and its result is %s", result->value);
    return checklist;
}
