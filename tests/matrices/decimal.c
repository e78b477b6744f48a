/* The number parsers against strtod, bit for bit. */
#include "matrices/decimal.h"

#include <math.h>
#include <stdlib.h>

#include "core/memory.h"
#include "core/random.h"
#include "matrices/mmio_plain.h"
#include "tests/matrices/loading.h"

enum { TRIALS = 200000, TEXT_BYTES = 128 };

static int fill_powers(void **state)
{
    *state = memory_new(1, sizeof(struct decimal_powers));
    decimal_powers_fill(*state);
    return 0;
}

static int free_powers(void **state)
{
    free(*state);
    return 0;
}

/* Whether the plain parser takes the line, in a matrix of 99999999 x 256. */
static bool read_plain(const char *line, const struct decimal_powers *powers, uint64_t *key,
                       double *value)
{
    const struct mm_header header = {
        MM_COORDINATE, {99999999, 256, FIELD_REAL, SYMMETRY_GENERAL}, 1};
    char block[TEXT_BYTES + LINE_PADDING];
    memset(block, '7', sizeof block);
    const char *text = block, *end = mempcpy(block, line, strlen(line));
    const int64_t count =
        mm_read_plain(&text, end, &header, powers, (struct entries){1, key, value, NULL});
    assert_ptr_equal(text, count ? end : block);
    return count;
}

static void assert_as_strtod(const char text[TEXT_BYTES], const struct decimal_powers *powers)
{
    char *expected_end = NULL;
    const double expected = strtod(text, &expected_end);
    double value = 0;
    const char *end = decimal_real(text, powers, &value);
    if (isinf(expected) ? end != NULL : end != expected_end || !is_same_double(value, expected))
        fail_msg("%s reads as %a, not %a", text, value, expected);
    char line[TEXT_BYTES];
    uint64_t key = 0;
    text_put(line, sizeof line, "1 1 %s\n", text);
    if (read_plain(line, powers, &key, &value) && !is_same_double(value, expected))
        fail_msg("%s reads as %a in a plain line, not %a", text, value, expected);
}

static void the_plain_parser_takes_plain_lines_only(void **state)
{
#ifndef __SSE2__
    skip();
#endif
    static const struct {
        const char *line;
        uint64_t row, column;
        double value;
    } plain[] = {
        {"1 2 3\n", 1, 2, 3},         {"99999999 00000256 -.5\r\n", 99999999, 256, -0.5},
        {"12 7 -0\n", 12, 7, -0.0},   {"3 1 1234567890123456.251\n", 3, 1, 1234567890123456.25},
        {"3 1 25.D-2\n", 3, 1, 0.25},
    };
    static const char *const others[] = {
        "\n",        "1\n",       "1 2\n",      "1 2 \n",      "0 1 1\n",     "1 257 1\n",
        "1 2 -\n",   "1 2 .\n",   "1 2 1,5\n",  "1 2 1.2.3\n", "1 2 1e\n",    "1 2 3 4\n",
        "1 2 1-2\n", "1.5 2 3\n", "1 2 3\r4\n", "% 1 2\n",     "1 2 1e999\n", "100000001 1 1\n"};
    uint64_t key = 0;
    double value = 0;
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        assert_true(read_plain(plain[i].line, *state, &key, &value));
        assert_int_equal(key, (plain[i].row - 1) << 8 | (plain[i].column - 1));
        assert_true(is_same_double(value, plain[i].value));
    }
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_false(read_plain(others[i], *state, &key, &value));
}

static void agrees_at_the_edges(void **state)
{
    static const char texts[][TEXT_BYTES] = {
        "-0",
        "0e999999999999999999999",
        "1e-999999999999999999999",
        "4.9406564584124654e-324",
        "2.4703282292062327e-324",
        "2.2250738585072011e-308",
        "1.7976931348623157e308",
        "1.7976931348623159e308",
        "9007199254740993",
        "9007199254740993.0000000000000000000001",
        "18446744073709551616",
        "0.99999999999999999",
        "0.000000000000000000000000000000123456789012345678901234567890",
        "1e23",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_as_strtod(texts[i], *state);
}

static void agrees_on_random_digits(void **state)
{
    struct random random = {.key = 1};
    for (int trial = 0; trial < TRIALS; trial++) {
        char text[TEXT_BYTES] = "-";
        const int64_t length = 2 + random_below(&random, 30);
        for (int64_t i = trial % 2; i <= length; i++)
            text[i] = (char)('0' + random_below(&random, 10));
        text[1 + random_below(&random, length)] = '.';
        if (trial % 3)
            text_put(text + length + 1, 8, "e%d", (int)random_below(&random, 700) - 350);
        assert_as_strtod(text, *state);
    }
}

/* Rounding is hardest just beside the middle between two doubles. */
static void agrees_beside_ties(void **state)
{
    struct random random = {.key = 2};
    for (int trial = 0; trial < TRIALS; trial++) {
        const double low = ldexp(1 + random_unit(&random), (int)random_below(&random, 2000) - 1000);
        const long double middle = ((long double)low + nextafter(low, INFINITY)) / 2;
        char text[TEXT_BYTES] = "";
        text_put(text, sizeof text, "%.*Le", 15 + trial % 10, middle);
        assert_as_strtod(text, *state);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_at_the_edges),
        cmocka_unit_test(agrees_on_random_digits),
        cmocka_unit_test(agrees_beside_ties),
        cmocka_unit_test(the_plain_parser_takes_plain_lines_only),
    };
    return cmocka_run_group_tests(tests, fill_powers, free_powers);
}
