/* What the name of a file says about it. Extensions match in any letter case. */
#ifndef MATRICES_FILE_NAME_H
#define MATRICES_FILE_NAME_H

#include <stdbool.h>
#include <stddef.h>

struct file_name {
    const char *stem; /* points into the path, past its folders */
    size_t stem_length;
    bool matrix;     /* .mtx, .mm or .smtx, compressed or not */
    bool archive;    /* .tar, compressed or not, .tgz or .zip */
    bool compressed; /* .gz, .bz2, .xz or .zst */
    bool hidden;
};

struct file_name file_name_of(const char *path);

#endif
