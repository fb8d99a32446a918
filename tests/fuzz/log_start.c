/* The target that reads the first transaction of a save's write-ahead log. */
#include "fuzz.h"
#include "save/save_database.h"

bool fuzz_log_start(Bytes input, Arena *arena) {
    return log_begins_with_stamp(input_as_file(input, arena));
}
