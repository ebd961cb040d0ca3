#include "model/run_columns.h"

#define AT(field) .offset = offsetof(Run, field)
#define CHOICES(names, count) .choices = (names), .choice_count = (count)

const RunColumn run_columns[] = {
    {"run", COLUMN_COUNT, AT(number)},
    {"", COLUMN_SETTING, AT(setting)},
    {"elapsed_s", COLUMN_REAL, AT(elapsed_s)},
    {"user_s", COLUMN_REAL, AT(user_s)},
    {"sys_s", COLUMN_REAL, AT(sys_s)},
    {"exit_status", COLUMN_STATUS, AT(exit_status)},
    {"flags", COLUMN_FLAGS, AT(flags)},
    {"", COLUMN_METRICS, AT(total)},
    {"", COLUMN_JOB_METRICS, AT(job_metrics)},
    {"idle_watts", COLUMN_REAL, AT(idle_watts)},
    {"monitor_cpu_s", COLUMN_REAL, AT(monitor_cpu_s)},
    {"estimated", COLUMN_MASK, AT(origins.estimated)},
    {"derived", COLUMN_MASK, AT(origins.derived)},
    {"substituted", COLUMN_MASK, AT(origins.substituted)},
    {"residency_source", COLUMN_CHOICE, AT(residency), CHOICES(residency_names, RESIDENCY_SOURCES)},
    {"power_source", COLUMN_TEXT, AT(power_source)},
    {"icache_event", COLUMN_TEXT, AT(icache_event)},
    {"dcache_event", COLUMN_TEXT, AT(dcache_event)},
    {"missing", COLUMN_TEXT, AT(missing)},
    {"started", COLUMN_DATE, AT(started)},
    {"command", COLUMN_NAME, AT(command)},
    {"goal", COLUMN_TEXT, AT(goal)},
    {"require", COLUMN_TEXT, AT(require)},
    {"cpus", COLUMN_TEXT, AT(cpus)},
    {"host", COLUMN_NAME, AT(host)},
    {"cpu_model", COLUMN_TEXT, AT(cpu_model)},
    {"cores", COLUMN_COUNT, AT(cores)},
    {"hardware_threads", COLUMN_COUNT, AT(hardware_threads)},
    {"max_smt", COLUMN_COUNT, AT(max_smt)},
    {"hypervisor", COLUMN_TEXT, AT(hypervisor)},
    {"kernel", COLUMN_TEXT, AT(kernel)},
    {"smtmon_version", COLUMN_TEXT, AT(version)},
    /* Last, so that a reader can tell a whole row from one that was cut off. */
    {"format_version", COLUMN_COUNT, AT(format_version)},
    {0},
};
