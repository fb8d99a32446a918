# What a plugin can use of the C library on the web, where there are no processes or sockets.
set(plugin_imports
    malloc calloc realloc free aligned_alloc abort exit qsort bsearch abs labs llabs
    __errno_location atoi atol atoll atof strtol strtoll strtoul strtoull strtod strtof memchr
    memcmp memcpy memmove memset strcat strchr strcmp strcoll strcpy strcspn strdup strerror
    strlen strncat strncmp strncpy strndup strnlen strpbrk strrchr strspn strstr strtok strtok_r
    strsep stpcpy stpncpy strcasecmp strncasecmp isalnum isalpha isblank iscntrl isdigit isgraph
    islower isprint ispunct isspace isupper isxdigit tolower toupper localeconv snprintf vsnprintf
    sprintf sscanf printf fprintf vfprintf puts putchar fputs fputc fwrite fflush stdout stderr
    acos asin atan atan2 cos sin tan exp exp2 log log2 log10 pow fmod hypot frexp ldexp modf round
    lround llround fmin fmax acosf asinf atanf atan2f cosf sinf tanf expf exp2f logf log2f log10f
    powf fmodf hypotf roundf lroundf fminf fmaxf iconv_open iconv iconv_close fopen freopen fclose
    fread fgets fgetc getc fseek ftell feof ferror stdin time clock
    # What the compiler itself calls.
    __assert_fail __multi3 __divti3 __udivti3 __modti3 __umodti3 __ashlti3 __ashrti3 __lshrti3
    iprintf siprintf fiprintf __small_printf __small_sprintf __small_fprintf saveSetjmp testSetjmp
    emscripten_longjmp setThrew __THREW__ __threwValue getTempRet0 setTempRet0)
