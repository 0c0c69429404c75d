/* Reads the scenes of an artifact. */
#pragma once

#include "model/scene.h"

struct scene_files scene_files_in(const char *folder);
