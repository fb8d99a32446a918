/* A file's bytes, in whichever encoding, as text. */
#include "base/decode.h"

typedef enum Encoding { UTF8, UTF16_LITTLE, UTF16_BIG } Encoding;

/* UTF-16 without a byte order mark gives itself away by the zero half of each ASCII character. */
static Encoding guess_encoding(const uint8_t *bytes, size_t size) {
    if (size < 2)
        return UTF8;
    if (bytes[0] == 0xff && bytes[1] == 0xfe)
        return UTF16_LITTLE;
    if (bytes[0] == 0xfe && bytes[1] == 0xff)
        return UTF16_BIG;
    if (!memchr(bytes, 0, size))
        return UTF8;
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < size; i++)
        zeros[i % 2] += bytes[i] == 0;
    if (size % 2)
        return UTF8;
    /* Text in another script has few zeros, but still starts with a '[' or the like. */
    if (GREATER(zeros[0], zeros[1]) * 4 < size)
        return size < 4                 ? UTF8
               : !bytes[1] && !bytes[3] ? UTF16_LITTLE
               : !bytes[0] && !bytes[2] ? UTF16_BIG
                                        : UTF8;
    return zeros[1] > zeros[0] ? UTF16_LITTLE : UTF16_BIG;
}

static uint32_t utf16_unit(const uint8_t *bytes, Encoding encoding) {
    return (uint32_t)bytes[encoding == UTF16_LITTLE] << 8 | bytes[encoding == UTF16_BIG];
}

static size_t read_code(const uint8_t *bytes, size_t left, Encoding encoding, uint32_t *code) {
    if (encoding == UTF8) {
        char padded[4] = {0};
        memcpy(padded, bytes, LESSER(left, sizeof padded));
        return utf8_read(padded, code);
    }
    if (left < 2)
        return 0;
    *code = utf16_unit(bytes, encoding);
    if (*code < 0xd800 || *code >= 0xe000)
        return 2;
    uint32_t low = left >= 4 ? utf16_unit(bytes + 2, encoding) : 0;
    if (*code >= 0xdc00 || low < 0xdc00 || low >= 0xe000)
        return 0;
    *code = 0x10000 + ((*code - 0xd800) << 10) + (low - 0xdc00);
    return 4;
}

/* How many bytes of ASCII can be copied as they are. Counts the lines that they end. */
static size_t plain_run(const uint8_t *bytes, size_t size, int32_t *line) {
    size_t length = 0;
    for (; length < size && bytes[length] && bytes[length] < 0x80 && bytes[length] != '\r';
         length++)
        *line += bytes[length] == '\n';
    return length;
}

bool text_decode(Text *text, const char *bytes, size_t size, Decoding decoding, const char *file,
                 Report *report) {
    const uint8_t *data = (const uint8_t *)bytes;
    Encoding encoding = guess_encoding(data, size);
    Origin origin = {file, 1};
    uint32_t previous = '\n';
    VEC_RESERVE(*text, text->count + size + sizeof "\n");
    text_add(text, "");
    for (size_t at = 0, length; at < size; at += length) {
        if (encoding == UTF8 && previous != '\r' &&
            (length = plain_run(data + at, size - at, &origin.line))) {
            text_bytes(text, bytes + at, length);
            previous = data[at + length - 1];
            continue;
        }
        uint32_t code;
        length = read_code(data + at, size - at, encoding, &code);
        if (length && code == 0)
            return report_add(
                report, origin,
                "holds a zero byte, so it is not a text file; save the file as UTF-8");
        if (!length && decoding == DECODE_STRICT)
            return report_add(report, origin, "is not UTF-8 or UTF-16; save the file as UTF-8");
        if (!length) {
            code = 0xfffd;
            length = encoding == UTF8 ? 1 : 2;
        }
        if (code == 0xfeff)
            continue;
        if (code != '\n' || previous != '\r') {
            text_code_point(text, code == '\r' ? '\n' : code);
            origin.line += code == '\r' || code == '\n';
        }
        previous = code;
    }
    text_add(text, previous == '\n' || previous == '\r' ? "" : "\n");
    return true;
}
