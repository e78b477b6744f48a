/* Real dot products in more precision than their operands, with what the error bound needs. */
#ifndef REFERENCE_DOT_H
#define REFERENCE_DOT_H

#include <stdint.h>

struct dot {
    double sum, lost; /* the dot product is the sum of the two */
    double magnitude; /* sum of |a||b|, each non-zero factor taken as at least `least_normal` */
    double products;  /* how many have two non-zero factors */
};

/* Products of floats are exact in double, and the sum has 29 bits to spare. */
struct dot dot_of_floats(const float *a, const float *b, int64_t length, double least_normal);

/* Compensated: the rounding error of each product and addition is summed too. */
struct dot dot_of_doubles(const double *a, const double *b, int64_t length, double least_normal);

#endif
