#include "config/steps.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/table.h"
#include "base/text.h"
#include "config/map_terms.h"
#include "model/keys.h"

bool name_is_plain(const char *name)
{
    for (const char *c = name; *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr("._-", *c) && (unsigned char)*c < 0x80)
            return false;
    return *name && *name != '.' && strlen(name) <= 100;
}

static bool check_condition(struct reader *reader, const cJSON *json, void *value)
{
    const struct condition *condition = value;
    bool waits = !isnan(condition->ms);
    if (waits && !text_equal(reader->place->key, "wait"))
        return reader_fail(reader, nullptr, "expected an expression or a selector; only a wait step takes a time");
    if ((condition->expression != nullptr) + (condition->selector != nullptr) + waits != 1)
        return reader_fail(reader, nullptr, "give either a JavaScript expression or {\"selector\": ...}");
    if (!waits && !*text_trim(reader->arena, text_or(condition->expression, condition->selector)))
        return reader_fail(reader, nullptr, "this must not be empty");
    return !condition->text || condition->selector || reader_fail(reader, "text", "this goes with a selector");
}

static const struct field condition_fields[] = {
    {FIELD("expression", STRING, condition, expression), "JavaScript, evaluated in the page and awaited."},
    {FIELD("selector", STRING, condition, selector), "A CSS selector that must match a visible element."},
    {FIELD("text", STRING, condition, text), "Text that the element must contain."},
    {FIELD("ms", NUMBER, condition, ms), "In a wait step, a fixed time.", .initial = NAN, .max = 600000},
};
const struct shape condition_shape = {SHAPE("condition", condition, condition_fields), .string_key = "expression",
                                      .number_key = "ms", .check = check_condition};

static bool check_spot(struct reader *reader, const cJSON *json, void *value)
{
    const struct spot *spot = value;
    if (spot_is_on_map(spot))
        return (spot->feature && spot->lng_lat.count) || spot->selector || spot->text || spot->at.count
                   ? reader_fail(reader, nullptr, "\"lngLat\" and \"feature\" each go with no other key but \"map\"")
                   : check_latitudes(reader, "lngLat", &spot->lng_lat);
    if (spot->map)
        return reader_fail(reader, "map", "this goes with \"lngLat\" or \"feature\"");
    return spot->selector || (spot->at.count && !spot->text) ||
           reader_fail(reader, nullptr, "give [x, y] or a selector, or on a map \"lngLat\" or \"feature\"");
}

static const struct field spot_fields[] = {
    {FIELD("selector", STRING, spot, selector), "The centre of the first visible match."},
    {FIELD("text", STRING, spot, text), "Text that the element must contain."},
    {FIELD("at", NUMBER, spot, at), "[x, y] in CSS pixels, from the corner of the element or the viewport.", FIELD_LIST,
     .length = 2, .max = 16384},
    {FIELD("lngLat", NUMBER, spot, lng_lat), "[longitude, latitude] on the map.", FIELD_LIST, .length = 2},
    {FIELD("feature", POINTER, spot, feature), "A pixel at which the map shows this feature.",
     .shape = &map_feature_shape},
    {FIELD("map", STRING, spot, map), MAP_SELECTOR_HELP},
};
static const struct shape spot_shape = {SHAPE("spot", spot, spot_fields), "selector", "at", .check = check_spot};

static const struct field element_fields[] = {
    {FIELD("selector", STRING, spot, selector), "The first visible match.", .required = true},
    {FIELD("text", STRING, spot, text), "Text that the element must contain."},
};
static const struct shape element_shape = {SHAPE("element", spot, element_fields), "selector"};

static bool check_scroll(struct reader *reader, const cJSON *json, void *value)
{
    const struct spot *target = value;
    return target->selector || (target->at.count && !target->text) ||
           reader_fail(reader, nullptr, "give a selector to bring into view, or the [x, y] to scroll to");
}

static const struct field scroll_fields[] = {
    {FIELD("selector", STRING, spot, selector), "What to bring into view; with `to`, whose content to scroll."},
    {FIELD("text", STRING, spot, text), "Text that the element must contain."},
    {FIELD("to", NUMBER, spot, at), "[x, y]: the scroll position in CSS pixels.", FIELD_LIST, .length = 2, .min = -1e8,
     .max = 1e8},
};
static const struct shape scroll_shape = {SHAPE("scroll", spot, scroll_fields), "selector", "to",
                                          .check = check_scroll};

/* The first rows introduce the steps, in the order of enum step_kind. */
static const struct field step_fields[] = {
#define STEP(kind, key, type, member, takes, needs, ...) {FIELD(key, type, step, member), __VA_ARGS__},
#include "model/step_list.h"
    {FIELD("name", STRING, step, name), "Gives the step metrics of its own: steps.NAME.*."},
    {FIELD("until", POINTER, step, until), "Times the step up to the first frame painted with this true.",
     .shape = &condition_shape},
    {FIELD("undo", OBJECT, step, steps),
     "Steps after which this one can be taken again, so that ab needs no load to time it.", FIELD_LIST, &step_shape},
    {FIELD("button", ENUM, step, button), .choices = mouse_button_names},
    {FIELD("modifiers", ENUM, step, modifiers), "Keys that are held during the step.", FIELD_LIST,
     .choices = modifier_names},
    {FIELD("clicks", INT, step, clicks), "2 for a double click.", .initial = 1, .min = 1, .max = 3},
    {FIELD("to", POINTER, step, to), "Where a drag ends.", .shape = &spot_shape},
    {FIELD("into", POINTER, step, spot), "What to click before typing.", .shape = &spot_shape},
    {FIELD("moves", INT, step, moves), "How many events make up a drag, a pinch or a turn of the wheel, one a frame.",
     .initial = 10, .min = 1, .max = 10000},
    {FIELD("deltaY", NUMBER, step, delta_y), "The whole turn in pixels; maps zoom in on a negative one."},
    {FIELD("scale", NUMBER, step, scale), "The last distance between the fingers over the first: 2 zooms in.",
     .min = 0.125, .max = 8},
    {FIELD("option", JSON, step, option), "An option's value or label, or a list of them."},
    {FIELD("steps", OBJECT, step, steps), "One cycle of a repeat.", FIELD_LIST, &step_shape},
    {FIELD("heapBytesPerCycle", NUMBER, step, heap_bytes_per_cycle), "How much the heap may grow in a repeat.",
     .initial = 100000, .min = 1, .max = 1e10},
    {FIELD("equals", JSON, step, equals), "Any JSON value. For a selector, the element's whole text."},
    {FIELD("unit", STRING, step, unit), "Of a reported number; by default the name's ending decides."},
    {FIELD("direction", ENUM, step, direction), .choices = direction_names, .initial = DIRECTION_UNSTATED},
};

/* The further keys that each kind of step takes, and the one that it needs. */
static const struct {
    const char *takes, *needs;
} step_keys[STEP_KIND_COUNT] = {
#define STEP(kind, key, type, member, takes, needs, ...) {takes, needs},
#include "model/step_list.h"
};

const char *step_kind_name(enum step_kind kind)
{
    return step_fields[kind].key;
}

static bool check_step_keys(struct reader *reader, const cJSON *json, enum step_kind kind)
{
    string_list takes = text_split(reader->arena, step_keys[kind].takes, " ");
    const char *name = step_kind_name(kind), *needs = step_keys[kind].needs;
    for (const cJSON *member = json->child; member; member = member->next)
        if (!text_equal(member->string, name) && !json_is_annotation(member->string) && !FIND(takes, member->string))
            return reader_fail(reader, member->string, "this does not go with \"%s\", which takes %s", name,
                               takes.count ? text_join(reader->arena, &takes, ", ") : "no other key");
    return !needs || json_get(json, needs) || reader_fail(reader, nullptr, "a %s step needs \"%s\"", name, needs);
}

static bool is_option_list(const cJSON *json)
{
    const cJSON *item = nullptr;
    cJSON_ArrayForEach (item, json)
        if (!cJSON_IsString(item))
            return false;
    return cJSON_IsArray(json);
}

/* What the field table cannot say of the value under the step's own key. */
static bool check_step_value(struct reader *reader, struct step *step)
{
    const char *key = step_kind_name(step->kind);
    switch (step->kind) {
    case STEP_KEY:
        return key_parse(reader->arena, step->text, &(struct key_press){}) ||
               reader_fail(reader, key,
                           "unknown key; use one character or a name such as Enter, Escape or "
                           "ArrowLeft, after any of Shift+, Control+, Alt+ and Meta+");
    case STEP_TYPE:
        return *step->text || reader_fail(reader, key, "this must not be empty");
    case STEP_SELECT:
        return cJSON_IsString(step->option) || is_option_list(step->option) ||
               reader_fail(reader, "option", "expected an option's value or label as a string, or a list of them");
    case STEP_SNAPSHOT:
    case STEP_MEMORY:
        return name_is_plain(step->text) || reader_fail(reader, key, PLAIN_NAME_RULE);
    case STEP_TOUR:
        FOR_EACH (stop, step->tour)
            if (!name_is_plain(stop->name))
                return reader_fail(reader, key, "\"%s\": " PLAIN_NAME_RULE, stop->name);
        return step->tour.count || reader_fail(reader, key, "there must be at least one view");
    case STEP_REPEAT:
        return step->steps.count ? steps_finish_unmeasured(reader, "steps", &step->steps)
                                 : reader_fail(reader, "steps", "there must be at least one step to repeat");
    case STEP_OFFLINE:
        return true;
    default:
        return step_fields[step->kind].type != FIELD_BOOL || step->flag || reader_fail(reader, key, "expected true");
    }
}

static bool check_undo(struct reader *reader, struct step *step)
{
    if (!step->until)
        return reader_fail(reader, "undo", "this goes with \"until\", which shows that the step was undone");
    return step->steps.count ? steps_finish_unmeasured(reader, "undo", &step->steps)
                             : reader_fail(reader, "undo", "there must be at least one step");
}

static bool check_step(struct reader *reader, const cJSON *json, void *value)
{
    struct step *step = value;
    string_list kinds = {};
    for (step->kind = 0; step->kind < STEP_KIND_COUNT && !json_get(json, step_kind_name(step->kind)); step->kind++)
        *PUSH(reader->arena, kinds) = step_kind_name(step->kind);
    if (step->kind == STEP_KIND_COUNT)
        return reader_fail(reader, nullptr, "a step needs one of these keys: %s",
                           text_join(reader->arena, &kinds, ", "));
    return check_step_keys(reader, json, step->kind) && check_step_value(reader, step) &&
           (!json_get(json, "undo") || check_undo(reader, step)) &&
           (!step->name || name_is_plain(step->name) || reader_fail(reader, "name", PLAIN_NAME_RULE));
}

const struct shape step_shape = {SHAPE("step", step, step_fields), .check = check_step};

bool steps_finish(struct reader *reader, step_list *steps)
{
    expand_tours(reader->arena, steps);
    struct table taken = {};
    table_set(reader->arena, &taken, "load", steps);
    bool timed = false;
    FOR_EACH (step, *steps) {
        size_t number = (size_t)(step - steps->items) + 1;
        step->label =
            step->name ? step->name : arena_printf(reader->arena, "%s%zu", step_kind_name(step->kind), number);
        step->headline = !timed && step->until && step_is_input(step);
        timed = timed || step->headline;
        const char *name = step->kind == STEP_SNAPSHOT || step->kind == STEP_MEMORY || step->kind == STEP_REMEMBER
                               ? arena_printf(reader->arena, "%s %s", step_kind_name(step->kind), step->text)
                               : step->label;
        if (step->kind == STEP_SAME_PIXELS &&
            !table_get(&taken, arena_printf(reader->arena, "remember %s", step->text)))
            return reader_fail(reader, "steps", "step %zu: no earlier step remembers \"%s\"", number, step->text);
        if (table_get(&taken, name))
            return reader_fail(reader, "steps", "step %zu: the name \"%s\" is taken", number, name);
        table_set(reader->arena, &taken, name, step);
    }
    return true;
}

bool steps_finish_unmeasured(struct reader *reader, const char *key, step_list *steps)
{
    FOR_EACH (step, *steps)
        if (step->kind >= STEP_REPORT || step->steps.count)
            return reader_fail(reader, key,
                               "these steps are not measured one by one, so a %s step%s cannot be among them",
                               step_kind_name(step->kind), step_has_undo(step) ? " with \"undo\"" : "");
    return steps_finish(reader, steps);
}

const struct step *steps_first_touch(const step_list *steps)
{
    FOR_EACH (step, *steps) {
        const struct step *found = step_is_touch(step) ? step : steps_first_touch(&step->steps);
        if (found)
            return found;
    }
    return nullptr;
}
