# shellcheck shell=bash
# synthetic_sweep NAME HOST LEVELS THREADS PINS REPEATS: writes NAME.runs.csv and NAME.csv, a
# made-up study of eight cores. The lists are words. Each run has 20 ticks.
synthetic_sweep() {
    awk -v name="$1" -v host="$2" -v levels="$3" -v threads="$4" -v pins="$5" -v repeats="$6" '
    function min(a, b) { return a < b ? a : b }
    function noisy(value) { return value * (0.98 + 0.04 * rand()) }
    function write_run(smt, count, pin,    busy, cores, load, ipc, time, watts, two, four, tick) {
        busy = min(count, 8 * smt)
        cores = pin == "compact" ? int((busy + smt - 1) / smt) : min(busy, 8)
        load = busy / cores
        ipc = 1.33 / load ^ 0.43
        time = noisy(15.5 / (busy * ipc))
        watts = noisy(32 + 11.5 * cores + 2 * load)
        four = load > 2 ? min(100, 200 * (load - 2) / load * 1.5) : 0
        two = load > 2 ? 100 - four : 200 * (load - 1) / load
        values = sprintf("%f,%d,%d,%f,%f,%f", ipc, noisy(1.2e6 / load ^ 1.4), noisy(1.5e5 + 3e3 * busy),
            100 - two - four, two, four)
        printf "%d,%d,%d,%s,%f,%s,%f,32,mode-events,%s,job -j {threads},SYNTHETIC\n", ++run, smt,
            count, pin, time, values, watts, host >(name ".runs.csv")
        for (tick = 1; tick <= 20; tick++)
            printf "%d,%f,%f,all,%d,%f,%s,%f,%d,SYNTHETIC\n", run, time * tick / 20, time / 20, smt,
                noisy(3 * busy), values, noisy(watts), 5 * tick >(name ".csv")
    }
    BEGIN {
        metrics = "ipc,icache_prefetches,dcache_prefetches,smt1_pct,smt2_pct,smt4_pct,watts"
        print "run,smt,threads,pin,elapsed_s," metrics ",idle_watts,residency_source,host,command,flags" \
            >(name ".runs.csv")
        print "run,time_s,interval_s,scope,smt,job_pct," metrics ",progress_pct,label" >(name ".csv")
        for (l = 1; l <= split(levels, level); l++)
            for (t = 1; t <= split(threads, thread); t++)
                for (p = 1; p <= split(pins, pin); p++)
                    for (r = 0; r < repeats; r++)
                        write_run(level[l], thread[t] == "all" ? 8 * level[l] : thread[t], pin[p])
    }'
}
