/* gettext's plural rules: an expression of C in `n`, such as "n != 1", that gives a form's number.
 */
#ifndef HOST_LANGUAGE_PLURAL_H
#define HOST_LANGUAGE_PLURAL_H

#include "base/text.h"

enum { LONGEST_PLURAL_RULE = 500 };

/* False if the rule does not parse, or is too long. A division by zero gives 0. */
bool plural_form(const char *rule, uint64_t n, uint64_t *form);

#endif
