/*
 * Products of a 16 x 8 and an 8 x 8 fragment by one warp, as exact as FMA in the compute type.
 *
 * Lane l holds rows l / 4 and l / 4 + 8 of A, and row l / 4 of B, at two places along k. Which
 * places does not matter, so long as both operands agree.
 */
#ifndef SG_CUDA_MMA_CUH
#define SG_CUDA_MMA_CUH

#include <type_traits>

#include "gpu/values.cuh"

/* Makes every subnormal f32 normal. What overflows instead ends in a sum that is not finite. */
constexpr float operand_scale = 0x1p24F;

/* What one register of a fragment holds: two 16-bit values, or one of any other type. */
template <typename T> struct factor {
    static constexpr float scale = 1;

    uint32_t pair;
};

/*
 * Two TF32 numbers, by Veltkamp's splitting. `low` has at most 12 bits, of which the tensor core
 * drops one; with the product of the two low parts left out, a product errs by at most 8 roundings.
 */
template <> struct factor<float> {
    static constexpr float scale = operand_scale;

    float high, low;

    DEVICE factor(float value)
    {
        high = fmaf(value, -0x1p13F * scale, __fmul_rn(value, (0x1p13F + 1) * scale));
        low = fmaf(value, scale, -high);
    }

    DEVICE void negate_if(bool wanted)
    {
        high = wanted ? -high : high;
        low = wanted ? -low : low;
    }
};

template <> struct factor<double> {
    static constexpr double scale = 1;

    double high;

    DEVICE factor(double value) : high(value)
    {
    }

    DEVICE void negate_if(bool wanted)
    {
        high = wanted ? -high : high;
    }
};

template <typename T> struct real_type {
    using type = T;
};
template <typename Real> struct real_type<complex<Real>> {
    using type = Real;
};
template <typename T> using real_of = typename real_type<T>::type;
template <typename T> constexpr bool is_complex_type = !std::is_same_v<T, real_of<T>>;

template <typename T> constexpr int vector_factors = sizeof(real_of<T>) == sizeof(double) ? 2 : 4;

template <typename T> DEVICE factor<real_of<T>> factor_at(const piece<T, true> &vector, int i)
{
    std::conditional_t<sizeof(T) == 2, uint32_t, real_of<T>> parts[vector_factors<T>];

    memcpy(parts, &vector, sizeof parts);
    return {parts[i]};
}

/* On architectures without the instruction it traps; the planner never chooses it there. */
DEVICE void mma(float (&sums)[4], const float (&a)[4], const float (&b)[2])
{
#if __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(__float_as_uint(a[0])), "r"(__float_as_uint(a[1])), "r"(__float_as_uint(a[2])),
          "r"(__float_as_uint(a[3])), "r"(__float_as_uint(b[0])), "r"(__float_as_uint(b[1])));
#else
    __trap();
#endif
}

DEVICE void mma(double (&sums)[4], const double (&a)[4], const double (&b)[2])
{
#if __CUDA_ARCH__ >= 900
    asm("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
        : "d"(a[0]), "d"(a[1]), "d"(a[2]), "d"(a[3]), "d"(b[0]), "d"(b[1]));
#else
    __trap();
#endif
}

template <typename T>
DEVICE void mma(float (&sums)[4], const factor<T> (&a)[4], const factor<T> (&b)[2])
{
#if __CUDA_ARCH__ >= 800
#define MMA(type)                                                                                  \
    asm("mma.sync.aligned.m16n8k16.row.col.f32." type "." type ".f32 "                             \
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"                          \
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])                               \
        : "r"(a[0].pair), "r"(a[1].pair), "r"(a[2].pair), "r"(a[3].pair), "r"(b[0].pair),          \
          "r"(b[1].pair))
    if constexpr (std::is_same_v<T, f16>)
        MMA("f16");
    else
        MMA("bf16");
#undef MMA
#else
    __trap();
#endif
}

/* Tensor cores truncate each sum, so the small cross terms of f32 are summed apart. */
template <typename T> struct accumulator {
    sum_of<T> main[4], cross[4];

    DEVICE void add(bool /* conjugate_b */, const factor<T> (&a)[4], const factor<T> (&b)[2])
    {
        if constexpr (sizeof(T) == 2)
            mma(main, a, b);
        else
            mma(main, {a[0].high, a[1].high, a[2].high, a[3].high}, {b[0].high, b[1].high});
        if constexpr (std::is_same_v<T, float>) {
            mma(cross, {a[0].low, a[1].low, a[2].low, a[3].low}, {b[0].high, b[1].high});
            mma(cross, {a[0].high, a[1].high, a[2].high, a[3].high}, {b[0].low, b[1].low});
        }
    }

    DEVICE sum_of<T> total(int i) const
    {
        constexpr sum_of<T> unscale = 1 / (factor<T>::scale * factor<T>::scale);

        return (std::is_same_v<T, float> ? main[i] + cross[i] : main[i]) * unscale;
    }
};

/* A lane's two places along k are the parts of one number. */
template <typename Real> struct accumulator<complex<Real>> {
    accumulator<Real> re, im;

    DEVICE void add(bool conjugate_b, const factor<Real> (&a)[4], const factor<Real> (&b)[2])
    {
        factor<Real> for_re = b[1], for_im = b[1];

        for_re.negate_if(!conjugate_b);
        for_im.negate_if(conjugate_b);
        re.add(false, a, {b[0], for_re});
        im.add(false, a, {for_im, b[0]});
    }

    DEVICE complex<Real> total(int i) const
    {
        return {re.total(i), im.total(i)};
    }
};

#endif
