#include "core/unpacker.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#include "core/memory.h"

enum { GZIP_WINDOW_BITS = MAX_WBITS + 16, MAX_LAYERS = 4 };

struct unpacker {
    struct unpacker *outer; /* the gzip layer that feeds `file`; NULL if a path does */
    struct archive *file;
    int status;  /* of `file`: ARCHIVE_OK, ARCHIVE_EOF or a failure */
    z_stream in; /* next_in and avail_in hold the unread bytes of `file`, in every format */
    bool is_gzip, between_members;
    unsigned char inflated[UNPACKER_BLOCK_BYTES];
};

static bool has_input(struct unpacker *unpacker)
{
    while (!unpacker->in.avail_in && unpacker->status == ARCHIVE_OK) {
        const void *block = NULL;
        size_t bytes = 0;
        la_int64_t offset = 0;
        unpacker->status = archive_read_data_block(unpacker->file, &block, &bytes, &offset);
        unpacker->in.next_in = block;
        unpacker->in.avail_in = unpacker->status == ARCHIVE_OK ? (uInt)bytes : 0;
    }
    return unpacker->in.avail_in;
}

static struct unpacker *open_layer(const char *path, struct unpacker *outer)
{
    static const unsigned char gzip_magic[] = {0x1f, 0x8b};
    struct unpacker *unpacker = memory_new(1, sizeof *unpacker);
    unpacker->outer = outer;
    unpacker->file = archive_read_new();
    archive_read_support_filter_bzip2(unpacker->file);
    archive_read_support_filter_xz(unpacker->file);
    archive_read_support_filter_zstd(unpacker->file);
    archive_read_support_format_raw(unpacker->file);
    archive_read_support_format_empty(unpacker->file);
    struct archive_entry *entry = NULL;
    unpacker->status = outer
                           ? archive_read_open(unpacker->file, outer, NULL, unpacker_read, NULL)
                           : archive_read_open_filename(unpacker->file, path, UNPACKER_BLOCK_BYTES);
    if (unpacker->status == ARCHIVE_OK)
        unpacker->status = archive_read_next_header(unpacker->file, &entry);
    unpacker->is_gzip = has_input(unpacker) && unpacker->in.avail_in >= sizeof gzip_magic &&
                        !memcmp(unpacker->in.next_in, gzip_magic, sizeof gzip_magic);
    /* If memory is short, inflate refuses the stream. */
    if (unpacker->is_gzip)
        inflateInit2(&unpacker->in, GZIP_WINDOW_BITS);
    return unpacker;
}

/* Some web servers gzip a file that is compressed already. */
struct unpacker *unpacker_open(const char *path)
{
    struct unpacker *unpacker = open_layer(path, NULL);
    for (int layers = 1; unpacker->is_gzip && layers < MAX_LAYERS; layers++)
        unpacker = open_layer(NULL, unpacker);
    return unpacker;
}

void unpacker_close(struct unpacker *unpacker)
{
    while (unpacker) {
        struct unpacker *outer = unpacker->outer;
        if (unpacker->is_gzip)
            inflateEnd(&unpacker->in);
        archive_read_free(unpacker->file);
        free(unpacker);
        unpacker = outer;
    }
}

bool unpacker_is_compressed(const struct unpacker *unpacker)
{
    return unpacker->outer || archive_filter_count(unpacker->file) > 1 ||
           unpacker->status < ARCHIVE_OK;
}

static la_ssize_t gzip_failed(struct archive *reader, const char *cause)
{
    archive_set_error(reader, EILSEQ, "gzip: %s", cause);
    return ARCHIVE_FATAL;
}

static la_ssize_t input_ended(struct archive *reader, const struct unpacker *unpacker)
{
    if (unpacker->status != ARCHIVE_EOF) {
        archive_copy_error(reader, unpacker->file);
        return ARCHIVE_FATAL;
    }
    return unpacker->is_gzip && !unpacker->between_members
               ? gzip_failed(reader, "unexpected end of file")
               : 0;
}

/* Not gzread, which takes a member whose first bytes are damaged for the end of the file. */
static la_ssize_t inflate_block(struct archive *reader, struct unpacker *unpacker)
{
    z_stream *stream = &unpacker->in;
    stream->next_out = unpacker->inflated;
    stream->avail_out = sizeof unpacker->inflated;
    while (stream->avail_out && has_input(unpacker)) {
        /* tar pads what it writes to a pipe or a tape with zeros. */
        if (unpacker->between_members && !*stream->next_in) {
            stream->next_in++;
            stream->avail_in--;
            continue;
        }
        const int status = inflate(stream, Z_NO_FLUSH);
        unpacker->between_members = status == Z_STREAM_END;
        if (unpacker->between_members)
            inflateReset(stream);
        else if (status != Z_OK)
            return gzip_failed(reader, stream->msg ? stream->msg : zError(status));
    }
    const la_ssize_t bytes = stream->next_out - unpacker->inflated;
    return bytes ? bytes : input_ended(reader, unpacker);
}

la_ssize_t unpacker_read(struct archive *reader, void *context, const void **block)
{
    struct unpacker *unpacker = context;
    if (unpacker->is_gzip) {
        *block = unpacker->inflated;
        return inflate_block(reader, unpacker);
    }
    if (!has_input(unpacker))
        return input_ended(reader, unpacker);
    const la_ssize_t bytes = unpacker->in.avail_in;
    *block = unpacker->in.next_in;
    unpacker->in.avail_in = 0;
    return bytes;
}
