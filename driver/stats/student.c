#include "stats/student.h"

#include <math.h>

/* The finite series for whole degrees of freedom: Abramowitz and Stegun, 26.7.3 and 26.7.4. */
static double tail_at_angle(double angle, int degrees)
{
    bool odd = degrees % 2;
    double cosine = cos(angle), term = odd ? cosine : 1, sum = 0;
    for (int power = odd; power <= degrees - 2; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    double inside = odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
    return (1 - inside) / 2;
}

double student_quantile(double tail, int degrees)
{
    double low = 0, high = M_PI_2;
    for (int step = 0; step < 40; step++)
        *(tail_at_angle((low + high) / 2, degrees) > tail ? &low : &high) = (low + high) / 2;
    return tan((low + high) / 2) * sqrt(degrees);
}
