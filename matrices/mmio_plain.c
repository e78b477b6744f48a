/*
 * The general parser finds each word only once it has read the one before. Here one look at a line
 * finds all of them, so the processor converts them side by side, and starts on the next line.
 */
#include "matrices/mmio_plain.h"

#include "core/clones.h"
#include "matrices/decimal_number.h"

#ifdef __SSE2__
#include <emmintrin.h>

enum { VECTOR_BYTES = 16, SEEN_BYTES = 3 * VECTOR_BYTES, WORD_DIGITS = 8 };

_Static_assert(SEEN_BYTES + 2 * WORD_DIGITS <= LINE_PADDING, "an index may start past all it sees");

static __m128i digit_vector(const char *text)
{
    return _mm_xor_si128(_mm_loadu_si128((const __m128i *)text), _mm_set1_epi8('0'));
}

/* A bit for each byte that is no digit, or lies too far ahead to tell. */
static uint64_t find_stops(const char *text)
{
    uint64_t digits = 0;
    for (int at = 0; at < SEEN_BYTES; at += VECTOR_BYTES) {
        const __m128i excess = _mm_subs_epu8(digit_vector(text + at), _mm_set1_epi8(9));
        digits |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(excess, _mm_setzero_si128())) << at;
    }
    return ~digits;
}

static const char *take_stop(const char *line, uint64_t *stops)
{
    const char *stop = line + __builtin_ctzll(*stops);
    *stops &= *stops - 1;
    return stop;
}

/* Zero-based, and beyond any limit if the text is no plain index. */
static uint64_t index_between(const char *start, const char *end)
{
    const size_t spare = WORD_DIGITS - (size_t)(end - start);
    return spare < WORD_DIGITS ? digit_word_value(digit_word(start) << 8 * spare) - 1 : UINT64_MAX;
}

static __m128i first_lanes(int count)
{
    return _mm_cmplt_epi8(_mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
                          _mm_set1_epi8((char)count));
}

/* As digit_word_value does. */
static uint64_t digit_vector_value(__m128i digits)
{
    const __m128i twos = _mm_srli_epi16(_mm_mullo_epi16(digits, _mm_set1_epi16(1 + (10 << 8))), 8);
    const __m128i fours = _mm_madd_epi16(twos, _mm_set1_epi32(100 + (1 << 16)));
    const __m128i eights =
        _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(10000 + (1 << 16)));
    return (uint64_t)_mm_cvtsi128_si32(eights) * 100000000 +
           (uint64_t)_mm_cvtsi128_si32(_mm_srli_si128(eights, 4));
}

/* The `count` digits around a point that follows `whole` of them, and zeros up to MAX_DIGITS. */
static uint64_t padded_digits(const char *text, int whole, int count)
{
    static const uint64_t masks[MAX_DIGITS + 1] = {[VECTOR_BYTES + 1] = 0xff, 0xffff, 0xffffff};
    const __m128i before = first_lanes(whole);
    const __m128i joined = _mm_or_si128(_mm_and_si128(before, digit_vector(text)),
                                        _mm_andnot_si128(before, digit_vector(text + 1)));
    const uint64_t last_three = digit_word(text + VECTOR_BYTES + 1) & masks[count];
    return digit_vector_value(_mm_and_si128(joined, first_lanes(count))) * 1000 +
           digit_word_value(last_three << 40);
}

/* Returns the value's end, or NULL if it is not plain. */
static const char *read_value(const char *line, const char *text, uint64_t stops,
                              const struct decimal_powers *powers, double *value)
{
    const bool negative = *text == '-';
    const char *start = text + negative;
    stops &= stops - negative;
    const char *point = take_stop(line, &stops);
    const bool has_point = *point == '.';
    const char *end = has_point ? take_stop(line, &stops) : point;
    const int whole = (int)(point - start), count = (int)(end - start) - has_point;
    if (whole > VECTOR_BYTES || count < 1 || count > MAX_DIGITS)
        return NULL;
    struct number number = {.digits = padded_digits(start, whole, count),
                            .power = whole - MAX_DIGITS,
                            .negative = negative};
    if (*end != '\n')
        end = read_exponent(end, &number);
    return nearest_double(number, powers, value) ? end : NULL;
}

FOR_EACH_PROCESSOR
int64_t mm_read_plain(const char **text, const char *end, const struct mm_header *header,
                      const struct decimal_powers *powers, struct entries room)
{
    if (header->format != MM_COORDINATE || room.imag)
        return 0;
    const uint64_t rows = (uint64_t)header->shape.rows, cols = (uint64_t)header->shape.cols;
    const int column_bits = bits_for(header->shape.cols);
    const char *line = *text;
    int64_t count = 0;
    for (; line < end && count < room.count; count++) {
        uint64_t stops = find_stops(line);
        const char *gap = take_stop(line, &stops), *last = take_stop(line, &stops);
        const uint64_t row = index_between(line, gap), column = index_between(gap + 1, last);
        if (*gap != ' ' || row >= rows || column >= cols)
            break;
        if (room.real && (*last != ' ' ||
                          !(last = read_value(line, last + 1, stops, powers, &room.real[count]))))
            break;
        if (__builtin_expect(*last != '\n', false) && (*last != '\r' || *++last != '\n'))
            break;
        room.keys[count] = key_of((int64_t)row, (int64_t)column, column_bits);
        line = last + 1;
    }
    *text = line;
    return count;
}

#else

int64_t mm_read_plain(const char **text, const char *end, const struct mm_header *header,
                      const struct decimal_powers *powers, struct entries room)
{
    (void)text, (void)end, (void)header, (void)powers, (void)room;
    return 0;
}

#endif
