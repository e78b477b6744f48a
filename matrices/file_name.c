#include "matrices/file_name.h"

#include <string.h>
#include <strings.h>

static bool drop_extension(struct file_name *name, const char *const *extensions)
{
    for (; *extensions; extensions++) {
        const size_t length = strlen(*extensions);
        if (name->stem_length > length &&
            strncasecmp(name->stem + name->stem_length - length, *extensions, length) == 0) {
            name->stem_length -= length;
            return true;
        }
    }
    return false;
}

struct file_name file_name_of(const char *path)
{
    static const char *const compressions[] = {".gz", ".bz2", ".xz", ".zst", NULL};
    static const char *const archives[] = {".tar", ".tgz", ".zip", NULL};
    static const char *const formats[] = {".mtx", ".mm", ".smtx", NULL};

    const char *slash = strrchr(path, '/');
    struct file_name name = {.stem = slash ? slash + 1 : path};
    name.stem_length = strlen(name.stem);
    name.hidden = name.stem[0] == '.';
    name.compressed = drop_extension(&name, compressions);
    name.archive = drop_extension(&name, archives);
    name.matrix = drop_extension(&name, formats) && !name.archive;
    return name;
}
