#include "capture/scripts.h"

#include "base/embed.h"

EMBED(script_probe, "build/scripts/probe.js");
EMBED(script_storage, "build/scripts/storage.js");
EMBED(script_triangle, "build/scripts/triangle.js");
