#include "capture/scripts.h"

const char script_probe[] = {
#embed "build/scripts/probe.js" suffix(, 0)
};
const char script_storage[] = {
#embed "build/scripts/storage.js" suffix(, 0)
};
const char script_databases[] = {
#embed "build/scripts/databases.js" suffix(, 0)
};
const char script_triangle[] = {
#embed "build/scripts/triangle.js" suffix(, 0)
};
