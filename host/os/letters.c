#include "os/letters.h"

#include <locale.h>
#include <wctype.h>

void *letters_open(void) { return newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0); }

void letters_close(void *letters) {
    if (letters)
        freelocale(letters);
}

uint32_t letters_capital(void *letters, uint32_t letter) {
    return letters ? towupper_l(letter, letters) : letter;
}
