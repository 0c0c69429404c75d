/* Every way in which a page or a command can go wrong. Whoever includes this defines FAULT first.
 *
 * FAULT(code, its name in report.json, its kind, its words). The words may name the subject, the detail and the amount
 * of `struct fault_facts`. */

/* A fault of a report that has no codes, or one of ours that has none. */
FAULT(OTHER, "other", JOURNEY, "{detail}")

FAULT(HTTP_STATUS, "http-status", NETWORK, "HTTP {amount} for {subject}")
FAULT(REQUEST_FAILED, "request-failed", NETWORK, "{detail} for {subject}")
FAULT(CORS, "cors", NETWORK, "CORS error {detail} for {subject}")
FAULT(REQUEST_BLOCKED, "request-blocked", NETWORK, "blocked: {detail} for {subject}")
FAULT(HOST_BLOCKED, "host-blocked", NETWORK,
      "blocked a request to {subject}: add it to the corpus's allowHosts if it is meant")
FAULT(UNDECODABLE, "undecodable", NETWORK, "{subject} arrived, but could not be decoded")
FAULT(SOCKET_FAILED, "socket-failed", NETWORK, "websocket {subject}: {detail}")
FAULT(NOT_RECORDED, "not-recorded", NETWORK, "{subject} has no response for {detail}: record it again")

FAULT(EXCEPTION, "exception", PAGE, "{detail}")
FAULT(NULL_THROWN, "null-thrown", PAGE, "Uncaught null")
FAULT(GL_ERROR, "gl-error", PAGE, "GL error: {detail}")
FAULT(SHADER_FAILED, "shader-failed", PAGE, "a {subject} shader failed to compile: {detail}")
FAULT(LINK_FAILED, "link-failed", PAGE, "a program failed to link: {detail}")
FAULT(CONTEXT_LOST, "context-lost", PAGE, "the {detail} context of {subject} was lost")
FAULT(WEBGPU_ERROR, "webgpu-error", PAGE, "WebGPU error: {detail}")
FAULT(DEVICE_LOST, "device-lost", PAGE, "the WebGPU device was lost: {detail}")
FAULT(WORKER_FAILED, "worker-failed", PAGE, "the worker {subject}, or a module that it imports, could not be loaded")
FAULT(FRAME_CRASHED, "frame-crashed", PAGE, "the renderer process of a frame crashed")
FAULT(GPU_CRASHED, "gpu-crashed", PAGE, "the GPU process crashed")

FAULT(CONSOLE_ERROR, "console-error", CONSOLE, "console.{subject}: {detail}")
FAULT(BROWSER_ERROR, "browser-error", CONSOLE, "{detail}")

FAULT(PAGE_CRASHED, "page-crashed", JOURNEY, "the page's renderer process crashed")
FAULT(PAGE_CLOSED, "page-closed", JOURNEY, "the page closed itself")
FAULT(CANNOT_OPEN, "cannot-open", JOURNEY, "cannot open {subject}: {detail}")
FAULT(PAGE_MISSING, "page-missing", JOURNEY, "cannot open {subject}: the server has no such page, or refuses it")
FAULT(TIMED_OUT, "timed-out", JOURNEY, "timed out after {amount} ms waiting for {subject}: {detail}")
FAULT(GAVE_UP, "gave-up", JOURNEY, "the page failed and went idle while waiting for {subject}: {detail}")
FAULT(NO_CONTENT, "no-content", JOURNEY, "the page is blank: it painted no content")
FAULT(NO_CANVAS, "no-canvas", JOURNEY,
      "no visible frame: the page has no canvas with a context. If none is meant, set \"canvas\": false in a corpus, "
      "as `framegate init` does")
FAULT(NO_FRAME, "no-frame", JOURNEY, "no visible frame: {detail}")
FAULT(NO_FRAME_AFTER_RELOAD, "no-frame-after-reload", JOURNEY, "nothing was drawn after the reload")
FAULT(NO_CANVAS_AT_END, "no-canvas-at-end", JOURNEY, "no canvas is visible at the end of the journey")
FAULT(BLANK, "blank", JOURNEY, "the {subject} is blank: it shows one flat colour")
FAULT(COVERED, "covered", JOURNEY, "the canvas is covered: no pixel of it can be seen")
FAULT(NOT_ANIMATED, "not-animated", JOURNEY, "the scenario says that the page is animated, but it stopped drawing")
FAULT(ROUTE_UNUSED, "route-unused", JOURNEY, "no request matched the route \"{subject}\", so its fault was not tested")

FAULT(SCRIPT_THREW, "script-threw", JOURNEY, "the script threw {detail}")
FAULT(INIT_SCRIPT_THREW, "init-script-threw", JOURNEY, "the initScript threw {detail}")
FAULT(CONDITION_THREW, "condition-threw", JOURNEY, "{subject}: {detail}")
FAULT(CONDITION_SYNTAX, "condition-syntax", JOURNEY,
      "{subject}: {detail} (a string is a JavaScript expression; a selector is written {\"selector\": ...})")
FAULT(OUTSIDE_VIEWPORT, "outside-viewport", JOURNEY, "the point {subject} is outside the viewport of {detail}")
FAULT(NO_ROOM_TO_PINCH, "no-room-to-pinch", JOURNEY,
      "the point {subject} is within {amount} pixels of a side of the viewport, which leaves two fingers no room")
FAULT(NO_MAP_PLACE, "no-map-place", JOURNEY, "cannot aim at {subject}: {detail}")
FAULT(CAMERA_STUCK, "camera-stuck", JOURNEY, "cannot move the camera: {detail}")
FAULT(INPUT_LOST, "input-lost", JOURNEY, "the page received no {subject} event to time from")
FAULT(UNTIL_HELD_BEFORE, "until-held-before", JOURNEY,
      "its `until`, {subject}, was true before the input, so it would time nothing")
FAULT(NO_WEBGL_CANVAS, "no-webgl-canvas", JOURNEY, "no WebGL canvas is visible")
FAULT(NO_LOST_CONTEXT, "no-lost-context", JOURNEY, "no earlier step lost a context")
FAULT(EXPECTATION, "expectation", JOURNEY, "expected {subject}, but saw {detail}")
FAULT(NOT_A_NUMBER, "not-a-number", JOURNEY, "{subject} should be a number, but is {detail}")
FAULT(NOT_AN_OBJECT, "not-an-object", JOURNEY, "{subject} should be an object with at least one value, but is {detail}")
FAULT(INVARIANT_FALSE, "invariant-false", JOURNEY, "the invariant {subject} is false")
FAULT(PIXELS_CHANGED, "pixels-changed", JOURNEY, "the page does not look as it did at \"{subject}\": {detail}")
FAULT(LEAK, "leak", JOURNEY, "{amount} cycles leaked {detail}")
FAULT(STOPPED_AT_SNAPSHOT, "stopped-at-snapshot", JOURNEY, "stopped at snapshot \"{subject}\"")

FAULT(COMMAND_FAILED, "command-failed", JOURNEY, "{detail}")
FAULT(COMMAND_RESULT, "command-result", JOURNEY, "the command's result must be one line of JSON: {detail}")

#undef FAULT
