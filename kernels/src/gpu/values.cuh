/* The value types on the device, their arithmetic, and the final update of C. */
#ifndef SG_GPU_VALUES_CUH
#define SG_GPU_VALUES_CUH

#include "gpu/platform.cuh"

#include "gpu/launchers.h"

struct f16 {
    uint16_t bits;
};

struct bf16 {
    uint16_t bits;
};

template <typename Real> struct complex {
    Real re, im;
};

template <typename T> DEVICE T widen(T value)
{
    return value;
}

DEVICE float widen(f16 value)
{
    return __half2float(__ushort_as_half(value.bits));
}

DEVICE float widen(bf16 value)
{
    return __uint_as_float(static_cast<uint32_t>(value.bits) << 16);
}

template <typename T> struct compute_type {
    using type = T;
};
template <> struct compute_type<f16> {
    using type = float;
};
template <> struct compute_type<bf16> {
    using type = float;
};
template <typename T> using sum_of = typename compute_type<T>::type;

template <typename T> DEVICE void narrow(T &to, T value)
{
    to = value;
}

DEVICE void narrow(f16 &to, float value)
{
    to.bits = __half_as_ushort(__float2half_rn(value));
}

DEVICE void narrow(bf16 &to, float value)
{
    to.bits = round_to_bf16(__float_as_uint(value));
}

DEVICE float multiply_add(float x, float y, float sum)
{
    return fmaf(x, y, sum);
}

DEVICE double multiply_add(double x, double y, double sum)
{
    return fma(x, y, sum);
}

template <typename Real>
DEVICE complex<Real> multiply_add(complex<Real> x, complex<Real> y, complex<Real> sum)
{
    return {multiply_add(-x.im, y.im, multiply_add(x.re, y.re, sum.re)),
            multiply_add(x.im, y.re, multiply_add(x.re, y.im, sum.im))};
}

template <typename Real> DEVICE complex<Real> operator+(complex<Real> x, complex<Real> y)
{
    return {x.re + y.re, x.im + y.im};
}

template <typename Real> DEVICE complex<Real> from_partner(complex<Real> value, int mask)
{
    return {from_partner(value.re, mask), from_partner(value.im, mask)};
}

template <typename T> DEVICE T conjugate_if(bool, T value)
{
    return value;
}

template <typename Real> DEVICE complex<Real> conjugate_if(bool wanted, complex<Real> value)
{
    return {value.re, wanted ? -value.im : value.im};
}

template <typename Real> DEVICE bool is_zero(Real value)
{
    return value == 0;
}

template <typename Real> DEVICE bool is_zero(complex<Real> value)
{
    return value.re == 0 && value.im == 0;
}

template <typename Real> DEVICE bool is_finite(Real value)
{
    return isfinite(value);
}

template <typename Real> DEVICE bool is_finite(complex<Real> value)
{
    return isfinite(value.re) && isfinite(value.im);
}

DEVICE void read_value(const scalar &from, float &to, int part = 0)
{
    to = from.value.f32[part];
}

DEVICE void read_value(const scalar &from, double &to, int part = 0)
{
    to = from.value.f64[part];
}

template <typename Real> DEVICE void read_value(const scalar &from, complex<Real> &to)
{
    read_value(from, to.re, 0);
    read_value(from, to.im, 1);
}

template <typename Sum> DEVICE Sum value_of(const scalar &scalar)
{
    Sum value;

    read_value(scalar, value);
    return scalar.on_device ? *static_cast<const Sum *>(scalar.on_device) : value;
}

template <typename T> DEVICE const T *batch_of(const operand &operand, int64_t batch)
{
    return static_cast<const T *>(operand.values) + batch * operand.batch_stride;
}

/* One batch of C, for inputs of type T. */
template <typename T> struct output {
    using Sum = sum_of<T>;

    Sum alpha, beta;
    bool multiplies; /* false if A and B must not be read */
    bool is_narrow;  /* C has the 16-bit type of the inputs */
    char *values;

    DEVICE output(const problem &problem, int64_t batch)
        : alpha(value_of<Sum>(problem.alpha)), beta(value_of<Sum>(problem.beta)),
          multiplies(problem.k > 0 && !is_zero(alpha)),
          is_narrow(sizeof(T) < sizeof(Sum) && problem.output_type == problem.input_type),
          values(static_cast<char *>(problem.values) +
                 batch * problem.values_stride * (is_narrow ? sizeof(T) : sizeof(Sum)))
    {
    }

    /* Whether alpha times each sum simply replaces the entry. */
    DEVICE bool is_plain() const
    {
        return multiplies && !is_narrow && is_zero(beta);
    }

    /* A copy for which the compiler knows that, and so drops the other cases. */
    DEVICE output as_plain() const
    {
        output plain = *this;

        plain.multiplies = true;
        plain.is_narrow = false;
        plain.beta = {};
        return plain;
    }

    /* beta times the present value. */
    template <typename Index> DEVICE Sum scaled(Index position) const
    {
        if (is_zero(beta))
            return {};
        return multiply_add(beta,
                            is_narrow ? widen(reinterpret_cast<const T *>(values)[position])
                                      : reinterpret_cast<const Sum *>(values)[position],
                            Sum{});
    }

    template <typename Index>
    DEVICE void store_if(bool wanted, Index position, Sum scaled, Sum sum) const
    {
        const Sum result = multiplies ? multiply_add(alpha, sum, scaled) : scaled;
        char *address =
            values + static_cast<int64_t>(position) * (is_narrow ? sizeof(T) : sizeof(Sum));
        T narrowed;

        narrow(narrowed, result);
        if (wanted && is_narrow)
            *reinterpret_cast<T *>(address) = narrowed;
        if (wanted && !is_narrow)
            *reinterpret_cast<Sum *>(address) = result;
    }
};

/* What one load brings: a whole vector, or a single element. */
template <typename T, bool Vector>
struct alignas(Vector ? size_t{VECTOR_BYTES} : alignof(T)) piece {
    static constexpr int count = Vector ? VECTOR_BYTES / sizeof(T) : 1;

    T elements[count];

    static DEVICE piece at(const char *address)
    {
        if constexpr (Vector) {
            const uint4 bits = __ldg(reinterpret_cast<const uint4 *>(address));
            piece loaded;

            __builtin_memcpy(&loaded, &bits, sizeof bits);
            return loaded;
        } else {
            return *reinterpret_cast<const piece *>(address);
        }
    }

    DEVICE void replace_if(bool wanted, const char *address)
    {
        if constexpr (Vector) {
            uint4 bits;

            __builtin_memcpy(&bits, elements, sizeof bits);
            read_if(wanted, address, bits);
            __builtin_memcpy(elements, &bits, sizeof bits);
        } else if (wanted) {
            *this = at(address);
        }
    }
};

/* Calls `function` with a value of the device's type for `type`. */
template <typename Function> sg_status with_type(sg_datatype type, Function function)
{
    switch (type) {
    case sg_datatype_f16:
        return function(f16{});
    case sg_datatype_bf16:
        return function(bf16{});
    case sg_datatype_f32:
        return function(float{});
    case sg_datatype_f64:
        return function(double{});
    case sg_datatype_cf32:
        return function(complex<float>{});
    case sg_datatype_cf64:
        break;
    }
    return function(complex<double>{});
}

#endif
