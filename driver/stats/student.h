/* Student's t distribution. */
#pragma once

/* The value above which `tail` (at most one half) of the distribution lies. */
double student_quantile(double tail, int degrees);
