#include "core/source.h"

#include <archive.h>
#include <archive_entry.h>
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/memory.h"
#include "core/unpacker.h"

/* How far to look for the damage behind a refusal, which must not wait for a huge file's end. */
static const uint64_t bytes_past_refusal = 64 << 20;

struct source {
    struct archive *archive;
    struct unpacker *unpacker; /* feeds `archive`; NULL for a file that is not compressed */
    char *path;
    char *member, *member_name; /* both NULL outside an archive's files */
    uint64_t file_bytes, bytes; /* of an uncompressed file; of the current data */
    bool ended, failed;
};

static bool source_failed(struct source *source, struct error *error)
{
    const int code = archive_errno(source->archive);
    const char *cause = archive_error_string(source->archive);
    source->failed = true;
    if (code == ENOENT || code == EACCES || code == EISDIR || code == EIO)
        return error_set(error, EXIT_BAD_INPUT, "%s: %s", source_name(source), strerror(code));
    return error_set(error, EXIT_BAD_INPUT, "%s: the packed data is damaged or cut short%s%s",
                     source_name(source), cause ? ": " : "", cause ? cause : "");
}

static void leave_member(struct source *source)
{
    free(source->member);
    free(source->member_name);
    source->member = source->member_name = NULL;
}

static void enter_member(struct source *source, struct archive_entry *entry)
{
    const char *path = archive_entry_pathname(entry);
    source->member = text_format("%s", path ? path : "?");
    /* The path goes into messages, and so to a terminal. */
    for (char *at = source->member; *at; at++)
        if (iscntrl((unsigned char)*at))
            *at = '?';
    source->member_name = text_format("%s(%s)", source->path, source->member);
    if (archive_entry_size_is_set(entry))
        source->bytes = (uint64_t)archive_entry_size(entry);
}

bool source_next_member(struct source *source, struct error *error)
{
    leave_member(source);
    source->bytes = UINT64_MAX;
    struct archive_entry *entry = NULL;
    do {
        const int status = archive_read_next_header(source->archive, &entry);
        source->ended = status == ARCHIVE_EOF;
        if (source->ended)
            return true;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return source_failed(source, error);
        if (archive_format(source->archive) == ARCHIVE_FORMAT_RAW) {
            source->bytes = source->file_bytes;
            return true;
        }
    } while (archive_entry_filetype(entry) != AE_IFREG);
    enter_member(source, entry);
    return true;
}

/* An uncompressed file is opened directly, because a zip archive's directory is at its end. */
static int open_archive(struct source *source)
{
    struct stat file;
    source->unpacker = unpacker_open(source->path);
    source->file_bytes = UINT64_MAX;
    if (unpacker_is_compressed(source->unpacker) || stat(source->path, &file) != 0 ||
        !S_ISREG(file.st_mode))
        return archive_read_open(source->archive, source->unpacker, NULL, unpacker_read, NULL);
    unpacker_close(source->unpacker);
    source->unpacker = NULL;
    source->file_bytes = (uint64_t)file.st_size;
    return archive_read_open_filename(source->archive, source->path, UNPACKER_BLOCK_BYTES);
}

struct source *source_open(const char *path, struct error *error)
{
    struct source *source = memory_new(1, sizeof *source);
    source->path = text_format("%s", path);
    source->archive = archive_read_new();
    archive_read_support_format_tar(source->archive);
    archive_read_support_format_zip(source->archive);
    archive_read_support_format_raw(source->archive);
    archive_read_support_format_empty(source->archive);

    if (open_archive(source) != ARCHIVE_OK)
        source_failed(source, error);
    else if (source_next_member(source, error))
        return source;
    source_close(source, false, error);
    return NULL;
}

bool source_read(struct source *source, void *buffer, size_t capacity, size_t *bytes,
                 struct error *error)
{
    *bytes = 0;
    while (!source->ended && *bytes < capacity) {
        const la_ssize_t got =
            archive_read_data(source->archive, (char *)buffer + *bytes, capacity - *bytes);
        if (got < 0)
            return source_failed(source, error);
        source->ended = got == 0;
        *bytes += (size_t)got;
    }
    return true;
}

uint64_t source_size(const struct source *source)
{
    return source->bytes;
}

const char *source_name(const struct source *source)
{
    return source->member_name ? source->member_name : source->path;
}

const char *source_member(const struct source *source)
{
    return source->member;
}

void source_explain_refusal(struct source *source, struct error *error)
{
    if (source->failed ||
        (archive_format(source->archive) & ARCHIVE_FORMAT_BASE_MASK) != ARCHIVE_FORMAT_ZIP)
        return;
    char *block = memory_new(UNPACKER_BLOCK_BYTES, 1);
    size_t got = 0;
    for (uint64_t bytes = 0; !source->ended && bytes < bytes_past_refusal; bytes += got)
        if (!source_read(source, block, UNPACKER_BLOCK_BYTES, &got, error))
            break;
    free(block);
}

/* A tar archive ends before the compressed stream does, whose checksum comes last. */
static bool read_to_checksum(struct source *source, uint64_t most_bytes, struct error *error)
{
    la_ssize_t got = 1;
    const void *block = NULL;
    for (uint64_t bytes = 0; got > 0 && bytes < most_bytes; bytes += (uint64_t)got)
        got = unpacker_read(source->archive, source->unpacker, &block);
    return got >= 0 || source_failed(source, error);
}

bool source_close(struct source *source, bool accepted, struct error *error)
{
    if (!source)
        return false;
    leave_member(source);
    const bool intact =
        !source->failed &&
        (!source->unpacker || !unpacker_is_compressed(source->unpacker) ||
         read_to_checksum(source, accepted ? UINT64_MAX : bytes_past_refusal, error));
    archive_read_free(source->archive);
    unpacker_close(source->unpacker);
    free(source->path);
    free(source);
    return accepted && intact;
}
