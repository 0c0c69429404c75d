/* Time, and the one piece of process-wide state: whether a signal asked us to stop. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

/* No wait blocks for longer than this without looking at its deadline and at interruption. */
constexpr int WAIT_SLICE_MS = 50;

/* Monotonic. Deadlines are values of this clock. */
double clock_now_ms(void);
/* The present moment as ISO 8601, in UTC. */
const char *clock_timestamp(struct arena *arena);

/* Seconds since 1970. */
double clock_epoch_seconds(void);
/* The same of a date or a moment in ISO 8601 (UTC unless it says otherwise), or of an HTTP date. Else NAN. */
double clock_parse(const char *text);
/* False once the deadline has passed (ERROR_DEADLINE) or a signal came (ERROR_INTERRUPTED). */
[[nodiscard]] bool clock_within(double deadline_ms, struct error *error);
/* How long the next blocking call of a wait may take. */
double clock_slice_ms(double deadline_ms);

/* Makes SIGINT, SIGTERM and SIGHUP end every wait, so that the program unwinds and cleans up. */
void interrupt_watch(void);
/* While set, waits go on despite a signal: for clean-up that has to run a program. */
void interrupt_defer(bool defer);
/* The signal that came, or 0. */
int interrupt_signal(void);
