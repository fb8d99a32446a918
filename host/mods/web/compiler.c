/* A page compiles nothing, so a Compiler there is always idle. */
#include "mods/compiler.h"

void compiler_stop(Compiler *compiler) { (void)compiler; }
