/* The fork server for a native program. It is preloaded, so it starts after the libraries are
   linked and before the program's own constructors. From there it forks for each input. */

#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LARGEST_OUTPUT = 1 << 28 };

/* Not on the heap, which each run should find untouched. */
static char block[1 << 16];

static void require(int holds) {
    if (!holds) _exit(1);
}

static void copy(int from, int to, long long length) {
    while (length > 0) {
        ssize_t count = read(from, block, length < (long long)sizeof block ? (size_t)length : sizeof block);
        require(count > 0 && write(to, block, count) == count);
        length -= count;
    }
}

static void empty(int file) {
    require(ftruncate(file, 0) == 0 && lseek(file, 0, SEEK_SET) == 0);
}

static long long nanoseconds(struct timeval time) {
    return time.tv_sec * 1000000000LL + time.tv_usec * 1000LL;
}

__attribute__((constructor)) static void serve(void) {
    unsetenv("LD_PRELOAD");
    int requests = dup(0), replies = dup(1);
    int input = memfd_create("input", 0), output = memfd_create("output", 0);
    require(dup2(input, 0) == 0 && dup2(output, 1) == 1 && !close(input) && !close(output));
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){LARGEST_OUTPUT, LARGEST_OUTPUT});
    for (char header[12] = ""; read(requests, header, 11) == 11;) {
        empty(0);
        empty(1);
        copy(requests, 0, atoll(header));
        lseek(0, 0, SEEK_SET);
        pid_t child = fork();
        if (child == 0) {
            close(requests);
            close(replies);
            return;
        }
        int status;
        struct rusage usage;
        require(wait4(child, &status, 0, &usage) == child);
        long long length = lseek(1, 0, SEEK_END);
        long long time = nanoseconds(usage.ru_utime) + nanoseconds(usage.ru_stime);
        int head = snprintf(block, sizeof block, "%d %lld %ld %lld\n", status != 0, time, usage.ru_maxrss, length);
        /* One write for a short reply, so that the harness wakes once. */
        lseek(1, 0, SEEK_SET);
        ssize_t start = read(1, block + head, sizeof block - head);
        require(start >= 0 && write(replies, block, head + start) == head + start);
        copy(1, replies, length - start);
    }
    _exit(0);
}
