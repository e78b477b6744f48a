#include "reference/scalar.h"

#include "core/clones.h"

enum { SIGN_BIT = 0x8000, SHORT_NAN = 0x7fff };

const struct scalar_format scalar_formats[SGB_SCALAR_INVALID] = {
    [SGB_F32] = {1, 4, 23, -126, 127},  [SGB_F64] = {1, 8, 52, -1022, 1023},
    [SGB_CF32] = {2, 4, 23, -126, 127}, [SGB_CF64] = {2, 8, 52, -1022, 1023},
    [SGB_F16] = {1, 2, 10, -14, 15},    [SGB_BF16] = {1, 2, 7, -126, 127},
};

/* Subnormals share the least exponent, and whatever overflows shares the greatest. */
static int exponent_in(const struct scalar_format *format, double magnitude)
{
    uint64_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    const int exponent = (int)(bits >> 52 & 0x7ff) - 1023;
    if (exponent < format->min_exponent)
        return format->min_exponent;
    return exponent > format->max_exponent ? format->max_exponent : exponent;
}

double scalar_spacing(const struct scalar_format *format, double magnitude)
{
    return power_of_two(exponent_in(format, magnitude)) * power_of_two(-format->fraction_bits);
}

static int infinity_bits(const struct scalar_format *format)
{
    return SHORT_NAN >> format->fraction_bits << format->fraction_bits;
}

double short_float_value(const struct scalar_format *format, uint16_t bits)
{
    const int unsigned_bits = bits & ~SIGN_BIT, field = unsigned_bits >> format->fraction_bits;
    const int steps = field ? field - 1 : 0;
    double magnitude = (unsigned_bits - (steps << format->fraction_bits)) *
                       power_of_two(format->min_exponent + steps - format->fraction_bits);
    if (unsigned_bits >= infinity_bits(format))
        magnitude = unsigned_bits == infinity_bits(format) ? INFINITY : NAN;
    return bits & SIGN_BIT ? -magnitude : magnitude;
}

uint16_t short_float_bits(const struct scalar_format *format, double value)
{
    const int exponent = exponent_in(format, value);
    /* A significand that rounds up to 2 carries into the exponent field, as it should. */
    const double bits = ((exponent - format->min_exponent) << format->fraction_bits) +
                        rint(fabs(value) * power_of_two(format->fraction_bits - exponent));
    const double capped = bits < infinity_bits(format) ? bits : infinity_bits(format);
    const double with_sign = copysign(1, value) < 0 ? capped + SIGN_BIT : capped;
    return (uint16_t)(int)(isnan(value) ? SHORT_NAN : with_sign);
}

/* In a copy of the format, the compiler sees that the loop does not change it. */
FOR_EACH_PROCESSOR
void scalar_load_run(const struct scalar_format *format, const void *array, int64_t at, int count,
                     double *values)
{
    const struct scalar_format fixed = *format;
    for (int i = 0; i < count; i++)
        values[i] = scalar_load(&fixed, array, at + i);
}

FOR_EACH_PROCESSOR
void scalar_store_run(const struct scalar_format *format, void *array, int64_t at, int count,
                      const double *values)
{
    const struct scalar_format fixed = *format;
    for (int i = 0; i < count; i++)
        scalar_store(&fixed, array, at + i, values[i]);
}

double scalar_round(const struct scalar_format *format, double value)
{
    if (format->component_bytes == sizeof(uint16_t))
        return short_float_value(format, short_float_bits(format, value));
    return format->component_bytes == sizeof(float) ? (float)value : value;
}
