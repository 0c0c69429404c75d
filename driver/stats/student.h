/* Student's t distribution. */
#pragma once

/* The probability of a value above `t`, for t >= 0. */
double student_tail(double t, int degrees);
/* The value above which `tail` (at most one half) of the distribution lies. */
double student_quantile(double tail, int degrees);
