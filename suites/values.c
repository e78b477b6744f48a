#include "suites/values.h"

#include "core/clones.h"
#include "core/random.h"
#include "reference/scalar.h"

enum { PARALLEL_ELEMENTS = 1 << 15, RUN_COMPONENTS = 512 };
enum { KEY_OF_OLD = 2, KEY_OF_K = 3, PROBES_PER_LINE = 3 };

struct source_of_values {
    enum data data;
    enum side side;
    struct scalar_format input;
    double underflow_scale;
    int64_t k;
    uint64_t k_key; /* for choices that A and B must make alike */
};

/* Components that are neighbours in memory: along one line, or across the lines at one p. */
struct run {
    bool along_line;
    uint64_t batch_key;
    int64_t outer, first; /* the line or the p; the first component within that */
    int count;
};

/* In [-1, 1). */
static double uniform(uint64_t bits)
{
    return (double)((int64_t)bits >> 11) * 0x1p-52;
}

static double small_integer(uint64_t bits)
{
    return (int)((uint32_t)(bits >> 32) % 17) - 8;
}

/* Of size [1, 2) * 2^exponent, with every bit of the type's significand random and the last set. */
static double full_significand(const struct scalar_format *format, uint64_t bits, int exponent)
{
    const uint64_t fraction = bits >> (64 - format->fraction_bits) | 1;
    const double size = 1 + (double)fraction * power_of_two(-format->fraction_bits);
    return (bits & 1 ? -size : size) * power_of_two(exponent);
}

/* Neighbouring products are large and nearly opposite. */
static double cancelling(const struct source_of_values *source, uint64_t pair_bits, int64_t p,
                         uint64_t bits)
{
    const double common = full_significand(&source->input, pair_bits, 3);
    const double nudge = 1 + uniform(bits) * power_of_two(3 - source->input.fraction_bits);
    return (source->side == SIDE_B) & (p & 1) ? -common * nudge : common;
}

static double wide(const struct scalar_format *format, uint64_t bits)
{
    const int reach = format->max_exponent / 4;
    /* The remainder by way of a quotient of floats, which vectorises and is exact at this size. */
    const int drawn = (int)(bits >> 1 & 0x7ff), choices = 2 * reach + 1;
    const int remainder = drawn - (int)((float)drawn / (float)choices) * choices;
    return full_significand(format, bits, remainder - reach);
}

/* One factor of each product is huge and the other tiny, so that the product is ordinary. */
static double lopsided(const struct source_of_values *source, enum data data, int64_t p,
                       uint64_t bits)
{
    const struct scalar_format *format = &source->input;
    const bool huge = (random_at(source->k_key, (uint64_t)p) & 1) == source->side;
    const double normal =
        full_significand(format, bits, huge ? format->max_exponent : format->min_exponent);
    const double subnormal = uniform(bits) * power_of_two(format->min_exponent);
    return huge || data == DATA_EXTREME ? normal : subnormal;
}

static double special_or(double ordinary, uint64_t choice)
{
    const double specials[] = {INFINITY, -INFINITY, NAN};
    return choice % 16 < 3 ? specials[choice % 16] : ordinary;
}

static uint64_t bits_of(uint64_t line_key, int64_t p, int part)
{
    return random_at(line_key, (uint64_t)(2 * p + part));
}

/* Before mark_line. */
static double operand_value(const struct source_of_values *source, enum data data,
                            uint64_t line_key, int64_t p, int part)
{
    const uint64_t bits = bits_of(line_key, p, part);
    switch (data) {
    case DATA_INTEGERS:
        return small_integer(bits);
    case DATA_PROBE:
        return source->side == SIDE_B ? full_significand(&source->input, bits, 0) : 0;
    case DATA_CANCEL:
        return cancelling(source, bits_of(~line_key, p >> 1, part), p, bits);
    case DATA_WIDE:
        return wide(&source->input, bits);
    case DATA_EXTREME:
    case DATA_SUBNORMAL:
        return lopsided(source, data, p, bits);
    case DATA_UNDERFLOW:
        return uniform(bits) * source->underflow_scale;
    case DATA_SPECIAL:
        /* Zeros stand by to meet the infinities. */
        return bits % 8 ? uniform(bits) : 0;
    default:
        return uniform(bits);
    }
}

static void draw_as(enum data data, struct source_of_values source, struct run run,
                    double *restrict values)
{
    const int64_t is_complex = source.input.components - 1;
    if (run.along_line) {
        const uint64_t line_key = random_at(run.batch_key, (uint64_t)run.outer);
        for (int64_t at = run.first; at < run.first + run.count; at++)
            *values++ =
                operand_value(&source, data, line_key, at >> is_complex, (int)(at & is_complex));
        return;
    }
    for (int64_t at = run.first; at < run.first + run.count; at++)
        *values++ =
            operand_value(&source, data, random_at(run.batch_key, (uint64_t)(at >> is_complex)),
                          run.outer, (int)(at & is_complex));
}

/* A loop vectorises only if its kind of data is a constant. */
FOR_EACH_PROCESSOR
static void draw_run(const struct source_of_values *source, const struct run *run, double *values)
{
    switch (source->data) {
    case DATA_UNIFORM:
        draw_as(DATA_UNIFORM, *source, *run, values);
        break;
    case DATA_INTEGERS:
        draw_as(DATA_INTEGERS, *source, *run, values);
        break;
    case DATA_PROBE:
        draw_as(DATA_PROBE, *source, *run, values);
        break;
    case DATA_CANCEL:
        draw_as(DATA_CANCEL, *source, *run, values);
        break;
    case DATA_WIDE:
        draw_as(DATA_WIDE, *source, *run, values);
        break;
    case DATA_EXTREME:
        draw_as(DATA_EXTREME, *source, *run, values);
        break;
    case DATA_SUBNORMAL:
        draw_as(DATA_SUBNORMAL, *source, *run, values);
        break;
    case DATA_UNDERFLOW:
        draw_as(DATA_UNDERFLOW, *source, *run, values);
        break;
    case DATA_SPECIAL:
        draw_as(DATA_SPECIAL, *source, *run, values);
        break;
    }
}

/*
 * A line of A's probes has three values: few products make a tight bound, which no lost bit gets
 * through, however long k is. Of special data, about a fifth of the lines hold one Inf or NaN.
 */
static void mark_line(const struct source_of_values *source, uint64_t line_key, void *values,
                      int64_t start, int64_t k_stride)
{
    const struct scalar_format *format = &source->input;
    const bool probes = source->data == DATA_PROBE;
    for (uint64_t i = 0; i < (probes ? PROBES_PER_LINE : 1); i++) {
        const uint64_t choice = probes ? random_at(~line_key, i) : random_mix(line_key);
        const int64_t p = (int64_t)((probes ? choice : choice >> 8) % (uint64_t)source->k);
        for (int part = 0; part < format->components; part++)
            scalar_store(format, values, (start + p * k_stride) * format->components + part,
                         probes ? full_significand(format, bits_of(line_key, p, part), 0)
                                : special_or(operand_value(source, DATA_SPECIAL, line_key, p, part),
                                             choice));
    }
}

static int run_length(int64_t first, int64_t length)
{
    return length - first < RUN_COMPONENTS ? (int)(length - first) : RUN_COMPONENTS;
}

void values_fill_operand(const struct sddmm_case *c, const struct operand *operand, enum side side)
{
    const struct operand_shape shape = operand_shape(operand, side);
    const struct scalar_format *input = &scalar_formats[operand->matrix.type];
    const struct scalar_format *output = &scalar_formats[type_mixes[c->type].output];
    const struct source_of_values source = {
        .data = c->data,
        .side = side,
        .input = *input,
        .underflow_scale =
            fmax(power_of_two(output->min_exponent / 2 - 1), power_of_two(input->min_exponent)),
        .k = shape.k,
        .k_key = random_at((uint64_t)c->seed, KEY_OF_K),
    };
    const uint64_t key = random_at((uint64_t)c->seed, side);
    const int64_t batch_stride = operand->batch.values_stride;
    const int64_t batches = batch_stride ? operand->batch.count : 1;
    /* Memory is written in order, whichever way it runs. */
    const bool by_lines = shape.k_stride == 1;
    const int64_t outer = by_lines ? shape.lines : shape.k;
    const int64_t inner = (by_lines ? shape.k : shape.lines) * input->components;
    const bool is_large = batches * outer * inner > PARALLEL_ELEMENTS;

#pragma omp parallel for collapse(3) if (is_large)
    for (int64_t batch = 0; batch < batches; batch++) {
        for (int64_t i = 0; i < outer; i++) {
            for (int64_t first = 0; first < inner; first += RUN_COMPONENTS) {
                const struct run run = {by_lines, random_at(key, (uint64_t)batch), i, first,
                                        run_length(first, inner)};
                const int64_t start = batch * batch_stride + i * operand->matrix.ld;
                double values[RUN_COMPONENTS];
                draw_run(&source, &run, values);
                scalar_store_run(input, operand->matrix.values, start * input->components + first,
                                 run.count, values);
            }
        }
    }
    if (!shape.k || !(c->data == DATA_SPECIAL || (c->data == DATA_PROBE && side == SIDE_A)))
        return;
#pragma omp parallel for collapse(2) if (is_large)
    for (int64_t batch = 0; batch < batches; batch++)
        for (int64_t line = 0; line < shape.lines; line++)
            mark_line(&source, random_at(random_at(key, (uint64_t)batch), (uint64_t)line),
                      operand->matrix.values, batch * batch_stride + line * shape.line_stride,
                      shape.k_stride);
}

static double old_value(const struct sddmm_case *c, const struct scalar_format *format,
                        uint64_t bits)
{
    if (c->old == OLD_NAN)
        return NAN;
    if (c->data == DATA_INTEGERS)
        return small_integer(bits);
    if (c->data == DATA_UNDERFLOW)
        return uniform(bits) * power_of_two(format->min_exponent);
    if (c->data == DATA_SPECIAL && c->beta[0] != 0 && bits % 4 == 0)
        return special_or(1, bits >> 8);
    return uniform(bits);
}

void values_fill_old(const struct sddmm_case *c, const struct sddmm_inputs *inputs)
{
    const struct scalar_format *format = &scalar_formats[inputs->c.type];
    const int64_t length = format_lengths(&inputs->c).values * format->components;
    const int64_t stride = inputs->c_batch.values_stride * format->components;
    const uint64_t key = random_at((uint64_t)c->seed, KEY_OF_OLD);
#pragma omp parallel for collapse(2) if (c->batch * length > PARALLEL_ELEMENTS)
    for (int64_t batch = 0; batch < c->batch; batch++) {
        for (int64_t first = 0; first < length; first += RUN_COMPONENTS) {
            const int count = run_length(first, length);
            double values[RUN_COMPONENTS];
            for (int i = 0; i < count; i++)
                values[i] =
                    old_value(c, format, random_at(key + (uint64_t)batch, (uint64_t)(first + i)));
            scalar_store_run(format, inputs->c.values, batch * stride + first, count, values);
        }
    }
}
