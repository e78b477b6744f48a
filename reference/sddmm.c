#include "reference/sddmm.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/memory.h"
#include "reference/bound.h"
#include "reference/dot.h"

enum {
    /* Expectations for one window are kept, so most cases compute them once for all backends. */
    WINDOW_ELEMENTS = 1 << 25,
    CHUNK_ELEMENTS = 1 << 8,
    PARALLEL_WORK = 1 << 17,
    WORK_PER_ENTRY = 64,
    WORK_PER_JUDGEMENT = 8,
    LINE_BYTES = 64,
    /* How many entries ahead a vector is asked for, and how much: the processor fetches the rest.
     */
    PREFETCH_ENTRIES = 6,
    PREFETCH_BYTES = 1024,
};

struct reference {
    struct sddmm_inputs in;
    const struct scalar_format *compute, *output;
    struct vectors a, b[2];
    int64_t k, slots, elements;
    double least_normal;
    bool uses_product, uses_old, may_be_exact;
    struct expectation *window;
    int64_t window_start; /* negative until it is filled */
    void *owned;
};

/* Remembers the batch and line of the previous element. */
struct walk {
    struct sgb_sparse c;
    int64_t batch, line;
};

struct place {
    int64_t batch;
    struct position at;
};

int64_t reference_element_count(const struct sddmm_inputs *inputs)
{
    const int64_t slots = format_lengths(&inputs->c).values;
    return slots ? (inputs->c_batch.count - 1) * inputs->c_batch.values_stride + slots : 0;
}

static int64_t window_length(int64_t elements)
{
    return elements < WINDOW_ELEMENTS ? elements : WINDOW_ELEMENTS;
}

/* Where each array starts in the reference's memory. The window comes first. */
struct memory_layout {
    uint64_t a, b[2], end;
};

static uint64_t whole_lines(uint64_t bytes)
{
    return (bytes + LINE_BYTES - 1) / LINE_BYTES * LINE_BYTES;
}

static struct memory_layout lay_out(const struct sddmm_inputs *inputs)
{
    const uint64_t window = (uint64_t)window_length(reference_element_count(inputs));
    const uint64_t a = whole_lines(window * sizeof(struct expectation));
    const uint64_t b = a + whole_lines(operand_vectors_bytes(&inputs->a, SIDE_A));
    const uint64_t b_bytes = whole_lines(operand_vectors_bytes(&inputs->b, SIDE_B));
    const uint64_t copies = (uint64_t)scalar_formats[inputs->compute_type].components;
    return (struct memory_layout){a, {b, b + b_bytes}, b + copies * b_bytes};
}

uint64_t reference_bytes(const struct sddmm_inputs *inputs)
{
    return lay_out(inputs).end;
}

static double size_of(const double z[2])
{
    return fabs(z[0]) + fabs(z[1]);
}

static bool in_quarters(const double z[2])
{
    return 4 * z[0] == floor(4 * z[0]) && 4 * z[1] == floor(4 * z[1]);
}

struct reference *reference_new_in(const struct sddmm_inputs *inputs, void *memory)
{
    struct reference *reference = memory_new(1, sizeof *reference);
    const int64_t k = operand_shape(&inputs->a, SIDE_A).k;
    const int64_t elements = reference_element_count(inputs);
    *reference = (struct reference){
        .in = *inputs,
        .compute = &scalar_formats[inputs->compute_type],
        .output = &scalar_formats[inputs->c.type],
        .k = k,
        .slots = format_lengths(&inputs->c).values,
        .elements = elements,
        .least_normal = power_of_two(scalar_formats[inputs->a.matrix.type].min_exponent),
        .uses_product = k > 0 && size_of(inputs->alpha) > 0,
        .uses_old = size_of(inputs->beta) > 0,
        .may_be_exact =
            inputs->whole_numbers && in_quarters(inputs->alpha) && in_quarters(inputs->beta),
        .window = memory,
        .window_start = -1,
    };
    if (reference->uses_product && elements) {
        const struct memory_layout layout = lay_out(inputs);
        char *const bytes = memory;
        reference->a = operand_vectors(&inputs->a, SIDE_A, WEAVE_PLAIN, bytes + layout.a);
        reference->b[0] = operand_vectors(&inputs->b, SIDE_B, WEAVE_FOR_REAL, bytes + layout.b[0]);
        if (reference->compute->components == 2)
            reference->b[1] =
                operand_vectors(&inputs->b, SIDE_B, WEAVE_FOR_IMAGINARY, bytes + layout.b[1]);
    }
    return reference;
}

struct reference *reference_new(const struct sddmm_inputs *inputs)
{
    void *memory = memory_new(reference_bytes(inputs), 1);
    struct reference *reference = reference_new_in(inputs, memory);
    reference->owned = memory;
    return reference;
}

void reference_free(struct reference *reference)
{
    if (reference)
        free(reference->owned);
    free(reference);
}

static struct place locate(const struct reference *reference, struct walk *walk, int64_t element)
{
    const struct sgb_batch *batches = &reference->in.c_batch;
    const int64_t batch = batches->count > 1 ? element / batches->values_stride : 0;
    if (batch != walk->batch)
        *walk = (struct walk){format_of_batch(&reference->in.c, batches, batch), batch, 0};
    const int64_t slot = element - batch * batches->values_stride;
    return (struct place){batch, slot < reference->slots
                                     ? format_position(&walk->c, slot, &walk->line)
                                     : (struct position){-1, -1}};
}

static const char *vector_at(const struct vectors *vectors, int64_t batch, int64_t line)
{
    return vectors->first + batch * vectors->batch_bytes + line * vectors->line_bytes;
}

struct wide_complex {
    long double re, im;
};

static struct wide_complex scaled(const struct reference *reference, const double factor[2],
                                  struct wide_complex z)
{
    if (reference->compute->components == 1)
        return (struct wide_complex){factor[0] * z.re, 0};
    return (struct wide_complex){factor[0] * z.re - factor[1] * z.im,
                                 factor[0] * z.im + factor[1] * z.re};
}

static struct dot part_of_product(const struct reference *reference, const struct place *place,
                                  int part)
{
    const void *a = vector_at(&reference->a, place->batch, place->at.row);
    const void *b = vector_at(&reference->b[part], place->batch, place->at.col);
    const int64_t length = reference->k * reference->compute->components;
    return reference->compute->component_bytes == sizeof(double)
               ? dot_of_doubles(a, b, length, reference->least_normal)
               : dot_of_floats(a, b, length, reference->least_normal);
}

static struct wide_complex product(const struct reference *reference, const struct place *place,
                                   struct entry_sizes *sizes)
{
    const struct dot re = part_of_product(reference, place, 0);
    const struct dot im = reference->compute->components == 2 ? part_of_product(reference, place, 1)
                                                              : (struct dot){0};
    sizes->magnitude = re.magnitude > im.magnitude ? re.magnitude : im.magnitude;
    sizes->products = re.products > im.products ? re.products : im.products;
    sizes->alpha = size_of(reference->in.alpha);
    return scaled(
        reference, reference->in.alpha,
        (struct wide_complex){(long double)re.sum + re.lost, (long double)im.sum + im.lost});
}

static inline void load_element(const struct reference *reference, const void *values,
                                int64_t element, double z[2])
{
    const int components = reference->output->components;
    z[0] = scalar_load(reference->output, values, element * components);
    z[1] = components == 2 ? scalar_load(reference->output, values, 2 * element + 1) : 0;
}

static struct expectation expect(const struct reference *reference, const struct place *place,
                                 int64_t element)
{
    if (place->at.col < 0)
        return (struct expectation){.bound = -1};

    struct entry_sizes sizes = {0};
    struct wide_complex total =
        reference->uses_product ? product(reference, place, &sizes) : (struct wide_complex){0};
    if (reference->uses_old) {
        double old[2];
        load_element(reference, reference->in.c.values, element, old);
        const struct wide_complex addend =
            scaled(reference, reference->in.beta, (struct wide_complex){old[0], old[1]});
        total.re += addend.re;
        total.im += addend.im;
        sizes.addend = size_of(reference->in.beta) * size_of(old);
    }
    /* Every partial result is then a number of quarters that the compute type holds exactly. */
    const bool exact =
        reference->may_be_exact && 4 * ((sizes.alpha + 1) * sizes.magnitude + sizes.addend) <
                                       power_of_two(reference->compute->fraction_bits);
    return (struct expectation){{(double)total.re, (double)total.im},
                                exact ? 0 : bound_of_arithmetic(reference->compute, &sizes)};
}

static struct place place_of(const struct reference *reference, int64_t element)
{
    struct walk walk = {.c = reference->in.c};
    return locate(reference, &walk, element);
}

struct expectation reference_expect(const struct reference *reference, int64_t element)
{
    const struct place place = place_of(reference, element);
    return expect(reference, &place, element);
}

/* On a large pattern, waiting for the columns of op(B) would take most of the time. */
static void prefetch_column(const struct reference *reference, const struct place *place)
{
    const struct vectors *b = &reference->b[0];
    if (!reference->uses_product || place->at.col < 0)
        return;
    const char *column = vector_at(b, place->batch, place->at.col);
    for (int64_t at = 0; at < b->line_bytes && at < PREFETCH_BYTES; at += LINE_BYTES)
        __builtin_prefetch(column + at);
}

__attribute__((flatten)) static void expect_chunk(const struct reference *reference, int64_t first,
                                                  int count, struct expectation *expected)
{
    struct place places[CHUNK_ELEMENTS];
    struct walk walk = {.c = reference->in.c};
    for (int i = 0; i < count; i++)
        places[i] = locate(reference, &walk, first + i);
    for (int i = 0; i < count; i++) {
        if (i + PREFETCH_ENTRIES < count)
            prefetch_column(reference, &places[i + PREFETCH_ENTRIES]);
        expected[i] = expect(reference, &places[i], first + i);
    }
}

static void fill_window(struct reference *reference, int64_t start, int64_t length)
{
    const int64_t work = length * (reference->k * reference->compute->components + WORK_PER_ENTRY);
#pragma omp parallel for schedule(guided) if (work > PARALLEL_WORK)
    for (int64_t at = 0; at < length; at += CHUNK_ELEMENTS)
        expect_chunk(reference, start + at,
                     length - at < CHUNK_ELEMENTS ? (int)(length - at) : CHUNK_ELEMENTS,
                     reference->window + at);
    reference->window_start = start;
}

static double ratio_of(const struct reference *reference, const struct expectation *expected,
                       const double got[2])
{
    const int components = reference->compute->components == 2 ? 2 : 1;
    /* Which part of a complex result becomes Inf and which NaN depends on the formula used. */
    if (components == 2 && !(isfinite(expected->value[0]) && isfinite(expected->value[1])))
        return isfinite(got[0]) && isfinite(got[1]) ? INFINITY : 0;
    double worst = 0;
    for (int part = 0; part < components; part++) {
        const double ratio = bound_ratio(reference->compute, reference->output, got[part],
                                         expected->value[part], expected->bound);
        worst = ratio > worst ? ratio : worst;
    }
    return worst;
}

static bool is_as_before(const struct reference *reference, const void *values, int64_t element)
{
    const size_t bytes = scalar_bytes(reference->in.c.type), at = (size_t)element * bytes;
    return !memcmp((const char *)values + at, (const char *)reference->in.c.values + at, bytes);
}

/* Most entries are right, and better than the worst so far, which shows without a division. */
static bool is_unremarkable(const struct expectation *expected, const double got[2], double worst)
{
    const double limit = (worst < 1 ? worst : 1) * (1 - 0x1p-20) * expected->bound;
    return isfinite(limit) && fabs(got[0] - expected->value[0]) <= limit &&
           fabs(got[1] - expected->value[1]) <= limit;
}

static void judge_element(const struct reference *reference, const void *values, int64_t element,
                          struct judgement *judgement)
{
    const struct expectation *expected = &reference->window[element - reference->window_start];
    if (expected->bound < 0) {
        judgement->padding_changed += !is_as_before(reference, values, element);
        return;
    }
    double got[2];
    load_element(reference, values, element, got);
    judgement->judged++;
    if (is_unremarkable(expected, got, judgement->ratio))
        return;
    const double ratio = ratio_of(reference, expected, got);
    if (ratio > judgement->ratio) {
        judgement->ratio = ratio;
        judgement->worst = element;
    }
    if (ratio > 1) {
        judgement->wrong++;
        judgement->wrong_as_nan += isnan(got[0]) || isnan(got[1]);
        judgement->wrong_as_before += is_as_before(reference, values, element);
    }
}

static void merge(struct judgement *total, const struct judgement *part)
{
    total->judged += part->judged;
    total->wrong += part->wrong;
    total->wrong_as_nan += part->wrong_as_nan;
    total->wrong_as_before += part->wrong_as_before;
    total->padding_changed += part->padding_changed;
    if (part->ratio > total->ratio || (part->ratio == total->ratio && part->worst < total->worst)) {
        total->ratio = part->ratio;
        total->worst = part->worst;
    }
}

struct judgement reference_judge(struct reference *reference, const void *values)
{
    struct judgement total = {0};
    for (int64_t start = 0; start < reference->elements; start += WINDOW_ELEMENTS) {
        const int64_t length = window_length(reference->elements - start);
        if (reference->window_start != start)
            fill_window(reference, start, length);
#pragma omp parallel if (length * WORK_PER_JUDGEMENT > PARALLEL_WORK)
        {
            struct judgement part = {0};
#pragma omp for nowait
            for (int64_t element = start; element < start + length; element++)
                judge_element(reference, values, element, &part);
#pragma omp critical
            merge(&total, &part);
        }
    }
    return total;
}

static void write_value(const struct reference *reference, const double z[2], char text[64])
{
    const int digits = reference->compute->component_bytes == sizeof(double) ? 17 : 9;
    if (reference->compute->components == 2)
        text_put(text, 64, "%.*g%+.*gi", digits, z[0], digits, z[1]);
    else
        text_put(text, 64, "%.*g", digits, z[0]);
}

void reference_explain(const struct reference *reference, const struct judgement *judgement,
                       const void *values, char *text, size_t text_bytes)
{
    const struct place place = place_of(reference, judgement->worst);
    const struct expectation expected = expect(reference, &place, judgement->worst);
    double got[2];
    load_element(reference, values, judgement->worst, got);

    char got_text[64], expected_text[64], batch[32] = "", within[32] = "";
    write_value(reference, got, got_text);
    write_value(reference, expected.value, expected_text);
    if (reference->in.c_batch.count > 1)
        text_put(batch, sizeof batch, " of batch %" PRId64, place.batch);
    if (expected.bound > 0 && isfinite(size_of(expected.value)))
        text_put(within, sizeof within, " within %.2g", expected.bound);
    text_put(text, text_bytes,
             "%" PRId64 " of %" PRId64 " entries wrong (%" PRId64 " NaN, %" PRId64
             " left as they were); C(%" PRId64 ",%" PRId64 ")%s is %s, expected %s%s",
             judgement->wrong, judgement->judged, judgement->wrong_as_nan,
             judgement->wrong_as_before, place.at.row, place.at.col, batch, got_text, expected_text,
             within);
}
