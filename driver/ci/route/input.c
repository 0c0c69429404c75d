#include "ci/route/input.h"

#include <string.h>

#include "base/digest.h"
#include "base/text.h"

static const struct field class_fields[] = {
    {FIELD("paths", STRING, path_class, paths), "Shell patterns from the repository's top; * matches slashes too.",
     FIELD_LIST, .required = true},
    {FIELD("jobs", STRING, path_class, jobs), nullptr, FIELD_LIST, .required = true},
};
static const struct shape class_shape = {SHAPE("class", path_class, class_fields)};

static bool check_jobs(struct reader *reader, const struct route_rules *rules, const char *key, string_list jobs)
{
    FOR_EACH (job, jobs)
        if (*job && !FIND(rules->jobs, *job))
            return reader_fail(reader, key, "\"%s\" is not among the jobs; the nearest is \"%s\"", *job,
                               text_nearest(&rules->jobs, *job));
    return jobs.count || reader_fail(reader, key, "this selects no job");
}

static bool check_patterns(struct reader *reader, const char *key, const string_list *patterns)
{
    FOR_EACH (pattern, *patterns)
        if (**pattern == '/' || text_starts_with(*pattern, "./") || text_ends_with(*pattern, "/") ||
            strstr(*pattern, "**/") || strchr(*pattern, '{'))
            return reader_fail(
                reader, key,
                "\"%s\" would miss paths: write patterns like src/* or src/*.c, in which * matches slashes too",
                *pattern);
    return true;
}

static bool check_rules(struct reader *reader, const cJSON *json, void *value)
{
    static const char *const reserved[] = {CLASS_EVERYTHING, CLASS_BROAD, CLASS_DOCUMENTATION, nullptr};
    static const char *const usual_documentation[] = {"*.md", "*.rst", "docs/*.png", "docs/*.jpg", "LICENSE"};
    struct route_rules *rules = value;
    rules->sha256 = digest_json(reader->arena, json);
    if (!json_get(json, "broad"))
        rules->broad = rules->jobs;
    if (!json_get(json, "documentation"))
        rules->documentation = (string_list){(const char **)usual_documentation, COUNT_OF(usual_documentation)};
    FOR_EACH (job, rules->jobs)
        if ((*job)[strspn(*job, "abcdefghijklmnopqrstuvwxyz0123456789_-")] || text_equal(*job, "plan"))
            return reader_fail(reader, "jobs", "\"%s\": a job's name is made of a-z, 0-9, _ and -, and is not \"plan\"",
                               *job);
    if (text_equal(rules->hygiene, rules->performance))
        return reader_fail(reader, "performance", "this job runs alone, after hygiene, so it cannot be the same one");
    bool ok = CHECK_IDS(reader, "jobs", rules->jobs) &&
              check_jobs(reader, rules, "hygiene", (string_list){&rules->hygiene, 1}) &&
              check_jobs(reader, rules, "performance", (string_list){&rules->performance, 1}) &&
              check_jobs(reader, rules, "package", (string_list){&rules->package, 1}) &&
              check_jobs(reader, rules, "broad", rules->broad) &&
              check_patterns(reader, "documentation", &rules->documentation);
    reader->place = &(struct json_place){nullptr, "classes"};
    FOR_EACH (class, rules->classes)
        ok = ok && check_jobs(reader, rules, class->name, class->jobs) &&
             check_patterns(reader, class->name, &class->paths) &&
             (class->paths.count || reader_fail(reader, class->name, "it has no paths")) &&
             (text_index(reserved, class->name) < 0 ||
              reader_fail(reader, class->name, "this name is taken by a built-in class"));
    reader->place = nullptr;
    return ok;
}

static const struct field rules_fields[] = {
    VERSION_FIELD(route_rules),
    {FIELD("jobs", STRING, route_rules, jobs), "Every job that routing decides on.", FIELD_LIST, .required = true},
    {FIELD("hygiene", STRING, route_rules, hygiene), "The job that always runs, and first.", .required = true},
    {FIELD("performance", STRING, route_rules, performance), "The job that runs alone, before the others."},
    {FIELD("package", STRING, route_rules, package), "The job that documentation selects.", .required = true},
    {FIELD("classes", OBJECT, route_rules, classes), "A path selects the jobs of every class that it matches.",
     FIELD_MAP, &class_shape},
    {FIELD("documentation", STRING, route_rules, documentation),
     "Patterns for the paths of no class that are only read.", FIELD_LIST},
    {FIELD("broad", STRING, route_rules, broad), "The jobs for any other path; by default all.", FIELD_LIST},
};
const struct shape route_rules_shape = {SHAPE("route-rules", route_rules, rules_fields), .check = check_rules};

static const struct field plan_fields[] = {
    VERSION_FIELD(route_plan),
    {FIELD("rulesSha256", STRING, route_plan, rules_sha256), .required = true},
    {FIELD("reason", STRING, route_plan, reason), .required = true},
    {FIELD("from", STRING, route_plan, from), "The commit that the head was compared with."},
    {FIELD("head", STRING, route_plan, head)},
    {FIELD("changedPaths", INT, route_plan, changed_count)},
    {FIELD("classes", STRING, route_plan, classes), nullptr, FIELD_LIST, .required = true},
    {FIELD("jobs", BOOL, route_plan, jobs), "Whether each is selected.", FIELD_MAP, .required = true},
    {FIELD("first", STRING, route_plan, first), "The selected jobs run in this order: these,", FIELD_LIST,
     .required = true},
    {FIELD("alone", STRING, route_plan, alone), "then these,", FIELD_LIST, .required = true},
    {FIELD("fanOut", STRING, route_plan, fan_out), "then these side by side.", FIELD_LIST, .required = true},
};
const struct shape route_plan_shape = {SHAPE("route-plan", route_plan, plan_fields)};

static const struct field result_fields[] = {{FIELD("result", STRING, pair, value), .required = true}};
static const struct shape result_shape = {SHAPE("result", pair, result_fields), .string_key = "result"};

bool route_results_open(struct arena *arena, const char *path, pair_list *results, struct error *error)
{
    const cJSON *json = json_read_file(arena, path, INPUT_FILE_LIMIT, error), *job = nullptr;
    struct reader reader = {arena, path, error, .lenient = true};
    if (!json || (!cJSON_IsObject(json) && !reader_fail(&reader, nullptr, "expected an object with each job's result")))
        return false;
    cJSON_ArrayForEach (job, json) {
        struct pair result = {job->string};
        reader.place = &(struct json_place){nullptr, job->string};
        if (!shape_read(&reader, &result_shape, job, &result))
            return false;
        *PUSH(arena, *results) = result;
    }
    return true;
}
