#include "model/scenario.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"

const char *const mouse_button_names[] = {"left", "right", "middle", nullptr};
const char *const cache_state_names[] = {"cold", "warm", nullptr};
const char *const color_scheme_names[] = {"light", "dark", "no-preference", nullptr};
const char *const reduced_motion_names[] = {"no-preference", "reduce", nullptr};
const char *const dialog_answer_names[] = {"dismiss", "accept", nullptr};

bool step_is_input(const struct step *step)
{
    return step->kind <= STEP_TYPE;
}

bool step_acts(const struct step *step)
{
    return step->kind <= STEP_REPEAT;
}

bool step_has_undo(const struct step *step)
{
    return step->kind != STEP_REPEAT && step->steps.count;
}

bool scenario_acts(const struct scenario *scenario)
{
    FOR_EACH (step, scenario->steps)
        if (step_acts(step))
            return true;
    return false;
}

bool step_is_touch(const struct step *step)
{
    return step->kind == STEP_TAP || step->kind == STEP_PINCH;
}

bool scenario_is_selected(const struct scenario *scenario, const string_list *patterns)
{
    return !patterns->count || text_is_globbed(scenario->id, patterns) ||
           (scenario->written_id && text_is_globbed(scenario->written_id, patterns));
}

bool script_uses_map(const char *script)
{
    return script && strstr(script, "$map");
}

static bool condition_uses_map(const struct condition *condition)
{
    return condition && script_uses_map(condition->expression);
}

bool spot_is_on_map(const struct spot *spot)
{
    return spot && (spot->feature || spot->lng_lat.count);
}

static bool steps_use_map(const step_list *steps)
{
    FOR_EACH (step, *steps)
        if (step->view || spot_is_on_map(step->spot) || spot_is_on_map(step->to) || script_uses_map(step->text) ||
            condition_uses_map(step->condition) || condition_uses_map(step->until) || steps_use_map(&step->steps))
            return true;
    return false;
}

bool scenario_uses_map(const struct scenario *scenario)
{
    const struct setup *setup = scenario->settings.setup;
    return condition_uses_map(scenario->ready) || steps_use_map(&scenario->steps) ||
           (setup && (condition_uses_map(setup->ready) || steps_use_map(&setup->steps)));
}

struct metric_info scenario_describe_metric(const struct scenario *scenario, const char *name)
{
    struct metric_info info = metric_describe(name);
    FOR_EACH (step, scenario->steps) {
        if (step->kind != STEP_REPORT || !text_starts_with(name, "stages.") || !text_equal(name + 7, step->name))
            continue;
        if (step->unit) {
            info.unit = step->unit;
            info.kind = metric_unit_is_timed(step->unit) ? METRIC_TIME : info.kind;
        }
        if (step->direction != DIRECTION_UNSTATED)
            info.direction = step->direction;
    }
    return info;
}

const struct step *scenario_last_step(const struct scenario *scenario, enum step_kind kind)
{
    const step_list *steps = &scenario->steps;
    return steps->count && steps->items[steps->count - 1].kind == kind ? &steps->items[steps->count - 1] : nullptr;
}

const char *corpus_path(struct arena *arena, const struct corpus *corpus, const char *path)
{
    return text_equal(path, ".") ? corpus->folder : path_join(arena, corpus->folder, path);
}
