#include "capture/image/film.h"

#include <stdlib.h>

#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#ifndef __clang_analyzer__ /* which would report on the library */
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb/stb_image.h>

bool film_sign(struct bytes jpeg, struct film_signature *signature)
{
    int width = 0, height = 0, channels = 0;
    unsigned char *pixels = stbi_load_from_memory(jpeg.data, (int)jpeg.length, &width, &height, &channels, 3);
    if (!pixels)
        return false;
    unsigned sums[FILM_CELLS][FILM_CELLS][4] = {};
    const unsigned char *pixel = pixels;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            unsigned *sum = sums[y * FILM_CELLS / height][x * FILM_CELLS / width];
            for (int i = 0; i < 3; i++)
                sum[i] += *pixel++;
            sum[3]++;
        }
    }
    for (int cell = 0; cell < FILM_CELLS * FILM_CELLS; cell++) {
        const unsigned *sum = sums[cell / FILM_CELLS][cell % FILM_CELLS];
        for (int i = 0; i < 3; i++)
            signature->cells[cell / FILM_CELLS][cell % FILM_CELLS][i] = (unsigned char)(sum[3] ? sum[i] / sum[3] : 0);
    }
    stbi_image_free(pixels);
    return true;
}

double film_distance(const struct film_signature *a, const struct film_signature *b)
{
    const unsigned char *x = (const unsigned char *)a, *y = (const unsigned char *)b;
    double distance = 0;
    for (size_t i = 0; i < sizeof *a; i++)
        distance += abs(x[i] - y[i]);
    return distance;
}
