/* Hopper's asynchronous copies, barriers and warpgroup products. Device code for sm_90a only. */
#ifndef SG_CUDA_HOPPER_CUH
#define SG_CUDA_HOPPER_CUH

#include <type_traits>

#include <cuda.h>

#include "gpu/values.cuh"

DEVICE unsigned shared_address(const void *pointer)
{
    return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

/* An mbarrier. Its phases alternate between parity 0 and parity 1. */
struct phase_barrier {
    uint64_t state;

    DEVICE void start(int arrivals)
    {
        asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;"
                     :
                     : "r"(shared_address(this)), "r"(arrivals)
                     : "memory");
    }

    /* One arrival for the whole warp, since a barrier takes arrivals one at a time. */
    DEVICE void arrive_warp()
    {
        __syncwarp();
        if (threadIdx.x % team_lanes == 0)
            asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];"
                         :
                         : "r"(shared_address(this))
                         : "memory");
    }

    /* The phase then also waits for copies of this many bytes. */
    DEVICE void arrive_expecting(int bytes)
    {
        asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
                     :
                     : "r"(shared_address(this)), "r"(bytes)
                     : "memory");
    }

    DEVICE void wait(int parity)
    {
        for (int done = 0; !done;)
            asm volatile("{ .reg .pred done;\n"
                         "mbarrier.try_wait.parity.shared::cta.b64 done, [%1], %2;\n"
                         "selp.b32 %0, 1, 0, done; }"
                         : "=r"(done)
                         : "r"(shared_address(this)), "r"(parity)
                         : "memory");
    }
};

/* Lets the copy engine see barriers that this thread has started. */
DEVICE void publish_barriers()
{
    asm volatile("fence.proxy.async.shared::cta;" : : : "memory");
}

DEVICE void prefetch_map(const CUtensorMap &map)
{
    asm volatile("prefetch.tensormap [%0];" : : "l"(&map));
}

/* Copies the box of a three-dimensional map that starts at `corner`, with zeros past its edges. */
DEVICE void copy_box(void *to_shared, const CUtensorMap &map, int3 corner, phase_barrier &barrier)
{
    asm volatile("cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes "
                 "[%0], [%1, {%2, %3, %4}], [%5];"
                 :
                 : "r"(shared_address(to_shared)), "l"(&map), "r"(corner.x), "r"(corner.y),
                   "r"(corner.z), "r"(shared_address(&barrier))
                 : "memory");
}

/* A barrier for one part of the block, which has `Threads` threads. */
template <int Threads> DEVICE void sync_part()
{
    asm volatile("bar.sync 1, %0;" : : "n"(Threads) : "memory");
}

/* A whole warpgroup gives registers up, or takes those that others gave up. */
template <int Registers> DEVICE void lower_registers()
{
    asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" : : "n"(Registers));
}

template <int Registers> DEVICE void raise_registers()
{
    asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" : : "n"(Registers));
}

/* Describes rows of 128 bytes with the 128-byte swizzle, whose groups of 8 are 1024 bytes apart. */
DEVICE uint64_t matrix_descriptor(const char *shared)
{
    constexpr uint64_t swizzle = 1ULL << 62, group_stride = (1024ULL >> 4) << 32,
                       unused_stride = 1ULL << 16;

    return swizzle | group_stride | unused_stride | shared_address(shared) >> 4 & 0x3fff;
}

/* A warpgroup's 64 x 128 sums: for each warp, 16 rows as 16 accumulators of 16 x 8. */
struct warpgroup_sums {
    float fragments[16][4];

#define FRAGMENT(i)                                                                                \
    "+f"(fragments[i][0]), "+f"(fragments[i][1]), "+f"(fragments[i][2]), "+f"(fragments[i][3])
#define ALL_FRAGMENTS                                                                              \
    FRAGMENT(0), FRAGMENT(1), FRAGMENT(2), FRAGMENT(3), FRAGMENT(4), FRAGMENT(5), FRAGMENT(6),     \
        FRAGMENT(7), FRAGMENT(8), FRAGMENT(9), FRAGMENT(10), FRAGMENT(11), FRAGMENT(12),           \
        FRAGMENT(13), FRAGMENT(14), FRAGMENT(15)

#define WGMMA(type)                                                                                \
    asm volatile(                                                                                  \
        "{ .reg .pred keep;\n"                                                                     \
        "setp.ne.b32 keep, %66, 0;\n"                                                              \
        "wgmma.mma_async.sync.aligned.m64n128k16.f32." type "." type " {"                          \
        "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, "                   \
        "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, "         \
        "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, "         \
        "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"           \
        "}, %64, %65, keep, 1, 1, 0, 0; }"                                                         \
        : ALL_FRAGMENTS                                                                            \
        : "l"(a), "l"(b), "r"(static_cast<int>(keep))                                              \
        : "memory")

    /* Starts adding the product of 16 elements of each row, to the sums if `keep`, or else to 0. */
    template <typename T> DEVICE void add(uint64_t a, uint64_t b, bool keep)
    {
        if constexpr (std::is_same_v<T, bf16>)
            WGMMA("bf16");
        else
            WGMMA("f16");
    }

    /* Keeps the compiler from moving any use of the registers across this point. */
    DEVICE void hold()
    {
        asm volatile("" : ALL_FRAGMENTS : : "memory");
    }

#undef WGMMA
#undef ALL_FRAGMENTS
#undef FRAGMENT
};

DEVICE void begin_products()
{
    asm volatile("wgmma.fence.sync.aligned;" : : : "memory");
}

DEVICE void finish_products()
{
    asm volatile("wgmma.commit_group.sync.aligned;\nwgmma.wait_group.sync.aligned 0;"
                 :
                 :
                 : "memory");
}

#endif
