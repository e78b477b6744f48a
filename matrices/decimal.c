#include "matrices/decimal.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "core/memory.h"
#include "matrices/decimal_number.h"

/*
 * Steps away from 10^0 in 128 bits. Every step rounds down, and all of them together lose less
 * than 2^-110, so a stored significand is below the true one by hardly more than 1.
 */
static void fill_side(struct decimal_powers *powers, int last, int step)
{
    __uint128_t significand = (__uint128_t)1 << 127;
    int exponent = -63;
    for (int power = 0; power != last + step; power += step) {
        powers->of_ten[power - DECIMAL_MIN_POWER] =
            (struct decimal_power){(uint64_t)(significand >> 64), exponent};
        significand = step > 0 ? (significand >> 4) * 10 : significand / 10;
        exponent += step > 0 ? 4 : 0;
        for (; !(significand >> 127); exponent--)
            significand <<= 1;
    }
}

void decimal_powers_fill(struct decimal_powers *powers)
{
    fill_side(powers, DECIMAL_MAX_POWER, 1);
    fill_side(powers, DECIMAL_MIN_POWER, -1);
}

/* Reads a significand of too many digits again, keeping the first that count. */
static void keep_leading_digits(const char *text, const char *end, struct number *number)
{
    number->digits = 0;
    for (int kept = 0; text < end; text++) {
        if (*text == '.')
            continue;
        if (kept < MAX_DIGITS) {
            number->digits = number->digits * 10 + (uint64_t)(*text - '0');
            kept += number->digits != 0;
        } else {
            number->power++;
            number->cut = true;
        }
    }
}

/* Returns `text` if no digit is there. */
static const char *read_significand(const char *text, struct number *number)
{
    const char *end = text + 1;
    /* Most values have one digit before the point. */
    if (is_digit(*text) && *end == '.')
        number->digits = (uint64_t)(*text - '0');
    else
        end = decimal_digits(text, &number->digits);
    int64_t digit_count = end - text;
    if (*end == '.') {
        const char *fraction = end + 1;
        end = decimal_digits(fraction, &number->digits);
        number->power = fraction - end;
        digit_count += end - fraction;
    }
    if (__builtin_expect(digit_count > MAX_DIGITS, false))
        keep_leading_digits(text, end, number);
    return digit_count ? end : text;
}

__attribute__((cold, noinline)) static const char *read_slowly(const char *text, const char *end,
                                                               double *value)
{
    char *copy = text_format("%.*s", (int)(end - text), text);
    char *fortran_letter = strpbrk(copy, "dD");
    if (fortran_letter)
        *fortran_letter = 'e';
    *value = strtod(copy, NULL);
    free(copy);
    return isinf(*value) ? NULL : end;
}

__attribute__((cold, noinline)) static const char *read_word(const char *text, bool negative,
                                                             double *value)
{
    static const struct {
        const char *word;
        double value;
    } words[] = {{"infinity", INFINITY}, {"inf", INFINITY}, {"nan", NAN}};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const size_t length = strlen(words[i].word);
        if (strncasecmp(text, words[i].word, length) == 0) {
            *value = negative ? -words[i].value : words[i].value;
            return text + length;
        }
    }
    return NULL;
}

const char *decimal_real(const char *text, const struct decimal_powers *powers, double *value)
{
    const char *start = skip_sign(text);
    struct number number = {.negative = *text == '-'};
    const char *end = read_significand(start, &number);
    if (end == start)
        return read_word(start, number.negative, value);
    end = read_exponent(end, &number);

    return nearest_double(number, powers, value) ? end : read_slowly(text, end, value);
}
