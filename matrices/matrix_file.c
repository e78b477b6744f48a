#include "matrices/matrix_file.h"

#include <errno.h>
#include <stdlib.h>

#include "core/memory.h"
#include "matrices/file_name.h"
#include "matrices/mmio.h"
#include "matrices/smtx.h"

static bool read_text(struct source *source, struct matrix *matrix, struct error *error)
{
    struct line_reader *reader = memory_new(1, sizeof *reader);
    const bool loaded =
        lines_start(reader, source, error) &&
        (smtx_recognised(reader->held.text) ? smtx_read : mm_read)(reader, matrix, error);
    free(reader);
    if (!loaded)
        source_explain_refusal(source, error);
    return loaded;
}

static bool is_matrix(const char *member)
{
    const struct file_name name = file_name_of(member);
    return name.matrix && !name.hidden;
}

/* SuiteSparse keeps the matrix in NAME/NAME.mtx, beside vectors such as NAME/NAME_b.mtx. */
static bool is_main_matrix(const char *member)
{
    const struct file_name name = file_name_of(member);
    if (!is_matrix(member) || (size_t)(name.stem - member) <= name.stem_length)
        return false;
    const char *folder = name.stem - 1 - name.stem_length;
    return (folder == member || folder[-1] == '/') &&
           strncmp(folder, name.stem, name.stem_length) == 0;
}

/* A pipe cannot be read twice, so the first matrix is loaded in case it proves the only one. */
static bool read_archive(const char *path, struct source *source, struct matrix *matrix,
                         struct error *error)
{
    size_t matrices = 0;
    bool loaded = false;
    while (source_member(source)) {
        if (is_main_matrix(source_member(source))) {
            matrix_free(matrix);
            return read_text(source, matrix, error);
        }
        if (is_matrix(source_member(source)) && ++matrices == 1)
            loaded = read_text(source, matrix, error);
        if (!source_next_member(source, error))
            return false;
    }
    if (matrices == 1)
        return loaded;
    if (!matrices)
        return error_set(error, EXIT_BAD_INPUT, "%s: the archive holds no .mtx, .mm or .smtx file",
                         path);
    return error_set(error, EXIT_BAD_INPUT,
                     "%s: the archive holds %zu matrices, and none is NAME/NAME.mtx; unpack it and "
                     "give the folder or one file",
                     path, matrices);
}

bool matrix_file_read(const char *path, struct matrix *matrix, struct error *error)
{
    *matrix = (struct matrix){0};
    struct source *source = source_open(path, error);
    const bool parsed = source && (source_member(source) ? read_archive(path, source, matrix, error)
                                                         : read_text(source, matrix, error));
    const bool loaded = source_close(source, parsed, error);
    if (!loaded)
        matrix_free(matrix);
    return loaded;
}

bool matrix_file_check_archive(const char *path, struct error *error)
{
    struct source *source = source_open(path, error);
    bool readable = source != NULL, found = false;
    while (readable && source_member(source)) {
        found = found || is_main_matrix(source_member(source));
        readable = source_next_member(source, error);
    }
    return source_close(source, readable, error) &&
           (found ||
            error_set(error, EXIT_BAD_INPUT, "%s: not an archive that holds NAME/NAME.mtx", path));
}

bool matrix_file_write(const char *path, const struct matrix *matrix, struct error *error)
{
    FILE *file = fopen(path, "we");
    if (file) {
        mm_write(file, matrix);
        const bool written = !ferror(file);
        if (fclose(file) == 0 && written)
            return true;
    }
    return error_set(error, EXIT_INCOMPLETE, "%s: %s", path, strerror(errno));
}
