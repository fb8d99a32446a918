#include "upvalues.h"

#include "budget.h"
#include "call.h"

_Static_assert(LUA_VERSION_NUM == 504, "each version of Lua has a bytecode of its own");

enum {
    HEADER_BYTES = 16 + sizeof(lua_Integer) + sizeof(lua_Number),
    TAG_INTEGER = 3,
    TAG_FLOAT = 19,
    OP_SETUPVAL = 10,
    ABSOLUTE_LINE = -128, /* in place of a difference from the last instruction's line */
    MOST_UPVALUES = 256
};

typedef struct Reader {
    lua_State *L;
    const uint8_t *at, *end;
    UpvalueWrite first;
} Reader;

static const uint8_t *take(Reader *reader, size_t size) {
    if (size > (size_t)(reader->end - reader->at))
        call_fail(reader->L, "this build of Lua has a bytecode that the plugin lua cannot read");
    reader->at += size;
    return reader->at - size;
}

/* Seven bits a byte, the highest first. The last byte has its top bit set. */
static size_t take_count(Reader *reader) {
    for (size_t count = 0;;) {
        const uint8_t byte = *take(reader, 1);
        count = count << 7 | (byte & 0x7fU);
        if (byte & 0x80)
            return count;
    }
}

static void skip_string(Reader *reader) {
    const size_t size = take_count(reader);
    take(reader, size ? size - 1 : 0);
}

static void skip_constants(Reader *reader) {
    for (size_t count = take_count(reader); count; count--) {
        const uint8_t tag = *take(reader, 1);
        if ((tag & 0xf) == LUA_TSTRING)
            skip_string(reader);
        else if (tag == TAG_INTEGER || tag == TAG_FLOAT)
            take(reader, tag == TAG_INTEGER ? sizeof(lua_Integer) : sizeof(lua_Number));
    }
}

static void skip_names(Reader *reader) {
    for (size_t locals = take_count(reader); locals; locals--) {
        skip_string(reader);
        take_count(reader);
        take_count(reader);
    }
    for (size_t upvalues = take_count(reader); upvalues; upvalues--)
        skip_string(reader);
}

/* Reads a function's lines, and looks at the instruction on each. */
static void read_lines(Reader *reader, const uint8_t *code, size_t count, int line,
                       const uint8_t *origins) {
    take_count(reader);
    const int8_t *differences = (const int8_t *)take(reader, count);
    take_count(reader);
    for (size_t i = 0; i < count; i++) {
        if (differences[i] == ABSOLUTE_LINE) {
            take_count(reader);
            line = (int)take_count(reader);
        } else {
            line += differences[i];
        }
        uint32_t instruction;
        memcpy(&instruction, code + i * sizeof instruction, sizeof instruction);
        const int origin = origins[instruction >> 16 & 0xff];
        if ((instruction & 0x7f) == OP_SETUPVAL && origin &&
            (!reader->first.line || line < reader->first.line))
            reader->first = (UpvalueWrite){line, origin};
    }
}

/* An upvalue's origin is which of the outermost function's upvalues it is, from 1, or 0 if it is a
 * local variable of one of the functions. `outer` has those of the enclosing one, if there is one.
 */
static void read_function(Reader *reader, const uint8_t *outer) {
    skip_string(reader);
    const int first_line = (int)take_count(reader);
    take_count(reader);
    take(reader, 3);
    const size_t instructions = take_count(reader);
    const uint8_t *code = take(reader, instructions * sizeof(uint32_t));
    skip_constants(reader);
    uint8_t origins[MOST_UPVALUES] = {0};
    for (size_t i = 0, count = take_count(reader); i < count && i < MOST_UPVALUES; i++) {
        const uint8_t *upvalue = take(reader, 3); /* whether it is a local, its index, its kind */
        origins[i] = !outer ? (uint8_t)(i + 1) : upvalue[0] ? 0 : outer[upvalue[1]];
    }
    for (size_t count = take_count(reader); count; count--)
        read_function(reader, origins);
    read_lines(reader, code, instructions, first_line, origins);
    skip_names(reader);
}

/* With no bytes it only counts them. */
typedef struct Dump {
    uint8_t *bytes;
    size_t size;
} Dump;

static int write_dump(lua_State *L, const void *bytes, size_t size, void *data) {
    (void)L;
    Dump *dump = data;
    if (dump->bytes)
        memcpy(dump->bytes + dump->size, bytes, size);
    dump->size += size;
    return 0;
}

UpvalueWrite find_upvalue_write(lua_State *L) {
    Dump dump = {0};
    lua_dump(L, write_dump, &dump, false);
    charge(L, dump.size / BYTES_PER_STEP);
    dump = (Dump){lua_newuserdatauv(L, dump.size, 0), 0};
    lua_pushvalue(L, -2);
    lua_dump(L, write_dump, &dump, false);
    Reader reader = {L, dump.bytes, dump.bytes + dump.size, {0}};
    take(&reader, HEADER_BYTES);
    read_function(&reader, NULL);
    take(&reader, reader.at == reader.end ? 0 : SIZE_MAX);
    lua_pop(L, 2);
    return reader.first;
}
