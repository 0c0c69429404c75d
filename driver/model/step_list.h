/* Every kind of step. Whoever includes this defines STEP first. To add one, give it a row here and a runner in
 * measure/.
 *
 * STEP(kind, key, the type of its value, the member of `struct step` that takes it, the further keys that it takes,
 *      the one that it needs, its runner, the rest of its `struct field`) */

/* Input. */
STEP(CLICK, "click", POINTER, spot, "name until button clicks", nullptr, step_action,
     "Moves the mouse there, presses and releases.", .shape = &spot_shape)
STEP(HOVER, "hover", POINTER, spot, "name until", nullptr, step_action, "Moves the mouse there.", .shape = &spot_shape)
STEP(DRAG, "drag", POINTER, spot, "name until to moves button", "to", step_action,
     "Presses there, moves to `to` and releases.", .shape = &spot_shape)
STEP(WHEEL, "wheel", POINTER, spot, "name until deltaY moves", "deltaY", step_action,
     "Turns the wheel there by `deltaY`.", .shape = &spot_shape)
STEP(KEY, "key", STRING, text, "name until", nullptr, step_action,
     "Presses a key, such as \"Enter\", \"+\" or \"Control+a\".")
STEP(TYPE, "type", STRING, text, "name until into", nullptr, step_action,
     "Types the text, after a click on `into` if that is given.")

/* Other things done to the page, and looks at it. */
STEP(EVALUATE, "evaluate", STRING, text, "name until", nullptr, step_action,
     "Runs JavaScript in the page and awaits its result.")
STEP(RESIZE, "resize", NUMBER, size, "name until", nullptr, step_action, "Sets the viewport to [width, height].",
     FIELD_LIST, .length = 2, .min = 1, .max = 8192)
STEP(OFFLINE, "offline", BOOL, flag, "name until", nullptr, step_action,
     "Takes the page and its workers off the network, or back on.")
STEP(LOSE_CONTEXT, "loseContext", BOOL, flag, "name until", nullptr, step_action,
     "Makes each visible WebGL canvas lose its context.")
STEP(RESTORE_CONTEXT, "restoreContext", BOOL, flag, "name until", nullptr, step_action, "Gives the lost contexts back.")
STEP(RELOAD, "reload", BOOL, flag, "name", nullptr, step_reload, "Reloads the page and waits for it to settle.")
STEP(REPEAT, "repeat", INT, cycles, "name steps heapBytesPerCycle", "steps", step_repeat,
     "Runs `steps` this many times, and fails if what the page holds grows with them.", .min = 4, .max = 10000)
STEP(WAIT, "wait", POINTER, condition, "", nullptr, step_wait,
     "Waits for a condition, or for a number of milliseconds.", .shape = &condition_shape)
STEP(EXPECT, "expect", POINTER, condition, "equals", nullptr, step_expect,
     "Fails unless this is truthy, or the same as `equals`.", .shape = &condition_shape)
STEP(REMEMBER, "remember", STRING, text, "", nullptr, step_remember, "Takes a screenshot for a later samePixelsAs.")
STEP(SAME_PIXELS, "samePixelsAs", STRING, text, "", nullptr, step_same_pixels,
     "Fails unless the page looks exactly as it did at that remember step.")

/* From here on they record something, so they cannot be part of a set-up or a repeat. */
STEP(REPORT, "report", POINTER, condition, "name unit direction", "name", step_report,
     "Records this number as the metric stages.NAME.", .shape = &condition_shape)
STEP(INVARIANTS, "invariants", POINTER, condition, "", nullptr, step_invariants,
     "Records this object, and fails for each value in it that is false.", .shape = &condition_shape)
STEP(MEMORY, "memory", STRING, text, "", nullptr, step_memory,
     "Collects the garbage, and records the heap as steps.NAME.heapBytes.")
STEP(SNAPSHOT, "snapshot", STRING, text, "", nullptr, step_snapshot,
     "Holds a screenshot against the approved image of this name.")

#undef STEP
