#include "model/sample.h"

#include <math.h>

#include "base/redact.h"

constexpr int MAX_FAULTS_OF_A_KIND = 50;
constexpr int MAX_MESSAGE_BYTES = 2000;
constexpr int MAX_SOURCE_BYTES = 500;
constexpr int MAX_STACK_FRAMES = 40;

static const char *const side_names[] = {"none", "old", "new", nullptr};

bool sample_counts(const struct sample *sample)
{
    return sample->passed && !sample->warmup && !sample->frozen;
}

void sample_add_fault(struct arena *arena, struct sample *sample, enum fault_kind kind, struct fault added)
{
    fault_list *faults = &sample->errors[kind];
    struct arena *scratch = arena_new();
    added.message = redact_clip(scratch, added.message, MAX_MESSAGE_BYTES);
    if (!FIND(*faults, added.message) && faults->count >= MAX_FAULTS_OF_A_KIND)
        added = (struct fault){"further errors, which are not listed"};
    struct fault *fault = FIND(*faults, added.message);
    if (!fault) {
        fault = PUSH(arena, *faults);
        *fault = (struct fault){arena_strdup(arena, added.message), .code = added.code};
        fault->source = added.source && *added.source ? redact_clip(arena, added.source, MAX_SOURCE_BYTES) : nullptr;
        for (size_t i = 0; i < added.stack.count && i < MAX_STACK_FRAMES; i++)
            *PUSH(arena, fault->stack) =
                arena_strdup(arena, redact_clip(scratch, added.stack.items[i], MAX_SOURCE_BYTES));
    }
    fault->count++;
    arena_free(scratch);
}

bool sample_has_faults(const struct sample *sample)
{
    for (int kind = 0; kind < KIND_ALLOWED; kind++)
        if (sample->errors[kind].count)
            return true;
    return false;
}

const char *sample_first_fault(struct arena *arena, const struct sample *sample)
{
    for (int kind = 0; sample && kind < KIND_ALLOWED; kind++)
        if (sample->errors[kind].count)
            return fault_describe(arena, &sample->errors[kind].items[0]);
    return "it has no samples";
}

static const struct field error_fields[] = {
    {FIELD("console", OBJECT, sample, errors[KIND_CONSOLE]), "console.error, and what the browser logs as an error.",
     FIELD_LIST, &fault_shape},
    {FIELD("page", OBJECT, sample, errors[KIND_PAGE]), "Exceptions, GL and shader errors, lost contexts, crashes.",
     FIELD_LIST, &fault_shape},
    {FIELD("network", OBJECT, sample, errors[KIND_NETWORK]), "Failed and blocked requests.", FIELD_LIST, &fault_shape},
    {FIELD("journey", OBJECT, sample, errors[KIND_JOURNEY]),
     "Failed steps, time-outs, a blank canvas, a failed command.", FIELD_LIST, &fault_shape, .sparse = true},
    {FIELD("allowed", OBJECT, sample, errors[KIND_ALLOWED]), "Errors that allowErrors let pass.", FIELD_LIST,
     &fault_shape, .sparse = true},
};
static const struct shape errors_shape = {SHAPE("errors", sample, error_fields)};

static const struct field picture_fields[] = {
    {FIELD("name", STRING, picture, name), "A snapshot's name."},
    {FIELD("path", STRING, picture, path), "Within the artifact.", .required = true},
    {FIELD("sha256", STRING, picture, sha256), "Of the file.", .required = true},
    {FIELD("pixelSha256", STRING, picture, pixel_sha256), "Of \"WIDTHxHEIGHT\\n\" and then the RGBA bytes, row by row.",
     .required = true},
    {FIELD("width", INT, picture, width)},
    {FIELD("height", INT, picture, height)},
    {FIELD("masks", OBJECT, picture, masks), "In the image's pixels.", FIELD_LIST, &box_shape, .sparse = true},
    {FIELD("maskRules", STRING, picture, mask_rules), "A hash of the rules that gave those masks."},
    {FIELD("blank", BOOL, picture, blank), .sparse = true},
    {FIELD("scene", STRING, picture, scene), "The path of a file that says what the picture was made of."},
};
const struct shape picture_shape = {SHAPE("picture", picture, picture_fields)};

static const struct field evidence_fields[] = {
    {FIELD("flickerStep", STRING, sample, flicker_step), "The first step that flickered."},
    {FIELD("flicker", STRING, sample, flicker_pictures),
     "Small PNGs of its canvas: before it, the frames that lack something, and after it.", FIELD_LIST, .sparse = true},
    {FIELD("screenshot", POINTER, sample, screenshot), "The page at the end of its journey.", .shape = &picture_shape},
    {FIELD("snapshots", OBJECT, sample, snapshots), nullptr, FIELD_LIST, &picture_shape, .sparse = true},
};
static const struct shape evidence_shape = {SHAPE("evidence", sample, evidence_fields)};

static const struct field canvas_fields[] = {
    {FIELD("label", STRING, canvas_state, label)},
    {FIELD("kind", STRING, canvas_state, kind)},
    {FIELD("width", INT, canvas_state, width), "Of the drawing buffer."},
    {FIELD("height", INT, canvas_state, height)},
    {FIELD("firstFrameMs", NUMBER, canvas_state, first_frame_ms), "Absent if nothing was drawn.", .initial = NAN},
};
static const struct shape canvas_shape = {SHAPE("canvas", canvas_state, canvas_fields)};

static const struct field expectation_fields[] = {
    {FIELD("of", STRING, expectation, of), "The expression, the selector, or a command's invariant.", .required = true},
    {FIELD("saw", JSON, expectation, saw)},
    {FIELD("passed", BOOL, expectation, passed)},
};
static const struct shape expectation_shape = {SHAPE("expectation", expectation, expectation_fields)};

static const struct field state_fields[] = {
    {FIELD("canvases", OBJECT, sample, canvases), "Those that were visible at the end.", FIELD_LIST, &canvas_shape},
    {FIELD("expectations", OBJECT, sample, expectations), nullptr, FIELD_LIST, &expectation_shape, .sparse = true},
    {FIELD("dialogs", STRING, sample, dialogs), "Each alert, confirm and prompt.", FIELD_LIST, .sparse = true},
    {FIELD("covered", BOOL, sample, is_covered), "At the end, no pixel of a canvas could be seen.", .sparse = true},
    {FIELD("animated", BOOL, sample, animated), "The page never stopped drawing.", .sparse = true},
};
static const struct shape state_shape = {SHAPE("state", sample, state_fields)};

static const struct field step_fields[] = {
    {FIELD("name", STRING, step_record, name), "\"load\", the step's name, or its kind and number.", .required = true},
    {FIELD("startMs", NUMBER, step_record, start_ms)},
    {FIELD("counts", NUMBER, step_record, counts), "The work done until the next step that acts.", FIELD_MAP},
};
static const struct shape record_shape = {SHAPE("stepRecord", step_record, step_fields)};

static const struct field function_fields[] = {
    {FIELD(nullptr, OBJECT, function_work, origin), .shape = &origin_shape},
    {FIELD("amount", NUMBER, function_work, amount)},
};
const struct shape function_work_shape = {SHAPE("functionWork", function_work, function_fields)};

static const char *const inexactness_names[] = {"none",  "no-proc",       "never-idle", "stream",
                                                "video", "slow-response", nullptr};

static const struct field sample_fields[] = {
    {FIELD("passed", BOOL, sample, passed), .required = true},
    {FIELD("warmup", BOOL, sample, warmup), "Only a warm-up that failed is stored.", .sparse = true},
    {FIELD("keptOpen", BOOL, sample, kept_open), "It failed while ab took a step with `undo` again.", .sparse = true},
    {FIELD("exact", BOOL, sample, exact), "An exact pass, which has no times.", .sparse = true},
    {FIELD("inexact", ENUM, sample, inexact), "Why that pass had to follow real time.", .choices = inexactness_names,
     .sparse = true},
    {FIELD("frozen", BOOL, sample, frozen), "In a report of 0.1.0: an untimed pass with a stepped clock.",
     .sparse = true},
    {FIELD("side", ENUM, sample, side), .choices = side_names, .sparse = true},
    {FIELD("pair", INT, sample, pair), "Counted from 1.", .sparse = true},
    {FIELD("environment", INT, sample, environment), "The shard that took it, counted from 1.", .sparse = true},
    {FIELD("metrics", NUMBER, sample, metrics), nullptr, FIELD_MAP},
    {"errors", FIELD_OBJECT, .shape = &errors_shape},
    {FIELD("failedStep", INT, sample, failed_step), "Counted from 1.", .sparse = true},
    {"evidence", FIELD_OBJECT, .shape = &evidence_shape},
    {"state", FIELD_OBJECT, .shape = &state_shape},
    {FIELD("steps", OBJECT, sample, steps), nullptr, FIELD_LIST, &record_shape, .sparse = true},
    {FIELD("drawers", OBJECT, sample, drawers), "The layers or calls that the WebGL work was done for; at most 300.",
     FIELD_LIST, &drawer_shape, .sparse = true},
    {FIELD("functions", OBJECT, sample, functions),
     "The blocks of scriptWork: the page's 100 busiest functions, and its packages' 100.", FIELD_LIST,
     &function_work_shape, .sparse = true},
    {FIELD("packages", NUMBER, sample, packages), "The blocks of scriptWork by package.", FIELD_MAP, .sparse = true},
    {FIELD("frameRequests", OBJECT, sample, frame_requests),
     "If the page never stopped drawing: how many of its last frames each function asked for.", FIELD_LIST,
     &function_work_shape, .sparse = true},
};
const struct shape sample_shape = {SHAPE("sample", sample, sample_fields)};
