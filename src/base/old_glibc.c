/* closefrom came with glibc 2.34. RHEL 8 and Ubuntu 20.04 lack it, so config.h declares this. */
#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef HAVE_CLOSEFROM
/* Only the open ones: the limit may be a million, and trying each would delay a run's end. */
void closefrom(int first)
{
    DIR *folder = opendir("/proc/self/fd");
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        int fd = entry->d_name[0] == '.' ? -1 : (int)strtol(entry->d_name, NULL, 10);
        if (fd >= first && fd != dirfd(folder))
            close(fd);
    }
    closedir(folder);
}
#endif
