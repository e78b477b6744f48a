/* The reference and its bound, against values worked out on paper. */
#include <float.h>

#include "reference/bound.h"
#include "reference/dot.h"
#include "reference/sddmm.h"
#include "tests/support/test.h"

static const struct scalar_format *const f32 = &scalar_formats[SGB_F32];
static const struct scalar_format *const f16 = &scalar_formats[SGB_F16];
static const struct scalar_format *const bf16 = &scalar_formats[SGB_BF16];

static void short_floats_round_to_nearest_even(void **state)
{
    (void)state;
    assert_int_equal(short_float_bits(f16, 1), 0x3c00);
    assert_int_equal(short_float_bits(f16, 2049), 0x6800);
    assert_int_equal(short_float_bits(f16, 2051), 0x6802);
    assert_int_equal(short_float_bits(f16, 65519), 0x7bff);
    assert_int_equal(short_float_bits(f16, 65520), 0x7c00);
    assert_int_equal(short_float_bits(f16, -0x1p-24), 0x8001);
    assert_int_equal(short_float_bits(bf16, -1.5), 0xbfc0);
    for (int bits = 0; bits < 0x7c00; bits++) {
        assert_int_equal(short_float_bits(f16, short_float_value(f16, (uint16_t)bits)), bits);
        assert_int_equal(short_float_bits(bf16, short_float_value(bf16, (uint16_t)bits)), bits);
    }
}

static void sums_keep_what_the_type_under_test_would_lose(void **state)
{
    (void)state;
    const struct dot narrow =
        dot_of_floats((float[]){0x1p25f, 1, 0, -0x1p25f}, (float[]){1, 1, 5, 1}, 4, FLT_MIN);
    assert_true(narrow.sum == 1 && narrow.products == 3 && narrow.magnitude == 0x1p26 + 1);
    /* (1 + e)(1 - e) - 1 = -e^2, which no double product holds. */
    const double e = 0x1p-40;
    const struct dot wide = dot_of_doubles((double[]){1 + e, 1}, (double[]){1 - e, -1}, 2, DBL_MIN);
    assert_true(wide.sum + wide.lost == -e * e);
}

/* Each length ends in another lane, and 0, 2^-20 and 3 take turns against a least normal of 1. */
static void sizes_count_every_position_once(void **state)
{
    (void)state;
    enum { LONGEST = 51 };
    static const double cycle[] = {0, 0x1p-20, -3};
    float narrow[2][LONGEST];
    double wide[2][LONGEST];
    struct dot expected = {0};
    for (int p = 0; p < LONGEST; p++) {
        wide[0][p] = narrow[0][p] = (float)cycle[p % 3];
        wide[1][p] = narrow[1][p] = (float)p + 1;
        expected.sum += cycle[p % 3] * (p + 1);
        expected.magnitude += (double[]){0, 1, 3}[p % 3] * (p + 1);
        expected.products += p % 3 != 0;
        const struct dot dots[] = {dot_of_floats(narrow[0], narrow[1], p + 1, 1),
                                   dot_of_doubles(wide[0], wide[1], p + 1, 1)};
        for (int i = 0; i < 2; i++)
            assert_true(dots[i].sum + dots[i].lost == expected.sum &&
                        dots[i].magnitude == expected.magnitude &&
                        dots[i].products == expected.products);
    }
}

static void the_bound_has_its_documented_form(void **state)
{
    (void)state;
    const struct entry_sizes sizes = {.alpha = 2, .products = 8, .magnitude = 3, .addend = 2};
    assert_true(bound_of_arithmetic(f32, &sizes) == (2 * 8 + 16) * 0x1p-24 * (2 * 3 + 2));
    assert_true(bound_of_arithmetic(f32, &(struct entry_sizes){.products = 1}) == 18 * 0x1p-149);
    assert_true(bound_with_rounding(f32, f16, 1.5, 0x1p-20) == 0x1p-20 + 0x1p-11);
}

static void nan_and_infinity_pass_only_where_expected(void **state)
{
    (void)state;
    assert_true(bound_ratio(f32, f32, 1.5, 1, 1) == 0.5);
    assert_true(bound_ratio(f32, f32, NAN, 1, 1e30) > 1);
    assert_true(bound_ratio(f32, f32, 1, NAN, 1e30) > 1);
    assert_true(bound_ratio(f32, f32, NAN, NAN, NAN) == 0);
    assert_true(bound_ratio(f32, f32, 1, 2, NAN) > 1);
    assert_true(bound_ratio(f32, f32, INFINITY, 1, 1) > 1);
    assert_true(bound_ratio(f32, f32, -INFINITY, INFINITY, INFINITY) > 1);
    assert_true(bound_ratio(f32, f16, INFINITY, 70000, 1) == 0);
    assert_true(bound_ratio(f32, f16, 2050, 2049, 0) > 1);
}

static struct sddmm_inputs one_entry(enum sgb_scalar type, void *a, void *b, void *c)
{
    static int32_t offsets[] = {0, 1}, indices[] = {0};
    return (struct sddmm_inputs){
        {{1, 1, 1, a, type, SGB_ROW_MAJOR}, {.count = 1}, SGB_OP_NONE},
        {{1, 1, 1, b, type, SGB_ROW_MAJOR}, {.count = 1}, SGB_OP_NONE},
        {.format = SGB_CSR, 1, 1, 1, 1, .offsets = offsets, indices, c, .type = type},
        {.count = 1},
        type,
        .alpha = {1, 0}};
}

static int64_t wrong_in(const struct sddmm_inputs *inputs, const void *values)
{
    struct reference *reference = reference_new(inputs);
    const struct judgement judgement = reference_judge(reference, values);
    reference_free(reference);
    assert_int_equal(judgement.judged, 1);
    return judgement.wrong;
}

static void scalars_and_conjugates_follow_the_definition(void **state)
{
    (void)state;
    struct sddmm_inputs real = one_entry(SGB_F32, (float[]){2}, (float[]){3}, (float[]){5});
    real.alpha[0] = 7;
    real.beta[0] = 0.5;
    assert_int_equal(wrong_in(&real, (float[]){44.5f}), 0);
    assert_int_equal(wrong_in(&real, (float[]){43.25f}), 1);
    assert_int_equal(wrong_in(&real, (float[]){44.500004f}), 0);
    real.whole_numbers = true;
    assert_int_equal(wrong_in(&real, (float[]){44.500004f}), 1);

    struct sddmm_inputs complex =
        one_entry(SGB_CF64, (double[]){0, 1}, (double[]){1, 0}, (double[]){NAN, NAN});
    complex.a.op = SGB_OP_CONJUGATE;
    assert_int_equal(wrong_in(&complex, (double[]){0, -1}), 0);
    assert_int_equal(wrong_in(&complex, (double[]){0, 1}), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_floats_round_to_nearest_even),
        cmocka_unit_test(sums_keep_what_the_type_under_test_would_lose),
        cmocka_unit_test(sizes_count_every_position_once),
        cmocka_unit_test(the_bound_has_its_documented_form),
        cmocka_unit_test(nan_and_infinity_pass_only_where_expected),
        cmocka_unit_test(scalars_and_conjugates_follow_the_definition),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
