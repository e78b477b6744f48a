/* The bytes of a file or pipe, which may be compressed or in an archive. */
#ifndef CORE_SOURCE_H
#define CORE_SOURCE_H

#include <stddef.h>
#include <stdint.h>

#include "core/error.h"

struct source;

/* A tar or zip archive opens at its first file. Messages start with the source's name. */
struct source *source_open(const char *path, struct error *error);

/* Fills the buffer, except at the end of the data. */
bool source_read(struct source *source, void *buffer, size_t capacity, size_t *bytes,
                 struct error *error);

/* The size of the data, or UINT64_MAX where only reading tells: a pipe or a compressed file. */
uint64_t source_size(const struct source *source);

/* For messages: PATH, or PATH(MEMBER) inside an archive. */
const char *source_name(const struct source *source);

/* The current file's path within the archive; NULL past the last, or if there is no archive. */
const char *source_member(const struct source *source);
bool source_next_member(struct source *source, struct error *error);

/*
 * For a caller that refuses the current file: if that is in a zip archive and fails its own
 * checksum, the damage replaces the caller's error.
 */
void source_explain_refusal(struct source *source, struct error *error);

/*
 * Verifies the checksums that are still ahead, and returns whether the data is both `accepted` by
 * the caller and intact. Damage replaces the caller's error, which it explains. False for NULL.
 */
bool source_close(struct source *source, bool accepted, struct error *error);

#endif
