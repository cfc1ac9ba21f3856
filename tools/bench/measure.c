/* measure COMMAND... runs it, then prints "measured WALL_MS CPU_MS PEAK_KIB" and exits as it did.
 * time(1) rounds to 10 ms, which is more than some of our runs take. */
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double to_ms(struct timeval time) {
    return (double)time.tv_sec * 1e3 + (double)time.tv_usec / 1e3;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: measure COMMAND...\n", stderr);
        return EXIT_FAILURE;
    }
    pid_t child = 0;
    double began = now_ms();
    int error = posix_spawnp(&child, argv[1], NULL, NULL, argv + 1, environ);
    if (error) {
        fprintf(stderr, "%s: %s\n", argv[1], strerror(error));
        return EXIT_FAILURE;
    }
    int status = 0;
    struct rusage usage;
    wait4(child, &status, 0, &usage);
    printf("\nmeasured %.3f %.3f %ld\n", now_ms() - began,
           to_ms(usage.ru_utime) + to_ms(usage.ru_stime), usage.ru_maxrss);
    return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILURE;
}
