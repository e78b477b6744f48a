/*
 * The plug-in interface of sparsegauge. A backend is a shared object that exports one constant,
 * `sparsegauge_backend`. Its hooks mirror a sparse library's calls one to one, so that bad
 * arguments reach the library: NULL passes unchanged, and each *_INVALID value becomes a value
 * that the library's own enum does not have. A hook never judges, times or prints.
 */
#ifndef SPARSEGAUGE_BACKEND_H
#define SPARSEGAUGE_BACKEND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { SGB_INTERFACE_VERSION = 1, SGB_MAX_ALGORITHMS = 4 };

/* The library's own status, where 0 is success, or SGB_INEXPRESSIBLE. */
typedef int32_t sgb_status;

/* The library's API has no way to make this call, so nothing was called. */
#define SGB_INEXPRESSIBLE INT32_MIN

enum sgb_scalar { SGB_F32, SGB_F64, SGB_CF32, SGB_CF64, SGB_F16, SGB_BF16, SGB_SCALAR_INVALID };
enum sgb_index { SGB_I32, SGB_I64, SGB_U16, SGB_INDEX_INVALID };
enum sgb_base { SGB_BASE_0, SGB_BASE_1, SGB_BASE_INVALID };
enum sgb_order { SGB_ROW_MAJOR, SGB_COLUMN_MAJOR, SGB_ORDER_INVALID };
enum sgb_op { SGB_OP_NONE, SGB_OP_TRANSPOSE, SGB_OP_CONJUGATE, SGB_OP_INVALID };
enum sgb_format { SGB_CSR, SGB_CSC, SGB_COO, SGB_COO_AOS, SGB_ELL, SGB_BSR, SGB_BLOCKED_ELL };
enum { SGB_ALGORITHM_INVALID = -1 };

struct sgb_dense {
    int64_t rows, cols, ld;
    void *values;
    enum sgb_scalar type;
    enum sgb_order order;
};

/*
 * format        rows, cols   count           offsets         indices
 * CSR, CSC      elements     entries         of each line    column, or row, of each entry
 * COO           elements     entries         row indices     column indices
 * COO_AOS       elements     entries         unused          row and column, in pairs
 * ELL           elements     slots a row     unused          slot s of row i at s * rows + i
 * BSR           blocks       blocks          of block rows   block column of each block
 * BLOCKED_ELL   elements     columns kept    unused          block columns
 */
struct sgb_sparse {
    enum sgb_format format;
    int64_t rows, cols, count;
    int64_t block; /* side of a square block; 1 for formats that have none */
    enum sgb_order block_order;
    void *offsets, *indices, *values;
    enum sgb_index offset_type; /* equals index_type where there are no true offsets */
    enum sgb_index index_type;
    enum sgb_base base;
    enum sgb_scalar type;
};

/* Strides count array elements; 0 shares the array. A dense matrix has only values_stride. */
struct sgb_batch {
    int count;
    int64_t offsets_stride, indices_stride, values_stride;
};

/* C <- alpha op(A) op(B) + beta C on the stored entries of C. */
struct sgb_call {
    void *handle;
    enum sgb_op op_a, op_b;
    const void *alpha, *beta; /* of compute_type */
    void *a, *b, *c;          /* descriptors */
    enum sgb_scalar compute_type;
    int algorithm; /* a position in sgb_backend.algorithms, or SGB_ALGORITHM_INVALID */
};

struct sgb_backend {
    uint32_t interface_version;
    const char *name;     /* in records and reports */
    const char *library;  /* selects status names, contract and known faults */
    const char *platform; /* "host", "cuda", "hip", or a new one with its own sgb_device */
    const char *algorithms[SGB_MAX_ALGORITHMS]; /* the default first; unused ones NULL */

    /* `stream` is the platform's own (a cudaStream_t, say), and NULL on the host. */
    sgb_status (*create_handle)(void **handle, void *stream);
    sgb_status (*destroy_handle)(void *handle);
    sgb_status (*get_version)(void *handle, int major_minor_patch[3]);
    sgb_status (*set_pointer_mode)(void *handle, bool scalars_on_device);

    sgb_status (*create_dense)(void **descriptor, const struct sgb_dense *matrix);
    sgb_status (*create_sparse)(void **descriptor, const struct sgb_sparse *matrix);
    sgb_status (*destroy_dense)(void *descriptor);
    sgb_status (*destroy_sparse)(void *descriptor);
    /* The only hooks that may be NULL, where the library has no batches. */
    sgb_status (*set_dense_batch)(void *descriptor, const struct sgb_batch *batch);
    sgb_status (*set_sparse_batch)(void *descriptor, enum sgb_format format,
                                   const struct sgb_batch *batch);

    sgb_status (*buffer_size)(const struct sgb_call *call, size_t *bytes);
    sgb_status (*preprocess)(const struct sgb_call *call, void *workspace);
    sgb_status (*compute)(const struct sgb_call *call, void *workspace);
};

struct sgb_device_info {
    char name[256], uuid[48], pci_address[32], ecc[16], power_limit_w[16], driver[96];
    uint64_t cache_bytes;            /* of the last level */
    size_t memory_bytes, free_bytes; /* 0 unless the device has memory of its own */
    void *stream;
    bool runs_no_kernels; /* a runtime with no device behind it, on which only statuses count */
};

enum sgb_presence { SGB_DEVICE_READY, SGB_DEVICE_ABSENT, SGB_DEVICE_UNUSABLE };

/*
 * Memory, one stream and two events on one device. sparsegauge has a table for each platform that
 * it knows; a backend for another exports its own as `sparsegauge_device`. Work is queued on the
 * stream, and failures are kept until finish() reports them.
 */
struct sgb_device {
    uint32_t interface_version;

    /* `*context` is the first argument of the other hooks. Sets `*reason` unless READY. */
    enum sgb_presence (*open)(void **context, int ordinal, struct sgb_device_info *info,
                              const char **reason);
    void (*close)(void *context);

    void *(*allocate)(void *context, size_t bytes); /* 256-byte aligned; NULL if out of memory */
    void (*release)(void *context, void *memory);
    void (*upload)(void *context, void *to, const void *from, size_t bytes);
    void (*download)(void *context, void *to, const void *from, size_t bytes); /* waits */
    void (*copy)(void *context, void *to, const void *from, size_t bytes);
    void (*fill)(void *context, void *to, unsigned char byte, size_t bytes);
    void (*read_through)(void *context, const void *memory, size_t bytes); /* to empty caches */

    /* Waits for the stream. Returns NULL, or the name of the first failure. */
    const char *(*finish)(void *context);

    /* Work queued after hold() starts only at elapsed_us(), which keeps launch gaps out of it. */
    void (*hold)(void *context);
    void (*mark)(void *context, bool is_end);
    double (*elapsed_us)(void *context);

    /* All three are NULL where there are no graphs. */
    void (*begin_capture)(void *context);
    void (*end_capture)(void *context);
    void (*replay_capture)(void *context);

    /*
     * Adds the number of bits that differ to `*count`. All is device memory, and the arrays and
     * `bytes` are multiples of 256. Only `burn` needs it, so it may be NULL.
     */
    void (*compare)(void *context, const void *left, const void *right, size_t bytes,
                    uint64_t *count);
};

extern __attribute__((visibility("default"))) const struct sgb_backend sparsegauge_backend;
extern __attribute__((visibility("default"))) const struct sgb_device sparsegauge_device;

/*
 * A backend may also export this: a name for the way that its latest successful compute took
 * through the library. A run records it, and counts the cases that took each way.
 */
__attribute__((visibility("default"))) const char *sparsegauge_path(void);

#ifdef __cplusplus
}
#endif

#endif
