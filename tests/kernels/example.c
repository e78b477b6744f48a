#include "tests/kernels/example.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tests/kernels/memory.h"
#include "tests/support/test.h"

struct dense {
    struct array array;
    double *exact; /* by batch, row of C's side, k and part; conjugated already */
    int64_t exact_stride;
    sg_operation op;
    sg_dnmat descr;
};

struct run {
    const struct example *example;
    sg_handle handle;
    sg_datatype compute;
    struct dense a, b;
    struct sparse c;
    struct array scalars; /* alpha, then beta */
    struct array workspace;
    sg_status status;
};

static double draw_value(const struct example *example, bool of_a, struct random *random)
{
    const struct number_format format = format_of(example->input);
    const double value = 2 * random_unit(random) - 1,
                 chance = random_unit(random) * (double)example->k;

    switch (example->data) {
    case DATA_INTEGERS:
        return round(value * 9);
    case DATA_PROBES:
        return !of_a || chance < 2 ? copysign(1, value) + value : 0;
    case DATA_EXTREMES:
        return of_a == (example->seed % 2 == 0)
                   ? ldexp(value, format.most_exponent)
                   : ldexp(value, format.least_exponent + 4 - (int)(example->seed % 16));
    case DATA_LARGE:
        return ldexp(value, format.most_exponent * (40 + (int)(example->seed % 3) * 7) / 127);
    case DATA_SPECIALS:
        if (chance < 0.03)
            return chance < 0.01 ? NAN : copysign(INFINITY, value);
        return chance < 0.1 ? ldexp(value, -40) : value;
    default:
        return value;
    }
}

static struct dense dense_create(const struct example *example, bool of_a, int64_t rows)
{
    const struct dense_description *const given = of_a ? &example->a : &example->b;
    const struct number_format format = format_of(example->input);
    const bool transposed = given->transposed || given->conjugated;
    const bool k_along_cols = of_a != transposed, k_contiguous = k_along_cols != given->by_column;
    const int64_t k = example->k, copies = given->shared ? 1 : example->extra_batches + 1;
    const int64_t ld = (k_contiguous ? k : rows) + given->padding;
    const int64_t stride = ld * (k_contiguous ? rows : k), reals = rows * k * format.parts;
    struct random random = {.key = example->seed * 2 + of_a};
    struct dense dense = {
        .array = array_create(reals ? copies * stride - given->padding : 0,
                              (size_t)format.parts * format.part_bytes, example->shifted),
        .exact = calloc((size_t)(copies * reals) + 1, sizeof(double)),
        .exact_stride = given->shared ? 0 : reals,
        .op = (sg_operation)(sg_operation_none + transposed + given->conjugated),
    };

    assert_non_null(dense.exact);
    for (int64_t i = 0; i < copies * reals; i++) {
        const int64_t part = i % format.parts, l = i / format.parts % k;
        const int64_t row = i % reals / format.parts / k;
        const int64_t element = i / reals * stride + (k_contiguous ? row * ld + l : l * ld + row);
        const int64_t at = element * format.parts + part;

        if (!example->zero_alpha)
            array_set_real(&dense.array, example->input, at, draw_value(example, of_a, &random));
        dense.exact[i] =
            array_real(&dense.array, example->input, at) * (part && given->conjugated ? -1 : 1);
    }
    array_upload(&dense.array);
    assert_int_equal(sg_create_dnmat(&dense.descr, k_along_cols ? rows : k, k_along_cols ? k : rows,
                                     ld, dense.array.target, example->input,
                                     given->by_column ? sg_order_column : sg_order_row),
                     sg_status_success);
    assert_int_equal(sg_dnmat_set_strided_batch(dense.descr, copies, stride), sg_status_success);
    return dense;
}

static void dense_free(struct dense *dense)
{
    assert_int_equal(sg_destroy_dnmat(dense->descr), sg_status_success);
    array_free(&dense->array);
    free(dense->exact);
}

static double scalar_part(const struct example *example, bool of_alpha, int part)
{
    static const double parts[2][2] = {{0.5, -1}, {-2, 3}};

    if (part >= format_of(example->input).parts ||
        (of_alpha ? example->zero_alpha : example->zero_beta))
        return 0;
    return parts[of_alpha][part > 0];
}

/* C's value before the call. */
static double old_part(const struct example *example, int64_t position, int part)
{
    if (part >= format_of(example->input).parts)
        return 0;
    return (double)((position + part) % 7 - 3) * (example->data == DATA_PROBES ? 0x1p-10 : 1);
}

static void fill_c(const struct run *run)
{
    const struct example *const example = run->example;
    const struct sparse *const c = &run->c;
    const int parts = format_of(example->output).parts;

    memset(c->values.host, 0xff, c->values.bytes);
    for (int64_t i = 0; i < (example->extra_batches + 1) * c->entries && !example->zero_beta; i++) {
        const int64_t position = i / c->entries * c->values_stride + i % c->entries;

        for (int part = 0; part < parts && c->columns[i] >= 0; part++)
            array_set_real(&c->values, example->output, position * parts + part,
                           old_part(example, position, part));
    }
    array_upload(&c->values);
}

struct dot {
    long double parts[2], magnitude;
    int64_t products; /* the non-zero ones */
};

static struct dot exact_dot(const struct run *run, int64_t batch, int64_t row, int64_t column)
{
    const int parts = format_of(run->example->input).parts;
    const int64_t length = run->example->zero_alpha ? 0 : run->example->k * parts;
    const double *const a = run->a.exact + batch * run->a.exact_stride + row * length;
    const double *const b = run->b.exact + batch * run->b.exact_stride + column * length;
    struct dot dot = {0};

    for (int crossed = 0; crossed < parts; crossed++) {
        long double sum = 0;

        for (int64_t i = 0; i < length; i++) {
            const long double product = (long double)a[i] * b[i ^ crossed];

            sum += parts == 2 && !crossed && i % 2 ? -product : product;
            dot.magnitude += fabsl(product);
            dot.products += product != 0;
        }
        dot.parts[crossed] = sum;
    }
    return dot;
}

static bool is_close(const struct run *run, const struct dot *dot, long double exact, double old,
                     double found)
{
    const struct number_format sum = format_of(run->compute), c = format_of(run->example->output);
    const long double roundings = run->example->data == DATA_INTEGERS ? 0 : 2 * dot->products + 16;
    const long double scale = (sum.parts == 2 ? 5 : 2) * dot->magnitude + old;
    long double bound = roundings * (ldexpl(scale, -sum.mantissa_bits) +
                                     ldexpl(4, sum.least_exponent - sum.mantissa_bits));

    if (!isfinite(exact))
        return isnan(exact) ? isnan(found) : found == exact;
    if (c.part_bytes < sum.part_bytes) {
        if (isinf(found))
            return found * exact > 0 &&
                   fabsl(exact) + bound >= ldexpl(2 - ldexpl(1, -c.mantissa_bits), c.most_exponent);
        bound +=
            ldexpl(1, (int)fmaxl(logbl(fabsl(exact) + bound), c.least_exponent) - c.mantissa_bits);
    }
    return fabsl(found - exact) <= bound;
}

static void check_entry(const struct run *run, int64_t batch, int64_t position, int64_t row,
                        int64_t column)
{
    const struct example *const e = run->example;
    const int parts = format_of(e->output).parts;
    const struct dot dot = exact_dot(run, batch, row, column);

    for (int part = 0; part < parts; part++) {
        const double found = array_real(&run->c.values, e->output, position * parts + part);
        long double exact = 0;
        double old = 0;

        for (int p = 0; p < parts; p++) {
            const double sign = p > part ? -1 : 1;
            const double scaled = scalar_part(e, false, p) * old_part(e, position, part ^ p);

            exact += sign * (scalar_part(e, true, p) * dot.parts[part ^ p] + scaled);
            old += fabs(scaled);
        }
        if (!is_close(run, &dot, exact, old, found))
            fail_msg("seed %" PRIu64 ": entry (%" PRId64 ", %" PRId64 ") of batch %" PRId64
                     " is %.17g, not %.17Lg",
                     e->seed, row, column, batch, found, exact);
    }
}

static void check_c(const struct run *run)
{
    const struct sparse *const c = &run->c;
    const size_t bytes = c->values.element_bytes;

    for (int64_t position = 0; position < (int64_t)(c->values.bytes / bytes); position++) {
        const int64_t batch = position / c->values_stride, within = position % c->values_stride;
        const int64_t i = batch * c->entries + within;

        if (within < c->entries && c->columns[i] >= 0) {
            check_entry(run, batch, position, c->rows[i], c->columns[i]);
            continue;
        }
        for (size_t byte = 0; byte < bytes; byte++)
            assert_int_equal((unsigned char)c->values.host[position * bytes + byte], 0xff);
    }
}

static const char *scalar(const struct run *run, int number)
{
    return (run->example->device_scalars ? run->scalars.target : run->scalars.host) +
           number * run->scalars.element_bytes;
}

static void compute(void *argument)
{
    struct run *const run = argument;

    run->status = sg_sddmm(run->handle, run->a.op, run->b.op, scalar(run, 0), run->a.descr,
                           run->b.descr, scalar(run, 1), run->c.descr, run->compute,
                           sg_sddmm_alg_default, run->workspace.target);
}

static void prepare(struct run *run)
{
    const struct example *const example = run->example;
    const struct number_format format = format_of(run->compute);
    size_t bytes = 0;

    run->scalars = array_create(2, (size_t)format.parts * format.part_bytes, example->shifted);
    for (int i = 0; i < 2 * format.parts; i++)
        array_set_real(&run->scalars, run->compute, i,
                       scalar_part(example, i < format.parts, i % format.parts));
    array_upload(&run->scalars);
    assert_int_equal(sg_set_pointer_mode(run->handle, (sg_pointer_mode)example->device_scalars),
                     sg_status_success);
    assert_int_equal(sg_sddmm_buffer_size(run->handle, run->a.op, run->b.op, scalar(run, 0),
                                          run->a.descr, run->b.descr, scalar(run, 1), run->c.descr,
                                          run->compute, sg_sddmm_alg_default, &bytes),
                     sg_status_success);
    assert_true(bytes <= run->a.array.bytes + run->b.array.bytes + 1000000 +
                             32 * (size_t)(run->c.entries * (example->extra_batches + 1)));
    run->workspace = array_create((int64_t)bytes, 1, example->shifted);
    /* A workspace that is left unwritten lets a checker of initialisation see stray reads. */
    if (example->shifted)
        array_upload(&run->workspace);
    if (!example->unplanned)
        run->status =
            sg_sddmm_preprocess(run->handle, run->a.op, run->b.op, scalar(run, 0), run->a.descr,
                                run->b.descr, scalar(run, 1), run->c.descr, run->compute,
                                sg_sddmm_alg_default, run->workspace.target);
    assert_int_equal(run->status, sg_status_success);
}

static void compute_afresh(struct run *run, bool in_graph)
{
    fill_c(run);
    if (in_graph)
        target_replay(run->handle, compute, run);
    else
        compute(run);
    if (run->example->paths)
        assert_string_equal(sg_last_paths(), run->example->paths);
    assert_int_equal(run->status, sg_status_success);
    array_download(&run->c.values);
}

void example_check(sg_handle handle, const struct example *example)
{
    const int64_t dim = example->storage == BSR ? example->block_dim : 1;
    struct run run = {
        .example = example,
        .handle = handle,
        .compute = format_of(example->input).part_bytes == 2 ? sg_datatype_f32 : example->input,
        .a = dense_create(example, true, example->rows * dim),
        .b = dense_create(example, false, example->cols * dim),
        .c = sparse_create(example),
    };
    char *const first_result = malloc(run.c.values.bytes + 1);

    assert_non_null(first_result);
    prepare(&run);
    compute_afresh(&run, false);
    check_c(&run);
    memcpy(first_result, run.c.values.host, run.c.values.bytes);
    compute_afresh(&run, example->in_graph);
    assert_true(memcmp(first_result, run.c.values.host, run.c.values.bytes) == 0);
    free(first_result);
    array_free(&run.workspace);
    array_free(&run.scalars);
    sparse_free(&run.c);
    dense_free(&run.a);
    dense_free(&run.b);
}
