#include <stdio.h>

#include "base/cpuset.h"
#include "base/number.h"
#include "tests/report/synthetic.h"

int main(int argc, char **argv)
{
    long long cores, runs, ticks;
    if (argc != 5 || !number_parse(argv[2], 1, CPU_LIMIT / 4, &cores) ||
        !number_parse(argv[3], 1, 1000000, &runs) || !number_parse(argv[4], 1, 10000000, &ticks)) {
        fputs("Usage: make_recording FILE.csv CORES RUNS TICKS\n", stderr);
        return 2;
    }
    return !synthetic_write(argv[1], (SyntheticShape){(int)cores, (int)runs, (int)ticks});
}
