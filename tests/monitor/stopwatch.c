/* stopwatch [--until TEXT] COMMAND...
 * Prints the wall and CPU milliseconds of a command, and its peak MiB. With --until, it runs on a
 * 120x40 terminal until it has written TEXT. */
#include <fcntl.h>
#include <pty.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"

static bool wait_for_text(int terminal, const char *text)
{
    static char seen[1 << 20];
    size_t size = 0;
    for (ssize_t got; (got = read(terminal, seen + size, sizeof seen - size)) > 0;) {
        size += (size_t)got;
        if (memmem(seen, size, text, strlen(text)))
            return true;
    }
    return false;
}

int main(int argc, char **argv)
{
    const char *text = argc > 3 && strcmp(argv[1], "--until") == 0 ? argv[2] : NULL;
    char **command = argv + (text ? 3 : 1);
    int terminal = -1, status = 0;
    double began = clock_seconds();
    pid_t child = text ? forkpty(&terminal, NULL, NULL, &(struct winsize){40, 120, 0, 0}) : fork();
    if (child == 0) {
        if (!text)
            dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        execvp(command[0], command);
        _exit(127);
    }
    struct rusage usage;
    bool ok = child > 0 && (text ? wait_for_text(terminal, text) : waitpid(child, &status, 0) > 0);
    double wall_s = clock_seconds() - began;
    if (text) {
        close(terminal);
        wait(NULL);
    }
    getrusage(RUSAGE_CHILDREN, &usage);
    printf("%.4f %.4f %.2f\n", wall_s * 1e3,
           (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
               (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-3,
           (double)usage.ru_maxrss / 1024);
    return !ok || status != 0;
}
