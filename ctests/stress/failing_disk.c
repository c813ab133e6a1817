// Preloaded, this lets half of a kernel's code reach its file in the cache. Then, as DISK_FAULT
// says, the disk is `full` or the process is `killed`.

#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int is_kernel_file(int descriptor) {
    char link[64], path[PATH_MAX] = {0};
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    return readlink(link, path, sizeof path - 1) > 0 && fnmatch("*.anyroc-kernel", path, 0) == 0;
}

ssize_t write(int descriptor, const void* data, size_t bytes) {
    const size_t header_bytes = 40;
    const int fails = bytes > header_bytes && is_kernel_file(descriptor);
    const ssize_t written = syscall(SYS_write, descriptor, data, fails ? bytes / 2 : bytes);
    if (!fails) return written;
    if (strcmp(getenv("DISK_FAULT"), "killed") == 0) raise(SIGKILL);
    errno = ENOSPC;
    return -1;
}
