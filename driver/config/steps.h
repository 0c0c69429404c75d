/* The syntax of a journey. */
#pragma once

#include "base/shape.h"
#include "model/scenario.h"

extern const struct shape step_shape, condition_shape;

/* The key that introduces a step of this kind. */
const char *step_kind_name(enum step_kind kind);
/* Labels the steps at the reader's member "steps", and checks the rules that span them. */
bool steps_finish(struct reader *reader, step_list *steps);
/* The same for those of a set-up, a repeat or an undo, which stand under that key. */
bool steps_finish_unmeasured(struct reader *reader, const char *key, step_list *steps);
/* The first step that needs a touch screen, within repeats too; or null. */
const struct step *steps_first_touch(const step_list *steps);
/* Whether an id or a snapshot's name is safe as part of a file name. */
bool name_is_plain(const char *name);
#define PLAIN_NAME_RULE "use up to 100 letters, digits, dots, dashes and underscores, with no dot first"
