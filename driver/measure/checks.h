/* The steps that read a value from the page. */
#pragma once

#include "measure/page.h"

/* One that passes is recorded only with `is_measured`. */
[[nodiscard]] bool step_expect(struct page *page, const struct step *step, bool is_measured, struct error *error);
[[nodiscard]] bool step_report(struct page *page, const struct step *step, struct error *error);
[[nodiscard]] bool step_invariants(struct page *page, const struct step *step, struct error *error);
