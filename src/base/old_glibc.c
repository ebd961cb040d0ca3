/* Two functions that came with glibc 2.34. RHEL 8 and Ubuntu 20.04 lack them, so
 * config.h declares these there. */
#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifndef HAVE_CLOSEFROM
int close_range(unsigned first, unsigned last, int flags)
{
#ifdef SYS_close_range
    return (int)syscall(SYS_close_range, first, last, flags);
#else
    (void)first, (void)last, (void)flags;
    errno = ENOSYS;
    return -1;
#endif
}

void closefrom(int first)
{
    if (close_range((unsigned)first, ~0U, 0) != 0)
        for (int fd = first, end = getdtablesize(); fd < end; fd++)
            close(fd);
}
#endif
