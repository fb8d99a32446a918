/* Stands in for libFuzzer: runs a target once on each file, and says whether it took it as good. */
#include "fuzz.h"
#include "os/file.h"

#include <stdio.h>

int main(int count, char **words) {
    LLVMFuzzerInitialize(&count, &words);
    for (int i = 2; i < count; i++) {
        Text bytes = {0};
        Report report = {0};
        PROMISE(file_read(words[i], &bytes, &report), report_text(&report));
        printf("%s: ", words[i]);
        fflush(stdout);
        puts(target_run((Bytes){text_string(&bytes), bytes.count}) ? "taken" : "refused");
        VEC_FREE(bytes);
    }
    return 0;
}
