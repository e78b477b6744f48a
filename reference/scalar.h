/* Element types. Arrays are addressed by component: a complex element is two, real part first. */
#ifndef REFERENCE_SCALAR_H
#define REFERENCE_SCALAR_H

#include <math.h>
#include <string.h>

#include <sparsegauge/backend.h>

struct scalar_format {
    int components, component_bytes;
    int fraction_bits, min_exponent, max_exponent; /* of normal numbers, as in 1.f * 2^e */
};

extern const struct scalar_format scalar_formats[SGB_SCALAR_INVALID];

static inline size_t scalar_bytes(enum sgb_scalar type)
{
    return (size_t)scalar_formats[type].components * (size_t)scalar_formats[type].component_bytes;
}

/* For the exponents of normal doubles; ldexp is too slow for loops over whole operands. */
static inline double power_of_two(int exponent)
{
    const uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The distance between neighbouring values of the type around `magnitude`. */
double scalar_spacing(const struct scalar_format *format, double magnitude);

double short_float_value(const struct scalar_format *format, uint16_t bits);
uint16_t short_float_bits(const struct scalar_format *format, double value);

static inline double scalar_load(const struct scalar_format *format, const void *array, int64_t at)
{
    if (format->component_bytes == sizeof(float))
        return ((const float *)array)[at];
    if (format->component_bytes == sizeof(double))
        return ((const double *)array)[at];
    return short_float_value(format, ((const uint16_t *)array)[at]);
}

/* Rounds once, to nearest with ties to even. */
static inline void scalar_store(const struct scalar_format *format, void *array, int64_t at,
                                double value)
{
    if (format->component_bytes == sizeof(float))
        ((float *)array)[at] = (float)value;
    else if (format->component_bytes == sizeof(double))
        ((double *)array)[at] = value;
    else
        ((uint16_t *)array)[at] = short_float_bits(format, value);
}

/* The same for `count` components from `at` on, many times faster. */
void scalar_load_run(const struct scalar_format *format, const void *array, int64_t at, int count,
                     double *values);
void scalar_store_run(const struct scalar_format *format, void *array, int64_t at, int count,
                      const double *values);

double scalar_round(const struct scalar_format *format, double value);

#endif
