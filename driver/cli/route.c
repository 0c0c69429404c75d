#include "ci/route/input.h"

#include <stdlib.h>

#include "base/git.h"
#include "base/text.h"
#include "ci/route/rules.h"
#include "cli/commands.h"
#include "cli/console.h"

static enum exit_code print_plan(struct options *options, const struct route_rules *rules)
{
    struct arena *arena = options->arena;
    struct error error;
    struct route_request *request = &options->route;
    request->event = text_or(request->event, getenv("GITHUB_EVENT_NAME"));
    request->ref = text_or(request->ref, getenv("GITHUB_REF"));
    request->branch = text_or(request->branch, getenv("GITHUB_HEAD_REF"));
    if (request->ref && !text_starts_with(request->ref, "refs/"))
        return console_error(
            &(struct error){ERROR_INPUT, "--ref takes a full name, such as refs/heads/main or refs/tags/v1.0.0"});
    const struct route_plan *plan = nullptr;
    if ((options->workflow_runs &&
         !(request->runs = workflow_runs_open(arena, options->workflow_runs, options->workflow, &error))) ||
        !(plan = plan_route(arena, rules, request, &error)))
        return console_error(&error);
    console_progress("route",
                     arena_printf(arena, "%s; classes: %s\n", plan->reason, text_join(arena, &plan->classes, ", ")));
    FOR_EACH (job, plan->jobs)
        printf("%s=%s\n", job->name, job->selected ? "true" : "false");
    printf("plan=%s\n", json_print(arena, json_own(arena, shape_write(&route_plan_shape, plan))));
    return EXIT_PASS;
}

static enum exit_code verify(struct options *options, const struct route_rules *rules)
{
    struct error error;
    pair_list results = {};
    const struct route_plan *plan =
        shape_read_file(options->arena, &route_plan_shape, options->arguments.items[2], nullptr, &error);
    if (!plan || !route_results_open(options->arena, options->arguments.items[3], &results, &error))
        return console_error(&error);
    struct checklist checklist = route_verify(
        options->arena, rules, plan, git_commit(options->arena, ".", text_or(options->route.head, "HEAD")), &results);
    return console_checklist(&checklist, stdout, true);
}

static enum exit_code route(struct options *options)
{
    struct error error = {ERROR_INPUT,
                          "usage: framegate route plan RULES.json, or route verify RULES.json PLAN.json RESULTS.json"};
    const string_list *words = &options->arguments;
    bool plans = text_equal(words->items[0], "plan") && words->count == 2;
    const struct route_rules *rules =
        plans || (text_equal(words->items[0], "verify") && words->count == 4)
            ? shape_read_file(options->arena, &route_rules_shape, words->items[1], nullptr, &error)
            : nullptr;
    return rules ? (plans ? print_plan : verify)(options, rules) : console_error(&error);
}

const struct command route_command = {
    "route",
    "plan|verify RULES.json",
    "choose CI jobs by the changed paths, and check that they ran",
    "plan prints JOB=true or JOB=false for each job, and plan=JSON, as GITHUB_OUTPUT takes them.\n"
    "verify takes PLAN.json and RESULTS.json too. Each selected job must have passed, and each other been skipped.",
    2,
    4,
    "event ref branch base previous head workflow-runs workflow",
    route,
};
