/*
 * A file or pipe with its compression undone and its checksums verified. libarchive does that for
 * bzip2, xz and zstd. It ignores the checksum of gzip, which therefore goes through zlib.
 */
#ifndef CORE_UNPACKER_H
#define CORE_UNPACKER_H

#include <archive.h>
#include <stdbool.h>

enum { UNPACKER_BLOCK_BYTES = 1 << 18 };

struct unpacker;

/* Never NULL: a failure shows at the first read. */
struct unpacker *unpacker_open(const char *path);
void unpacker_close(struct unpacker *unpacker);

/* Also true after a failure, whose cause only a read reports. */
bool unpacker_is_compressed(const struct unpacker *unpacker);

/*
 * An archive_read_callback on an unpacker. Returns the size of the next block, 0 once the last
 * checksum has been verified, or a negative number with the cause set in `reader`.
 */
la_ssize_t unpacker_read(struct archive *reader, void *context, const void **block);

#endif
