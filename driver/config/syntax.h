/* The syntax of a corpus file. The reader's context is the corpus that is being filled. */
#pragma once

#include "base/shape.h"

constexpr int CORPUS_SCHEMA_VERSION = 2;

extern const struct shape corpus_shape;
