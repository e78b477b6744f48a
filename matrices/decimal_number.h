/* The last steps from text to a double, which the general and the plain parser share. */
#ifndef MATRICES_DECIMAL_NUMBER_H
#define MATRICES_DECIMAL_NUMBER_H

#include "matrices/decimal.h"

enum { MAX_DIGITS = 19, MAX_EXPONENT = 1000000000 };

/* digits * 10^power */
struct number {
    uint64_t digits;
    int64_t power;
    bool negative;
    bool cut; /* further digits were dropped */
};

static inline const char *skip_sign(const char *text)
{
    return text + ((*text == '-') | (*text == '+'));
}

/* Returns `text` if no exponent is there. */
static inline const char *read_exponent(const char *text, struct number *number)
{
    const int letter = *text | ('a' ^ 'A');
    if (letter != 'e' && letter != 'd')
        return text;
    const char *end = skip_sign(text + 1);
    if (!is_digit(*end))
        return text;
    int64_t exponent = 0;
    for (; is_digit(*end); end++)
        if (exponent < MAX_EXPONENT)
            exponent = exponent * 10 + (*end - '0');
    number->power += text[1] == '-' ? -exponent : exponent;
    return end;
}

/*
 * The upper half of a 64 x 64-bit product is below the true value by less than 3: 1 for the lower
 * half and about 1 for the table. Dropped digits add up to 2^64 / 10^18 < 19. Returns false if
 * that leaves in doubt which double is nearest.
 */
static inline bool nearest_double(struct number number, const struct decimal_powers *powers,
                                  double *value)
{
    if (!number.digits) {
        *value = number.negative ? -0.0 : 0.0;
        return true;
    }
    if (number.power < DECIMAL_MIN_POWER || number.power > DECIMAL_MAX_POWER)
        return false;
    const struct decimal_power ten = powers->of_ten[number.power - DECIMAL_MIN_POWER];
    const int zeros = __builtin_clzll(number.digits);
    const uint64_t upper =
        (uint64_t)((__uint128_t)(number.digits << zeros) * ten.significand >> 64);

    const int spare_bits = 10 + (int)(upper >> 63);
    const uint64_t half = UINT64_C(1) << (spare_bits - 1), rest = upper & (2 * half - 1);
    if (half - rest <= (number.cut ? 22U : 3U))
        return false;
    /* The leading bit, and a carry from rounding, add themselves to the exponent field. */
    const int exponent = ten.exponent + 64 - zeros + spare_bits + 52 + 1022;
    const uint64_t bits = ((uint64_t)number.negative << 63) + ((uint64_t)exponent << 52) +
                          (upper >> spare_bits) + (rest > half);
    memcpy(value, &bits, sizeof bits);
    return true;
}

#endif
