/* A text file as blocks of whole lines, which threads can parse independently. */
#ifndef MATRICES_LINES_H
#define MATRICES_LINES_H

#include "core/source.h"
#include "matrices/decimal.h"

/*
 * Also the limit on a line's length, except that a comment, which starts with %, is shortened.
 * Fuzzing sets a small size, so that short inputs span several blocks.
 */
#ifndef LINE_BLOCK_BYTES
#define LINE_BLOCK_BYTES 262144
#endif

/* Parsers look this far ahead, wherever the line ends. */
enum { LINE_PADDING = 64 };
_Static_assert((int)LINE_PADDING >= DECIMAL_PADDING, "numbers are parsed where they lie");

/* It has no bytes once the file has ended. The file's last line gets a line feed if it has none. */
struct line_block {
    size_t bytes;
    char text[LINE_BLOCK_BYTES + LINE_PADDING];
};

struct line_reader {
    struct source *source;
    int64_t line;           /* the number of the last line taken, which the parser counts */
    struct line_block held; /* what the next block starts with; its last line is unfinished */
};

/*
 * Starts a zeroed reader. Afterwards `held.text` is the beginning of the file as a string, without
 * a byte order mark. The messages of all three functions start with the source's name.
 */
bool lines_start(struct line_reader *reader, struct source *source, struct error *error);

/* The block ends with a line feed. */
bool lines_read(struct line_reader *reader, struct line_block *block, struct error *error);

/* For lines of any length: the block ends with a blank or a line feed. */
bool lines_read_words(struct line_reader *reader, struct line_block *block, struct error *error);

/* Makes the next block start with the lines of the latest one from `rest` on. */
void lines_put_back(struct line_reader *reader, const struct line_block *block, const char *rest);

/* Refuses a header that promises more numbers than the file has room for. */
bool lines_check_claim(const struct line_reader *reader, double numbers, struct error *error);

/* Completes a cause with the source's name and the last line taken. Always returns false. */
bool lines_fail_at(const struct line_reader *reader, struct error *error);

/* The same for a failure to read, which lies somewhere past that line. */
bool lines_fail_after(const struct line_reader *reader, struct error *error);

static inline bool is_blank(char c)
{
    return (unsigned char)c <= ' ' && (c == ' ' || c == '\t' || c == '\r');
}

static inline bool ends_word(char c)
{
    return is_blank(c) || c == '\n';
}

static inline const char *skip_blanks(const char *text)
{
    while (is_blank(*text))
        text++;
    return text;
}

/* From the end of a word to the next word or the line feed; NULL if the word goes on. */
static inline const char *past_word(const char *end)
{
    if (*end == ' ')
        return skip_blanks(end + 1);
    if (*end == '\n')
        return end;
    return is_blank(*end) ? skip_blanks(end) : NULL;
}

/* Whether a line, past its leading blanks, is neither empty nor a comment. */
static inline bool holds_data(const char *text)
{
    return *text != '\n' && *text != '%';
}

static inline const char *next_line(const char *text)
{
    return (const char *)rawmemchr(text, '\n') + 1;
}

size_t word_length(const char *text);

enum { SHOWN_WORD_BYTES = 40 };

/* A word made safe and short enough for a message. */
struct shown_word {
    char text[SHOWN_WORD_BYTES + sizeof "\\xff..."];
};

struct shown_word show_word(const char *text);

#endif
