#include "ci/workflow_runs.h"

#include "base/buffer.h"
#include "base/clock.h"
#include "base/text.h"

constexpr int RUNS_FILE_LIMIT = 64 * MEGABYTE;

static const struct field run_fields[] = {
    {FIELD("headSha", STRING, workflow_run, commit), .required = true},
    {FIELD("headBranch", STRING, workflow_run, ref), "The branch, or the tag.", .required = true},
    {FIELD("event", STRING, workflow_run, event), .required = true},
    {FIELD("conclusion", STRING, workflow_run, conclusion), "Empty while it runs.", .required = true, .nullable = true},
    {FIELD("workflowName", STRING, workflow_run, workflow), .required = true},
    {FIELD("createdAt", STRING, workflow_run, created_at), "Without it, the first run is the newest."},
};
static const struct shape run_shape = {SHAPE("run", workflow_run, run_fields)};

static const struct field runs_fields[] = {
    {FIELD("runs", OBJECT, workflow_runs, runs), "Other keys of a run are passed over.", FIELD_LIST, &run_shape,
     .required = true},
};
const struct shape workflow_runs_shape = {SHAPE("workflow-runs", workflow_runs, runs_fields), .array_key = "runs"};

struct workflow_runs *workflow_runs_open(struct arena *arena, const char *path, const char *workflow,
                                         struct error *error)
{
    struct workflow_runs *all = NEW(arena, struct workflow_runs);
    const cJSON *json = json_read_file(arena, path, RUNS_FILE_LIMIT, error);
    if (!json || !shape_read(&(struct reader){arena, path, error, .lenient = true}, &workflow_runs_shape, json, all))
        return nullptr;
    size_t kept = 0;
    FOR_EACH (run, all->runs) {
        if (text_equal(run->workflow, text_or(workflow, all->runs.items[0].workflow))) {
            all->runs.items[kept++] = *run;
        } else if (!workflow) {
            error_set(error, ERROR_INPUT, "%s has runs of \"%s\" and of \"%s\": name the gate with --workflow", path,
                      all->runs.items[0].workflow, run->workflow);
            return nullptr;
        }
    }
    if (all->runs.count && !kept) {
        error_set(error, ERROR_INPUT, "%s has no run whose workflowName is \"%s\"; its first is of \"%s\"", path,
                  workflow, all->runs.items[0].workflow);
        return nullptr;
    }
    all->runs.count = kept;
    return all;
}

/* Without dates, the list has the newest first. Where their order is in doubt, the run that did not succeed counts. */
static bool supersedes(const struct workflow_run *run, const struct workflow_run *earlier_in_list)
{
    double lead = clock_parse(run->created_at) - clock_parse(earlier_in_list->created_at);
    return lead > 0 ||
           (!(lead < 0) && (run->created_at || earlier_in_list->created_at) && !text_equal(run->conclusion, "success"));
}

const struct workflow_run *workflow_runs_newest(const struct workflow_runs *runs, struct workflow_run pattern)
{
    const struct workflow_run *newest = nullptr;
    FOR_EACH (run, runs->runs)
        if (text_equal(run->event, pattern.event) && text_equal(run->commit, text_or(pattern.commit, run->commit)) &&
            text_equal(run->ref, text_or(pattern.ref, run->ref)) && (!newest || supersedes(run, newest)))
            newest = run;
    return newest;
}
