/* Preloaded into a server, to stand for its disk. Each flush copies the file to DISK_KEEPS, which so
   holds what a power cut would leave. While a file named DISK_STALLS exists, no flush ends. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int fsync(int file) {
    char link[64], path[4096] = {0}, draft[4200], kept[4200], bytes[65536];
    while (access(getenv("DISK_STALLS"), F_OK) == 0) usleep(1000);
    sprintf(link, "/proc/self/fd/%d", file);
    if (readlink(link, path, sizeof path - 1) < 0 || !strstr(path, "parlour.db")) return 0;
    sprintf(draft, "%s/draft", getenv("DISK_KEEPS"));
    sprintf(kept, "%s/%s", getenv("DISK_KEEPS"), basename(path));
    int copy = open(draft, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    ssize_t count;
    for (off_t at = 0; (count = pread(file, bytes, sizeof bytes, at)) > 0; at += count)
        if (write(copy, bytes, count) != count) return -1;
    close(copy);
    return rename(draft, kept);
}

int fdatasync(int file) { return fsync(file); }
