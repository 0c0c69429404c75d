#include "model/scenario.h"

const char *const mouse_button_names[] = {"left", "right", "middle", NULL};
const char *const cache_state_names[] = {"cold", "warm", NULL};

bool step_is_input(const struct step *step)
{
    return step->kind <= STEP_TYPE;
}

bool step_acts(const struct step *step)
{
    return step->kind <= STEP_RELOAD;
}
