/* The frames of a filmstrip, reduced to what tells them apart. */
#pragma once

#include "base/buffer.h"

constexpr int FILM_CELLS = 48;

/* The mean colour of each cell of a grid. */
struct film_signature {
    unsigned char cells[FILM_CELLS][FILM_CELLS][3];
};

/* Only for frames from our own browser: the JPEG decoder is not safe against a malformed file. */
bool film_sign(struct bytes jpeg, struct film_signature *signature);
/* 0 for frames that look the same. */
double film_distance(const struct film_signature *a, const struct film_signature *b);
