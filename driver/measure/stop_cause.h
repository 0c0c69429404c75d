/* Finds out why a journey could not go on. */
#pragma once

#include "measure/page.h"

/* Stops the journey with what was awaited, and what is outstanding. Always false. */
[[nodiscard]] bool stop_for_waiting(struct page *page, enum fault_code code, struct error *error);
/* The fault behind an error of a wait or a step, found now if none is recorded yet. Null if the page is not at fault.
 */
struct fault_facts *stop_cause(struct page *page, struct error *error);
