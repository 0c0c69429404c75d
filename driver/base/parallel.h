/* Two pieces of work at once. */
#pragma once

/* Calls `work` with each argument, the second on another thread, and returns when both are done. */
void parallel_pair(void (*work)(void *), void *first, void *second);
