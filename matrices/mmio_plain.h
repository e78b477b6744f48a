/* A faster way through the lines that most files consist of. It refuses nothing: it stops. */
#ifndef MATRICES_MMIO_PLAIN_H
#define MATRICES_MMIO_PLAIN_H

#include "matrices/mmio_entries.h"

/*
 * Reads lines of a block while they are "ROW COLUMN" or "ROW COLUMN VALUE" with single spaces, up
 * to 8 digits an index and 19 a value, and while there is room. Moves `*text` past them, and
 * returns their number.
 */
int64_t mm_read_plain(const char **text, const char *end, const struct mm_header *header,
                      const struct decimal_powers *powers, struct entries room);

#endif
