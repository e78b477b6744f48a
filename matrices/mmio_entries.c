/*
 * Each thread in turn reads a block of lines, parses it while others read or parse theirs, and
 * then waits for the blocks before it. So entries keep the file's order, and the error reported
 * is always the first in the file.
 */
#include "matrices/mmio_entries.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

#include "core/memory.h"
#include "matrices/mmio_plain.h"
#include "matrices/storage.h"

/* The shortest entry is one digit and a line feed. */
enum { MAX_BLOCK_ENTRIES = LINE_BLOCK_BYTES / 2 };

/* After so many lines in a row that are not plain, the rest of a block is taken to be alike. */
enum { MOST_MISSES = 8 };

struct pipeline {
    struct line_reader *reader;
    struct mm_header header;
    struct decimal_powers powers;
    struct entries entries;

    pthread_mutex_t reading; /* guards the reader's bytes and the next two fields */
    int64_t blocks_read;
    bool exhausted;

    pthread_mutex_t ordering; /* guards the reader's line and all below */
    pthread_cond_t turn_passed;
    int64_t blocks_accepted, entries_accepted;
    bool failed;
    struct error *error;
};

struct batch {
    struct line_block block;
    int64_t turn;
    enum { BATCH_GOOD, BATCH_UNREADABLE, BATCH_MALFORMED } state;
    int64_t lines; /* up to and including a malformed one */
    struct entries entries;
    struct error error;
};

__attribute__((cold)) static void explain_index(const char *text, const char *axis, int64_t limit,
                                                struct error *error)
{
    const struct shown_word word = show_word(text);
    const char *digits = text + (*text == '-' || *text == '+');
    const size_t digit_count = strspn(digits, "0123456789");
    if (*text == '\n')
        error_set(error, EXIT_BAD_INPUT, "the %s index is missing", axis);
    else if (digit_count && ends_word(digits[digit_count]))
        error_set(error, EXIT_BAD_INPUT, "%s index %s is out of range: it must be 1 to %" PRId64,
                  axis, word.text, limit);
    else
        error_set(error, EXIT_BAD_INPUT, "%s index \"%s\" is not a whole number", axis, word.text);
}

__attribute__((cold)) static void explain_value(const char *text, const char *part,
                                                struct error *error)
{
    const struct shown_word word = show_word(text);
    if (*text == '\n')
        error_set(error, EXIT_BAD_INPUT, "the %s is missing", part);
    else if (strchr(word.text, ','))
        error_set(error, EXIT_BAD_INPUT,
                  "%s \"%s\" has a comma: write a decimal point, and no thousands separator", part,
                  word.text);
    else
        error_set(error, EXIT_BAD_INPUT, "%s \"%s\" is not a number that a double can hold", part,
                  word.text);
}

/* The parsers return where the next word or the line feed is, or NULL. */
static inline const char *parse_index(const char *text, const char *axis, int64_t limit,
                                      int64_t *index, struct error *error)
{
    const char *end = decimal_count(text, index);
    const char *next = end ? past_word(end) : NULL;
    if (next && (uint64_t)*index - 1 < (uint64_t)limit)
        return next;
    explain_index(text, axis, limit, error);
    return NULL;
}

static inline const char *parse_value(const char *text, const char *part,
                                      const struct decimal_powers *powers, double *value,
                                      struct error *error)
{
    const char *end = decimal_real(text, powers, value);
    const char *next = end ? past_word(end) : NULL;
    if (next)
        return next;
    explain_value(text, part, error);
    return NULL;
}

static inline const char *parse_entry(const char *text, const struct mm_header *header,
                                      const struct decimal_powers *powers, struct entries slot,
                                      struct error *error)
{
    int64_t row = 1, column = 1;
    if (header->format == MM_COORDINATE) {
        text = parse_index(text, "row", header->shape.rows, &row, error);
        text = text ? parse_index(text, "column", header->shape.cols, &column, error) : NULL;
    }
    if (text && slot.real)
        text = parse_value(text, "value", powers, slot.real, error);
    if (text && slot.imag)
        text = parse_value(text, "imaginary part", powers, slot.imag, error);
    if (!text)
        return NULL;
    if (*text != '\n') {
        error_set(error, EXIT_BAD_INPUT,
                  "\"%s\" follows an entry that is complete for the banner's format and field",
                  show_word(text).text);
        return NULL;
    }
    *slot.keys = key_of(row - 1, column - 1, bits_for(header->shape.cols));
    return text;
}

/* An entry beyond the first `room` is an error. */
static void parse_batch(const struct pipeline *pipeline, struct batch *batch, int64_t room)
{
    const struct mm_header header = pipeline->header;
    const struct entries entries = batch->entries;
    const char *text = batch->block.text, *end = text + batch->block.bytes;
    int64_t lines = 0, count = 0;
    for (int misses = 0; text && text < end; lines++) {
        if (misses < MOST_MISSES) {
            const int64_t plain = mm_read_plain(&text, end, &header, &pipeline->powers,
                                                entries_slice(entries, count, room - count));
            misses = plain ? 0 : misses + 1;
            count += plain;
            lines += plain;
            if (text == end)
                break;
        }
        text = skip_blanks(text);
        if (!holds_data(text)) {
            text = next_line(text);
        } else if (count < room) {
            text = parse_entry(text, &header, &pipeline->powers, entries_slice(entries, count++, 1),
                               &batch->error);
            text = text ? text + 1 : NULL;
        } else {
            error_set(&batch->error, EXIT_BAD_INPUT,
                      "more entries than the %" PRId64 " that the size line declares",
                      header.stored);
            text = NULL;
        }
    }
    batch->state = text ? BATCH_GOOD : BATCH_MALFORMED;
    batch->lines = lines;
    batch->entries.count = count;
}

/* Returns false if nothing is left to read. */
static bool read_batch(struct pipeline *pipeline, struct batch *batch)
{
    pthread_mutex_lock(&pipeline->reading);
    const bool wanted = !pipeline->exhausted;
    if (wanted) {
        const bool readable = lines_read(pipeline->reader, &batch->block, &batch->error);
        batch->state = readable ? BATCH_GOOD : BATCH_UNREADABLE;
        batch->turn = pipeline->blocks_read++;
        pipeline->exhausted = !readable || !batch->block.bytes;
    }
    pthread_mutex_unlock(&pipeline->reading);
    return wanted;
}

/* Counts a batch's lines and entries, once those before it have been counted. */
static bool accept_batch(struct pipeline *pipeline, struct batch *batch)
{
    if (batch->state == BATCH_UNREADABLE) {
        *pipeline->error = batch->error;
        return lines_fail_after(pipeline->reader, pipeline->error);
    }
    /* Only now is it known which line holds the first entry too many. */
    const int64_t room = pipeline->header.stored - pipeline->entries_accepted;
    if (batch->entries.count > room)
        parse_batch(pipeline, batch, room);
    pipeline->reader->line += batch->lines;
    if (batch->state == BATCH_MALFORMED) {
        *pipeline->error = batch->error;
        return lines_fail_at(pipeline->reader, pipeline->error);
    }
    pipeline->entries_accepted += batch->entries.count;
    return true;
}

/* Returns false once this batch or an earlier one has failed. */
static bool store_batch(struct pipeline *pipeline, struct batch *batch)
{
    pthread_mutex_lock(&pipeline->ordering);
    while (pipeline->blocks_accepted != batch->turn)
        pthread_cond_wait(&pipeline->turn_passed, &pipeline->ordering);
    const int64_t first = pipeline->entries_accepted;
    const bool accepted = !pipeline->failed && accept_batch(pipeline, batch);
    pipeline->failed = !accepted;
    pipeline->blocks_accepted++;
    pthread_cond_broadcast(&pipeline->turn_passed);
    pthread_mutex_unlock(&pipeline->ordering);

    if (accepted)
        entries_move(pipeline->entries, first, batch->entries);
    return accepted;
}

/* Returns false if this thread found no memory to work in, and left the file to the others. */
static bool work(struct pipeline *pipeline)
{
    struct batch *batch = memory_new(1, sizeof *batch);
    const bool able =
        entries_new(&batch->entries, MAX_BLOCK_ENTRIES, entries_field(pipeline->entries));
    while (able && read_batch(pipeline, batch)) {
        if (batch->state == BATCH_GOOD)
            parse_batch(pipeline, batch, MAX_BLOCK_ENTRIES);
        if (!store_batch(pipeline, batch))
            break;
    }
    entries_free(&batch->entries);
    free(batch);
    return able;
}

bool mm_read_entries(struct line_reader *reader, const struct mm_header *header,
                     struct entries entries, struct error *error)
{
    struct pipeline pipeline = {
        .reader = reader,
        .header = *header,
        .entries = entries,
        .reading = PTHREAD_MUTEX_INITIALIZER,
        .ordering = PTHREAD_MUTEX_INITIALIZER,
        .turn_passed = PTHREAD_COND_INITIALIZER,
        .error = error,
    };
    decimal_powers_fill(&pipeline.powers);
    bool worked = false;
#pragma omp parallel reduction(|| : worked) if (header->stored > PARALLEL_ITEMS)
    worked = work(&pipeline);

    if (pipeline.failed)
        return false;
    if (!worked)
        storage_refused(error);
    else if (pipeline.entries_accepted < header->stored)
        error_set(error, EXIT_BAD_INPUT,
                  "the file is truncated: it ends after %" PRId64 " of %" PRId64 " entries",
                  pipeline.entries_accepted, header->stored);
    else
        return true;
    return lines_fail_at(reader, error);
}
