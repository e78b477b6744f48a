#include "plan.h"

#include <string.h>

/* By the number of the path's bit. */
static const char *const names[] = {"pack",  "host",   "gather", "gather-strided", "list",
                                    "sweep", "strips", "dense",  "bands",          "clusters"};

const char *path_name(enum path path)
{
    return names[__builtin_ctz(path)];
}

enum path path_named(const char *name)
{
    for (size_t bit = 0; name && bit < sizeof names / sizeof *names; bit++) {
        if (strcmp(names[bit], name) == 0)
            return (enum path)(1 << bit);
    }
    return PATH_NONE;
}
