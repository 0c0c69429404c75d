/* Every kind of step. Whoever includes this defines STEP first. To add one, give it a row here and a case in
 * measure/journey.c.
 *
 * STEP(kind, key, the type of its value, the member of `struct step` that takes it, the further keys that it takes,
 *      the one that it needs, the rest of its `struct field`) */

/* Input. */
STEP(CLICK, "click", POINTER, spot, "name until undo button clicks modifiers", nullptr,
     "Moves the mouse there, presses and releases.", .shape = &spot_shape)
STEP(HOVER, "hover", POINTER, spot, "name until undo modifiers", nullptr, "Moves the mouse there.",
     .shape = &spot_shape)
STEP(DRAG, "drag", POINTER, spot, "name until undo to moves button modifiers", "to",
     "Presses there, moves to `to` and releases.", .shape = &spot_shape)
STEP(WHEEL, "wheel", POINTER, spot, "name until undo deltaY moves modifiers", "deltaY",
     "Turns the wheel there by `deltaY`.", .shape = &spot_shape)
STEP(TAP, "tap", POINTER, spot, "name until undo modifiers", nullptr, "Touches the screen there with one finger.",
     .shape = &spot_shape)
STEP(PINCH, "pinch", POINTER, spot, "name until undo scale moves modifiers", "scale",
     "Moves two fingers apart or together around that place.", .shape = &spot_shape)
STEP(KEY, "key", STRING, text, "name until undo", nullptr, "Presses a key, such as \"Enter\", \"+\" or \"Control+a\".")
STEP(TYPE, "type", STRING, text, "name until undo into", nullptr,
     "Types the text, after a click on `into` if that is given.")

/* Other things done to the page, and looks at it. */
STEP(EVALUATE, "evaluate", STRING, text, "name until undo", nullptr,
     "Runs JavaScript in the page and awaits its result.")
STEP(SELECT, "select", POINTER, element, "name until undo option", "option", "Chooses `option` in this <select>.",
     .shape = &element_shape)
STEP(SCROLL, "scroll", POINTER, element, "name until undo", nullptr,
     "Scrolls an element into view, or the document to [x, y].", .shape = &scroll_shape)
STEP(CAMERA, "camera", POINTER, view, "name until undo", nullptr,
     "Moves the map to this view, and waits until it is drawn.", .shape = &map_view_shape)
STEP(RESIZE, "resize", NUMBER, size, "name until undo", nullptr, "Sets the viewport to [width, height].", FIELD_LIST,
     .length = 2, .min = 1, .max = 8192)
STEP(OFFLINE, "offline", BOOL, flag, "name until undo", nullptr,
     "Takes the page and its workers off the network, or back on.")
STEP(LOSE_CONTEXT, "loseContext", BOOL, flag, "name until undo", nullptr,
     "Makes each visible WebGL canvas lose its context.")
STEP(RESTORE_CONTEXT, "restoreContext", BOOL, flag, "name until undo", nullptr, "Gives the lost contexts back.")
STEP(RELOAD, "reload", BOOL, flag, "name", nullptr, "Reloads the page and waits for it to settle.")
STEP(REPEAT, "repeat", INT, cycles, "name steps heapBytesPerCycle", "steps",
     "Runs `steps` this many times, and fails if what the page holds grows with them.", .min = 4, .max = 10000)
STEP(WAIT, "wait", POINTER, condition, "", nullptr, "Waits for a condition, or for a number of milliseconds.",
     .shape = &condition_shape)
STEP(EXPECT, "expect", POINTER, condition, "equals", nullptr, "Fails unless this is truthy, or the same as `equals`.",
     .shape = &condition_shape)
STEP(REMEMBER, "remember", STRING, text, "", nullptr, "Takes a screenshot for a later samePixelsAs.")
STEP(SAME_PIXELS, "samePixelsAs", STRING, text, "", nullptr,
     "Fails unless the page looks exactly as it did at that remember step.")

/* From here on they record something, so they cannot be part of a set-up or a repeat. */
STEP(REPORT, "report", POINTER, condition, "name unit direction", "name",
     "Records this number as the metric stages.NAME.", .shape = &condition_shape)
STEP(INVARIANTS, "invariants", POINTER, condition, "", nullptr,
     "Records this object, and fails for each value in it that is false.", .shape = &condition_shape)
STEP(MEMORY, "memory", STRING, text, "", nullptr, "Collects the garbage, and records the heap as steps.NAME.heapBytes.")
STEP(TOUR, "tour", OBJECT, tour, "", nullptr, "Views by name. Stands for a camera step and a snapshot for each.",
     FIELD_MAP, &tour_stop_shape)
STEP(SNAPSHOT, "snapshot", STRING, text, "", nullptr, "Holds a screenshot against the approved image of this name.")

#undef STEP
