/* Jobs that use the markers well and badly. The argument names one. */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "marker/area.h"
#include "smtmon.h"

enum { NAP_US = 20000, THREADS = 8, CALLS = 1000, PAGES = 100 };

static void pair(const char *name)
{
    smtmon_region_begin(name);
    smtmon_region_end(name);
}

static void nested(void)
{
    smtmon_region_begin("outer");
    for (int depth = 0; depth < 20; depth++)
        smtmon_region_begin("recursive");
    usleep(NAP_US);
    for (int depth = 0; depth < 20; depth++)
        smtmon_region_end("recursive");
    usleep(NAP_US);
    smtmon_region_end("outer");
    smtmon_progress(1, 4);
}

static void unbalanced(void)
{
    smtmon_region_end("stray");
    pair(NULL);
    for (int i = 0; i < 20; i++)
        smtmon_region_begin("leaky");
    smtmon_region_begin("clock");
    smtmon_region_begin("leaky");
    usleep(NAP_US);
    smtmon_region_end("leaky");
    smtmon_region_end("clock");
    smtmon_progress(1, 0);
}

static void *mark_in_thread(void *unused)
{
    for (int i = 0; i < CALLS; i++) {
        pair("work");
        smtmon_progress(CALLS + 1, CALLS);
    }
    return unused;
}

static void threads(void)
{
    pthread_t handles[THREADS];
    for (int i = 0; i < THREADS; i++)
        if (pthread_create(&handles[i], NULL, mark_in_thread, NULL) != 0)
            exit(EXIT_FAILURE);
    for (int i = 0; i < THREADS; i++)
        pthread_join(handles[i], NULL);
}

static void touch_pages(void)
{
    size_t page = (size_t)getpagesize();
    volatile char *memory =
        mmap(NULL, PAGES * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise((void *)memory, PAGES * page, MADV_NOHUGEPAGE);
    smtmon_region_begin("touch");
    for (size_t i = 0; i < PAGES; i++)
        memory[i * page] = 1;
    smtmon_region_end("touch");
}

static void forked(void)
{
    touch_pages();
    smtmon_region_begin("across");
    pid_t child = fork();
    touch_pages();
    smtmon_region_end("across");
    if (child == 0)
        _exit(EXIT_SUCCESS);
    waitpid(child, NULL, 0);
    pair("idle");
}

static void crash(void)
{
    pair("before");
    smtmon_region_begin("fatal");
    raise(SIGKILL);
}

static void names(void)
{
    char name[256];
    for (int i = 0; i < 2; i++)
        pair(text_format(name, sizeof name, "%053d\u00e9%060d", 0, i));
    pair("");
}

static void too_many(void)
{
    char name[32];
    for (int i = 0; i < AREA_RECORDS + 5; i++)
        pair(text_format(name, sizeof name, "%d", i));
    pair("0");
}

/* The markers must leave the job its errno and its descriptors. */
static void starved(void)
{
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    int next = open("/dev/null", O_RDONLY);
    close(next);
    limit.rlim_cur = (rlim_t)next + 2;
    setrlimit(RLIMIT_NOFILE, &limit);
    errno = EDOM;
    pair("starved");
    _exit(errno == EDOM && open("/dev/null", O_RDONLY) == next ? EXIT_SUCCESS : EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } jobs[] = {{"nested", nested},     {"unbalanced", unbalanced}, {"threads", threads},
                {"forked", forked},     {"crash", crash},           {"names", names},
                {"too-many", too_many}, {"starved", starved}};
    for (size_t i = 0; argc == 2 && i < COUNT_OF(jobs); i++) {
        if (strcmp(argv[1], jobs[i].name) == 0) {
            jobs[i].run();
            return EXIT_SUCCESS;
        }
    }
    return EXIT_USAGE;
}
