/* Linked in place of _exit, with which probes, trials and an arena's workers end, so that they
 * write their counts too. */
void write_counts(void) __asm__("__gcov_dump");
_Noreturn void real_exit(int status) __asm__("__real__exit");
_Noreturn void counted_exit(int status) __asm__("__wrap__exit");

void counted_exit(int status) {
    write_counts();
    real_exit(status);
}
