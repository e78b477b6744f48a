/*
 * Entries are dealt into buckets by the top bits of their keys, then each bucket, small enough to
 * stay in cache, is sorted by one thread. Both steps are stable, so duplicates are always summed
 * in the order of the input.
 */
#include "matrices/assemble.h"

#include <inttypes.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "core/memory.h"
#include "matrices/sort.h"
#include "matrices/storage.h"

enum { BUCKET_ENTRY_BITS = 13, MAX_BUCKET_BITS = 9, PREFETCH_ENTRIES = 8 };

struct buckets {
    int count;
    int shift; /* from a key to its bucket */
    int column_bits;
    enum symmetry symmetry;
    int shares;      /* of the input, one for each thread */
    int64_t *next;   /* [share][bucket]: first a count, then where the next entry goes */
    int64_t *starts; /* count + 1 */
};

bool assemble_check(const struct shape *shape, double count, struct error *error)
{
    /* The input and the result exist together; so do the result and the scratch for sorting it. */
    const double expanded = shape->symmetry == SYMMETRY_GENERAL ? count : 2 * count;
    if (!storage_check((double)shape->rows + 2 * expanded * (1 + shape->field), error))
        return false;
    if (bits_for(shape->rows) + bits_for(shape->cols) <= 64)
        return true;
    return error_set(error, EXIT_BAD_INPUT,
                     "the matrix is too large: a row and a column index of %" PRId64 " x %" PRId64
                     " need more than 64 bits together",
                     shape->rows, shape->cols);
}

static bool strictly_ascending(struct entries entries)
{
    bool ascending = true;
#pragma omp parallel for reduction(&& : ascending) if (entries.count > PARALLEL_ITEMS)
    for (int64_t i = 1; i < entries.count; i++)
        ascending = ascending && entries.keys[i - 1] < entries.keys[i];
    return ascending;
}

static struct buckets buckets_new(const struct shape *shape, int64_t entry_count)
{
    const int key_bits = bits_for(shape->rows) + bits_for(shape->cols);
    int bits = bits_for(entry_count) - BUCKET_ENTRY_BITS;
    bits = bits < 1 ? 1 : bits > MAX_BUCKET_BITS ? MAX_BUCKET_BITS : bits;
    struct buckets buckets = {
        .count = 1 << bits,
        .shift = key_bits > bits ? key_bits - bits : 0,
        .column_bits = bits_for(shape->cols),
        .symmetry = shape->symmetry,
        .shares = entry_count > PARALLEL_ITEMS ? omp_get_max_threads() : 1,
    };
    buckets.next = memory_new((size_t)buckets.shares << bits, sizeof *buckets.next);
    buckets.starts = memory_new((size_t)buckets.count + 1, sizeof *buckets.starts);
    return buckets;
}

static int64_t *next_of_share(const struct buckets *buckets, int share)
{
    return buckets->next + (size_t)share * (size_t)buckets->count;
}

static struct entries share_of(struct entries entries, int share, int shares)
{
    const int64_t first = entries.count * share / shares;
    return entries_slice(entries, first, entries.count * (share + 1) / shares - first);
}

/* The key of the entry that the symmetry implies, or `key` itself if it implies none. */
static uint64_t mirror_of(uint64_t key, const struct buckets *buckets)
{
    const int bits = buckets->column_bits;
    if (buckets->symmetry == SYMMETRY_GENERAL)
        return key;
    return key_of(key_column(key, bits), key_row(key, bits), bits);
}

static void count_share(struct buckets buckets, int share, struct entries all)
{
    const struct entries from = share_of(all, share, buckets.shares);
    int64_t *counts = next_of_share(&buckets, share);
    for (int64_t i = 0; i < from.count; i++) {
        const uint64_t key = from.keys[i], mirror = mirror_of(key, &buckets);
        counts[key >> buckets.shift]++;
        if (mirror != key)
            counts[mirror >> buckets.shift]++;
    }
}

static void place_buckets(const struct buckets *buckets)
{
    int64_t total = 0;
    for (int bucket = 0; bucket < buckets->count; bucket++) {
        for (int share = 0; share < buckets->shares; share++) {
            int64_t *next = &next_of_share(buckets, share)[bucket];
            const int64_t count = *next;
            *next = total;
            total += count;
        }
        buckets->starts[bucket + 1] = total;
    }
}

static void deal_share(struct buckets buckets, int share, struct entries all, struct entries to)
{
    const struct entries from = share_of(all, share, buckets.shares);
    int64_t *next = next_of_share(&buckets, share);
    for (int64_t i = 0; i < from.count; i++) {
        const uint64_t key = from.keys[i], mirror = mirror_of(key, &buckets);
        const int64_t place = next[key >> buckets.shift]++;
        /* There are more buckets than streams that the processor follows by itself. */
        const int64_t ahead =
            place + PREFETCH_ENTRIES < to.count ? place + PREFETCH_ENTRIES : place;
        __builtin_prefetch(to.keys + ahead, 1);
        if (to.real)
            __builtin_prefetch(to.real + ahead, 1);
        entry_copy(to, place, from, i);
        if (mirror == key)
            continue;
        const int64_t at = next[mirror >> buckets.shift]++;
        entry_copy(to, at, from, i);
        to.keys[at] = mirror;
        if (to.real && buckets.symmetry == SYMMETRY_SKEW)
            to.real[at] = -to.real[at];
        if (to.imag && buckets.symmetry != SYMMETRY_SYMMETRIC)
            to.imag[at] = -to.imag[at];
    }
}

/* Replaces the entries by their expansion, ordered by bucket. */
static bool deal(const struct buckets *buckets, struct entries *entries)
{
#pragma omp parallel for num_threads(buckets->shares)
    for (int share = 0; share < buckets->shares; share++)
        count_share(*buckets, share, *entries);
    place_buckets(buckets);

    struct entries dealt;
    if (!entries_new(&dealt, buckets->starts[buckets->count], entries_field(*entries)))
        return false;
#pragma omp parallel for num_threads(buckets->shares)
    for (int share = 0; share < buckets->shares; share++)
        deal_share(*buckets, share, *entries, dealt);
    entries_free(entries);
    *entries = dealt;
    return true;
}

static bool sort_buckets(const struct buckets *buckets, struct entries *entries)
{
    struct entries *runs = memory_new((size_t)buckets->count, sizeof *runs);
    bool sorted = true;
#pragma omp parallel for schedule(dynamic) reduction(&& : sorted) num_threads(buckets->shares)
    for (int bucket = 0; bucket < buckets->count; bucket++) {
        const int64_t first = buckets->starts[bucket];
        runs[bucket] = entries_slice(*entries, first, buckets->starts[bucket + 1] - first);
        sorted = sorted && entries_sort_and_merge(&runs[bucket]);
    }

    entries->count = 0;
    for (int bucket = 0; bucket < buckets->count; bucket++) {
        if (entries->count != buckets->starts[bucket])
            entries_move(*entries, entries->count, runs[bucket]);
        entries->count += runs[bucket].count;
    }
    free(runs);
    return sorted;
}

static bool make_canonical(const struct shape *shape, struct entries *entries)
{
    if (shape->symmetry == SYMMETRY_GENERAL && strictly_ascending(*entries))
        return true;
    const struct buckets buckets = buckets_new(shape, entries->count);
    const bool done = deal(&buckets, entries) && sort_buckets(&buckets, entries);
    free(buckets.next);
    free(buckets.starts);
    return done;
}

/* Moves `at` on to the first entry of a row. */
static int64_t row_start_from(struct entries sorted, int64_t at, int bits)
{
    while (at > 0 && at < sorted.count &&
           key_row(sorted.keys[at], bits) == key_row(sorted.keys[at - 1], bits))
        at++;
    return at;
}

/*
 * Fills the offsets, and cuts each key down to its column. Every entry writes its row's end, which
 * is quicker than a branch on whether it is the last; so threads take whole rows.
 */
static void split_keys(const struct shape *shape, struct entries sorted, int64_t *offsets)
{
    const int bits = bits_for(shape->cols);
    memset(offsets, 0, (size_t)(shape->rows + 1) * sizeof *offsets);
#pragma omp parallel if (sorted.count > PARALLEL_ITEMS)
    {
        const int share = omp_get_thread_num(), shares = omp_get_num_threads();
        const int64_t first = row_start_from(sorted, sorted.count * share / shares, bits);
        const int64_t end = row_start_from(sorted, sorted.count * (share + 1) / shares, bits);
#pragma omp barrier
        for (int64_t i = first; i < end; i++) {
            const uint64_t key = sorted.keys[i];
            offsets[key_row(key, bits) + 1] = i + 1;
            sorted.keys[i] = (uint64_t)key_column(key, bits);
        }
    }
    for (int64_t row = 0; row < shape->rows; row++)
        if (!offsets[row + 1])
            offsets[row + 1] = offsets[row];
}

bool assemble(const struct shape *shape, struct entries *entries, struct matrix *matrix,
              struct error *error)
{
    int64_t *offsets = make_canonical(shape, entries) ? storage_new(shape->rows + 1) : NULL;
    if (!offsets) {
        entries_free(entries);
        return storage_refused(error);
    }
    split_keys(shape, *entries, offsets);
    *matrix = (struct matrix){
        .rows = shape->rows,
        .cols = shape->cols,
        .nnz = entries->count,
        .offsets = offsets,
        .columns = (int64_t *)entries->keys,
        .real = entries->real,
        .imag = entries->imag,
    };
    *entries = (struct entries){0};
    return true;
}
