/* The JavaScript that runs in pages. Each is an expression for a function of one JSON argument. */
#pragma once

/* Takes the settings that probe/main.js describes. Needs the binding PROBE_BINDING, and
 * leaves its methods at PROBE_HANDLE. */
extern const char script_probe[];
/* Takes a storage state's origins. */
extern const char script_storage[];
/* Takes one origin's databases and files, and returns a promise. */
extern const char script_databases[];
/* Takes whether to draw, and returns what it found. */
extern const char script_triangle[];

#define PROBE_BINDING "framegateSend"
#define PROBE_HANDLE "globalThis[Symbol.for('framegate')]"
/* How many of the triangle's 64 by 64 pixels it covers, give or take its long edge. */
constexpr int TRIANGLE_PIXELS = 64 * 64 / 2;
constexpr int TRIANGLE_EDGE_PIXELS = 64;
