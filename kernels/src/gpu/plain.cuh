/*
 * The commonest kind of problem: one batch, host scalars, vector rows. A kernel that takes this in
 * place of a whole problem has few parameters to fetch, and the compiler drops the other cases.
 */
#ifndef SG_GPU_PLAIN_CUH
#define SG_GPU_PLAIN_CUH

#include "gpu/values.cuh"

struct plain_problem {
    const void *a, *b;
    void *values;
    uint32_t a_stride, b_stride, a_rows, k;
    bool conjugate_a, conjugate_b, is_narrow;
    decltype(scalar::value) alpha, beta;
};

/* And the commonest pattern of one batch: compressed, with 32-bit offsets and indices. */
struct plain_pattern {
    const void *offsets, *columns;
    uint32_t rows, entries;
    uint8_t base;
};

template <typename Whole> DEVICE const Whole &whole(const Whole &given)
{
    return given;
}

DEVICE pattern whole(const plain_pattern &given)
{
    return {PATTERN_COMPRESSED,
            given.entries,
            {given.offsets, 0, 1, given.base, false},
            {given.columns, 0, 1, given.base, false},
            given.rows,
            1,
            0,
            false};
}

DEVICE problem whole(const plain_problem &given)
{
    problem whole = {};

    whole.a = {given.a, given.a_rows, given.a_stride, 1, 0, given.conjugate_a};
    whole.b = {given.b, 0, given.b_stride, 1, 0, given.conjugate_b};
    whole.values = given.values;
    whole.k = given.k;
    /* Kernels only ask whether the two types are the same. */
    whole.input_type = sg_datatype_f16;
    whole.output_type = given.is_narrow ? sg_datatype_f16 : sg_datatype_f32;
    whole.alpha.value = given.alpha;
    whole.beta.value = given.beta;
    return whole;
}

inline bool is_plain(const problem &problem)
{
    return problem.batches == 1 && !problem.alpha.on_device;
}

inline bool is_plain(const pattern &pattern)
{
    return pattern.kind == PATTERN_COMPRESSED && pattern.block_dim == 1 && !pattern.rows.wide &&
           !pattern.columns.wide;
}

inline plain_problem plain_form(const problem &problem)
{
    return {problem.a.values,
            problem.b.values,
            problem.values,
            static_cast<uint32_t>(problem.a.row_stride),
            static_cast<uint32_t>(problem.b.row_stride),
            static_cast<uint32_t>(problem.a.rows),
            static_cast<uint32_t>(problem.k),
            problem.a.conjugate,
            problem.b.conjugate,
            problem.output_type == problem.input_type,
            problem.alpha.value,
            problem.beta.value};
}

inline plain_pattern plain_form(const pattern &pattern)
{
    return {pattern.rows.data, pattern.columns.data, static_cast<uint32_t>(pattern.row_count),
            static_cast<uint32_t>(pattern.entries), pattern.rows.base};
}

/* Calls `function` with the problem, which has vector rows, or with its plain form. */
template <typename Function> sg_status with_form(const problem &problem, Function function)
{
    return is_plain(problem) ? function(plain_form(problem)) : function(problem);
}

#endif
