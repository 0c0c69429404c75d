/* The artifact folder: claiming it and filling it. */
#pragma once

#include "base/redact.h"
#include "model/report.h"

/* Whether framegate wrote it: its reports name their generator near the top. */
bool artifact_is_our_report(const char *path);
/* Removes the report and views of an earlier artifact, if the folder has one, so that a run which never finishes leaves
 * no verdict. */
[[nodiscard]] bool artifact_withdraw(struct arena *arena, const char *folder, struct error *error);
/* Makes the folder ours until the arena is freed, and withdraws an earlier artifact. A folder that holds other things
 * and no earlier artifact is refused. */
[[nodiscard]] bool artifact_claim(struct arena *arena, const char *folder, struct error *error);

struct artifact {
    const char *folder;
    struct report *report;
    const cJSON *corpus, *budgets; /* as they ran; either may be null */
    const secret_list *secrets;
};

/* Scans everything for credentials, writes the report and its views, and removes what an earlier artifact left. If
 * the scan finds one, the report is replaced by a failed one without it. */
[[nodiscard]] bool artifact_write(struct arena *arena, const struct artifact *artifact, struct error *error);
