#include "session/job_input.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/memory.h"

enum { PEEK_BYTES = 4096, READ_BYTES = 1 << 16, FEED_BYTES = 1 << 20, COPY_LIMIT_GIB = 64 };

void job_input_open(JobInput *input, struct pollfd *polled, bool several_runs)
{
    struct stat status;
    bool is_pipe =
        fstat(STDIN_FILENO, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
    *input = (JobInput){polled, lseek(STDIN_FILENO, 0, SEEK_CUR), is_pipe && several_runs,
                        .copy_fd = -1, .feed = {-1, -1}};
}

/* Waits for room in the feed if there is something to put in it, and otherwise for more input. */
static void await_next_step(JobInput *input)
{
    bool has_more = input->peeked || input->fed < input->copied;
    if (!has_more && input->ended)
        file_close(&input->feed[1]);
    *input->polled = has_more || input->ended ? (struct pollfd){input->feed[1], POLLOUT, 0}
                                              : (struct pollfd){STDIN_FILENO, POLLIN, 0};
    input->empty_since = clock_seconds();
}

/* Until a job has read any input, the feed holds one page. So when it has room again, the job has
 * read that page. */
int job_input_begin(JobInput *input)
{
    input->waited_s = 0;
    if (input->start >= 0)
        lseek(STDIN_FILENO, input->start, SEEK_SET);
    if (!input->replays)
        return STDIN_FILENO;
    if (pipe2(input->feed, O_CLOEXEC) != 0)
        return -1;
    fcntl(input->feed[1], F_SETPIPE_SZ, input->job_reads ? FEED_BYTES : PEEK_BYTES);
    input->fed = input->peeked = 0;
    await_next_step(input);
    return input->feed[0];
}

static int create_copy(void)
{
    const char *folder = getenv("TMPDIR");
    char *path = must_format("%s/smtmon-input.XXXXXX", folder && *folder ? folder : "/var/tmp");
    int fd = mkostemp(path, O_CLOEXEC);
    if (fd >= 0)
        unlink(path);
    free(path);
    return fd;
}

static bool copy_more(JobInput *input, size_t most, Error *error)
{
    char bytes[READ_BYTES];
    ssize_t size = read(STDIN_FILENO, bytes, most);
    input->ended = size == 0 || (size < 0 && errno != EAGAIN);
    if (size <= 0)
        return true;
    if (input->copied >> 30 >= COPY_LIMIT_GIB)
        return error_set(error, "over %d GiB of piped input: give it as a file, with <",
                         COPY_LIMIT_GIB);
    if (input->copy_fd < 0)
        input->copy_fd = create_copy();
    input->copied += size;
    return (input->copy_fd >= 0 && file_write_all(input->copy_fd, bytes, (size_t)size)) ||
           error_errno(error, "cannot keep the piped input for the next run (set TMPDIR, or give "
                              "it as a file, with <)");
}

/* Copies the start of standard input to the feed without consuming it. tee fails on a socket, which
 * is then read as if the job had asked for it. */
static void peek(JobInput *input)
{
    ssize_t size = tee(STDIN_FILENO, input->feed[1], PEEK_BYTES, SPLICE_F_NONBLOCK);
    input->peeked = size > 0 ? size : 0;
    input->ended = size == 0;
    input->job_reads = size < 0 && errno != EAGAIN;
}

static bool feed_is_empty(const JobInput *input)
{
    int unread = 0;
    return ioctl(input->feed[0], FIONREAD, &unread) == 0 && !unread;
}

static bool take_input(JobInput *input, Error *error)
{
    if (feed_is_empty(input))
        input->waited_s += clock_seconds() - input->empty_since;
    if (input->job_reads)
        return copy_more(input, READ_BYTES, error);
    peek(input);
    return true;
}

static bool take_peeked(JobInput *input, Error *error)
{
    size_t size = (size_t)input->peeked;
    input->job_reads = true;
    input->fed = input->peeked;
    input->peeked = 0;
    fcntl(input->feed[1], F_SETPIPE_SZ, FEED_BYTES);
    return copy_more(input, size, error);
}

static bool feed_from_copy(JobInput *input, Error *error)
{
    return splice(input->copy_fd, &input->fed, input->feed[1], NULL, FEED_BYTES,
                  SPLICE_F_NONBLOCK) >= 0 ||
           errno == EAGAIN || error_errno(error, "cannot pass the input to the job");
}

bool job_input_feed(JobInput *input, Error *error)
{
    bool ok = input->polled->fd == STDIN_FILENO ? take_input(input, error)
              : input->peeked                   ? take_peeked(input, error)
                                                : feed_from_copy(input, error);
    if (ok)
        await_next_step(input);
    else
        input->polled->fd = -1; /* the feed stays open, so the job sees no false end */
    return ok;
}

double job_input_waited_s(const JobInput *input)
{
    return input->job_reads || (input->peeked && feed_is_empty(input)) ? input->waited_s : 0;
}

void job_input_end(JobInput *input)
{
    file_close(&input->feed[0]);
    file_close(&input->feed[1]);
    input->polled->fd = -1;
}

void job_input_close(JobInput *input)
{
    job_input_end(input);
    file_close(&input->copy_fd);
}
