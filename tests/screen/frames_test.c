/* Frames drawn into memory, for machines, values and sizes that no saved screen could cover. */
#include <curses.h>
#include <locale.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "dots/dot_grid.h"
#include "tests/unit.h"
#include "tui/actions.h"
#include "tui/figure.h"
#include "tui/frame.h"
#include "tui/keys.h"
#include "tui/scoreboard.h"
#include "tui/timeline.h"
#include "tui/views.h"

enum { WIDTH_MAX = 260, HEIGHT_MAX = 70, GUARD = 0x5a5a5a5a };

static struct {
    Topology topology;
    MetricSet metrics;
    JobOutput output;
    DotGrid dots;
    Region regions[6];
    Task tasks[60];
    TaskList task_list;
    Snapshot *snapshot;
    Ui ui;
    ScreenCell cells[HEIGHT_MAX + 2][WIDTH_MAX + 2];
    char text[HEIGHT_MAX * (WIDTH_MAX + 1) + 1];
    uint64_t seed;
} scene;

static int below(int limit)
{
    return (int)(random_next(&scene.seed) % (uint64_t)limit);
}

static void begin(Mode mode, int cores, int smt)
{
    topology_init(&scene.topology, cores * smt);
    for (int cpu = 0; cpu < cores * smt; cpu++)
        scene.topology.cpus[cpu] = (Cpu){.present = true, .online = true, .core = cpu % cores};
    topology_index(&scene.topology);
    scene.metrics = (MetricSet){.count = METRIC_FIRST_EXTRA};
    metric_set_source(&scene.metrics, METRIC_JOB_PCT, ORIGIN_MEASURED, "");
    scene.snapshot = snapshot_create(mode, &scene.topology, &scene.metrics);
    scene.snapshot->sample.interval_s = 0.5;
    scene.ui = (Ui){.options = {.sort = BY_CORE}, .glyphs = &glyph_sets[GLYPHS_ASCII]};
}

static void end(void)
{
    scoreboard_free(scene.ui.scoreboard);
    ui_free(&scene.ui);
    snapshot_free(scene.snapshot);
    topology_free(&scene.topology);
}

/* Fails if anything is drawn outside the frame, or if a terminal would obey any of it. */
static char *draw(int width, int height)
{
    for (int y = 0; y < height + 2; y++)
        for (int x = 0; x < width + 2; x++)
            scene.cells[y][x] = x && y && x <= width && y <= height ? 0 : GUARD;
    ui_attach(&scene.ui, scene.snapshot);
    frame_draw(&scene.ui, (Area){&scene.cells[1][1], WIDTH_MAX + 2, width, height});
    char *out = scene.text;
    for (int y = 0; y < height + 2; y++) {
        for (int x = 0; x < width + 2; x++) {
            ScreenCell glyph = scene.cells[y][x] >> STYLE_BITS;
            bool inside = x && y && x <= width && y <= height;
            if (inside ? (glyph > WIDE_TAIL && glyph < ' ') || (glyph >= 0x7f && glyph < 0xa0)
                       : scene.cells[y][x] != GUARD)
                fail_msg("cell %d, %d of %dx%d", x - 1, y - 1, width, height);
            if (inside)
                *out++ = (char)(glyph < ' ' ? ' ' : glyph < 0x7f ? glyph : '?');
        }
        if (y && y <= height)
            *out++ = '\n';
    }
    *out = '\0';
    return scene.text;
}

static bool press(int code, Command *command)
{
    ui_attach(&scene.ui, scene.snapshot);
    return actions_press(&scene.ui, (Key){code, below(WIDTH_MAX), below(HEIGHT_MAX)}, command);
}

static char *squeeze(char *text)
{
    char *out = text;
    for (const char *in = text; *in; in++)
        if (in[0] != ' ' || in[1] != ' ')
            *out++ = *in;
    *out = '\0';
    return text;
}

static int occurrences(const char *text, const char *word)
{
    int count = 0;
    for (; (text = strstr(text, word)); text += strlen(word))
        count++;
    return count;
}

static double awkward_value(void)
{
    static const double values[] = {NAN, 0, -3, 1e-9, 0.5, 99.96, 100, 250, 1e12, 1e30, INFINITY};
    return below(2) ? values[below(COUNT_OF(values))] : below(10000) / 100.0;
}

static void fill(Values *values)
{
    for (int metric = 0; metric < METRIC_LIMIT; metric++)
        values->of[metric] = awkward_value();
}

static void add_awkward_runs(Snapshot *snapshot, const char *text)
{
    for (int runs = below(40); runs > 0; runs--) {
        RunRow *run = &snapshot->run;
        run->number++;
        run->context.setting = (Setting){below(5), below(2), 1 + below(9), below(3),
                                         .max_freq_khz = below(2) * 3000000};
        run->flags = below(3) ? 0 : (unsigned)below(1 << RUN_FLAGS);
        run->elapsed_s = awkward_value();
        run->figures.user_s = run->figures.sys_s = awkward_value();
        run->figures.waiting_s = awkward_value();
        run->figures.blocked_s = awkward_value();
        run->context.command = below(9) ? "job" : text;
        fill(&run->figures.total);
        run_list_append(&snapshot->runs, run);
    }
}

/* Parents may be missing, or form a circle. */
static void add_awkward_tasks(Snapshot *snapshot, const char *text)
{
    for (int i = 0, pid = 1; i < (int)COUNT_OF(scene.tasks); i++) {
        pid = below(3) ? i + 1 : pid;
        TaskTimes times = {awkward_value(), awkward_value(), awkward_value()};
        scene.tasks[i] = (Task){pid,
                                i + 1,
                                below(3) ? pid - 1 : below(70),
                                .state = "RSDZ?"[below(5)],
                                .cpu = below(40),
                                .memory_bytes = awkward_value(),
                                .total = times,
                                .recent = times};
        text_format(scene.tasks[i].name, sizeof scene.tasks[i].name, "%s", text + below(9));
    }
    scene.task_list =
        (TaskList){scene.tasks, (size_t)below(COUNT_OF(scene.tasks)), awkward_value(), 1};
    snapshot->tasks = below(4) ? &scene.task_list : NULL;
    snapshot->other_work = below(2) ? text : "";
}

static void make_awkward_scene(void)
{
    static const char text[] =
        "a\033[2J\x9b\xc2\x9b 漢字 e\xcc\x81 \xff long long long long long long";
    begin(below(MODE_REPLAY + 1), 1 + below(below(4) ? 12 : 300), 1 << below(4));
    Snapshot *snapshot = scene.snapshot;
    for (int cpu = 0; cpu < scene.topology.cpu_limit; cpu++) {
        scene.topology.cpus[cpu].online = below(8);
        scene.topology.cpus[cpu].present = below(30);
        if (!below(30))
            scene.topology.cpus[cpu].core = UNKNOWN;
        fill(&snapshot->sample.cpu[cpu]);
    }
    topology_index(&scene.topology);
    scene.metrics.count = METRIC_FIRST_EXTRA + below(METRIC_LIMIT - METRIC_FIRST_EXTRA + 1);
    for (int metric = 0; metric < scene.metrics.count; metric++) {
        metric_set_source(&scene.metrics, metric, below(ORIGIN_ESTIMATED + 1), text);
        if (metric >= METRIC_FIRST_EXTRA)
            text_format(scene.metrics.extra_name[metric - METRIC_FIRST_EXTRA], 96, "%s", text);
    }
    for (int ticks = below(2) ? below(20) : below(1200); ticks > 0; ticks--) {
        fill(&snapshot->sample.total);
        history_add(&snapshot->history, &snapshot->sample);
        job_output_add(&scene.output, below(3) ? text : "\n", below(2) ? 1 : 2);
    }
    job_output_add(&scene.output, text, sizeof text);
    add_awkward_runs(snapshot, text);
    add_awkward_tasks(snapshot, text);
    for (size_t i = 0; i < COUNT_OF(scene.regions); i++) {
        scene.regions[i] = (Region){.calls = (uint64_t)below(3), .time_s = awkward_value()};
        text_format(scene.regions[i].name, REGION_NAME_MAX, "%zu%s", i / 2, text);
    }
    snapshot->regions = (RegionTable){scene.regions, (size_t)below(7), {METRIC_CYCLES}, 1, 1};
    scene.dots.strands[below(DOT_GRID_SIZE)][below(DOT_GRID_SIZE)] = (uint8_t)below(4);
    snapshot->dots = below(2) ? &scene.dots : NULL;
    snapshot->output = below(2) ? &scene.output : NULL;
    snapshot->run_cpu = below(2) ? snapshot->sample.cpu : NULL;
    snapshot->phase = below(PHASE_RUNNING + 1);
    snapshot->missing = snapshot->next_job = snapshot->recording = text;
    snapshot->sweep.total = below(2);
    snapshot->machine_changed = snapshot->synthetic = below(2);
    snapshot_notify(snapshot, "%s", text);
    scene.ui.glyphs = &glyph_sets[below(GLYPH_SETS)];
    scene.ui.options.color = below(2);
}

UNIT_TEST(any_snapshot_size_and_key_stays_inside_the_frame)
{
    static const int keys[] = {'\t', '\t', '\t',    KEY_BTAB, 'o',       '<',        'i', 'c', ' ',
                               'a',  'z',  'h',     'G',      'D',       'O',        'S', 'T', 'C',
                               'u',  'd',  KEY_END, KEY_HOME, KEY_MOUSE, KEY_ESCAPE, 'P', 'P', 't',
                               't',  '/',  '\\',    '\n',     'n',       KEY_DELETE};
    for (uint64_t round = 0; round < 60; round++) {
        scene.seed = round;
        make_awkward_scene();
        for (int step = 0; step < 40; step++) {
            draw(1 + below(below(3) ? WIDTH_MAX : 20), 1 + below(below(3) ? HEIGHT_MAX : 12));
            press(keys[below(COUNT_OF(keys))], &(Command){0});
        }
        end();
    }
}

UNIT_TEST(every_thread_is_on_the_screen)
{
    static const struct {
        int cores, smt, width, height;
    } machines[] = {{1, 1, 40, 10},  {8, 4, 80, 24},   {6, 8, 80, 24},   {64, 1, 80, 24},
                    {22, 4, 80, 24}, {44, 4, 120, 40}, {96, 2, 120, 40}, {64, 8, 250, 70}};
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        begin(MODE_JOB, machines[i].cores, machines[i].smt);
        for (int cpu = 0; cpu < scene.topology.cpu_limit; cpu++)
            scene.snapshot->sample.cpu[cpu].of[METRIC_JOB_PCT] = 777;
        assert_int_equal(occurrences(draw(machines[i].width, machines[i].height), "777"),
                         scene.topology.cpu_limit);
        end();
    }
}

UNIT_TEST(the_map_loses_no_thread_however_crowded)
{
    begin(MODE_JOB, 1024, 8);
    scene.ui.options.view = VIEW_MAP;
    for (int round = 0; round < 20; round++) {
        int cpu = round ? below(8192) : 8191;
        scene.snapshot->sample.cpu[cpu].of[METRIC_JOB_PCT] = 100;
        const char *below_legend =
            strstr(strstr(draw(40 + below(100), 10 + below(30)), "CORE"), "\n");
        assert_int_equal(occurrences(below_legend, "@"), 1);
        scene.snapshot->sample.cpu[cpu].of[METRIC_JOB_PCT] = NAN;
    }
    end();
}

UNIT_TEST(missing_is_not_zero_and_estimates_are_marked)
{
    begin(MODE_JOB, 1, 2);
    metric_set_source(&scene.metrics, METRIC_IPC, ORIGIN_DERIVED, "");
    metric_set_source(&scene.metrics, METRIC_DCACHE_PREFETCHES, ORIGIN_MEASURED, "");
    metric_set_source(&scene.metrics, METRIC_SMT1_PCT, ORIGIN_ESTIMATED, "");
    scene.metrics.source[METRIC_DCACHE_PREFETCHES].substitute = true;
    Values *cpu = scene.snapshot->sample.cpu;
    cpu[0].of[METRIC_JOB_PCT] = 0;
    cpu[0].of[METRIC_DCACHE_PREFETCHES] = 0;
    cpu[1].of[METRIC_DCACHE_PREFETCHES] = 6000;
    const char *text = squeeze(draw(60, 20));
    assert_non_null(strstr(text, " JOB IPC D-PF/s* SMT1~ \n"));
    assert_non_null(strstr(text, "... 0 - 0 - \n"));
    assert_non_null(strstr(text, " 1 - - 12.0k - \n"));
    assert_non_null(strstr(text, "Power not measured"));
    end();
}

UNIT_TEST(output_wraps_by_what_is_shown_and_loses_nothing)
{
    begin(MODE_JOB, 1, 1);
    scene.output = (JobOutput){0};
    for (int i = 0; i < 30; i++)
        job_output_add(&scene.output, "\033[1m\xff#", 6);
    scene.snapshot->output = &scene.output;
    scene.ui.options.view = VIEW_OUTPUT;
    assert_int_equal(occurrences(draw(41, 30), "#"), 30);
    end();
}

UNIT_TEST(the_question_takes_the_keyboard)
{
    begin(MODE_JOB, 8, 4);
    scene.snapshot->asking_method = true;
    scene.snapshot->next.smt = 2;
    assert_non_null(
        strstr(draw(80, 24), "SMT2 for the whole machine (w), or for this job only (j)?"));
    assert_non_null(strstr(draw(40, 10), "w Whole machine  j This job"));
    Command command;
    assert_false(press('r', &command));
    static const int answers[][2] = {
        {'w', SMT_HOTPLUG}, {'j', SMT_AFFINITY}, {'\n', SMT_AFFINITY}, {KEY_ESCAPE, -1}};
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        assert_true(press(answers[i][0], &command));
        assert_int_equal(command.kind, COMMAND_CHOOSE_METHOD);
        assert_int_equal(command.value, answers[i][1]);
    }
    end();
}

UNIT_TEST(the_demo_tours_the_views_unless_someone_is_at_the_keys)
{
    begin(MODE_DEMO, 8, 4);
    ui_attach(&scene.ui, scene.snapshot);
    unsigned seen = 0;
    for (int now = 1; now < 100; now++) {
        views_follow(&scene.ui, now);
        seen |= 1U << scene.ui.options.view;
    }
    assert_int_equal(seen, (2U << VIEW_SWEEP) - 1);
    views_show(&scene.ui, VIEW_HELP);
    views_hold(&scene.ui, 100);
    views_follow(&scene.ui, 150);
    assert_int_equal(scene.ui.options.view, VIEW_HELP);
    views_follow(&scene.ui, 200);
    assert_int_equal(scene.ui.options.view, VIEW_THREADS);
    end();
}

UNIT_TEST(a_sweep_opens_its_view_once)
{
    begin(MODE_JOB, 8, 4);
    ui_attach(&scene.ui, scene.snapshot);
    scene.snapshot->sweep.total = 9;
    run_list_append(&scene.snapshot->runs, &scene.snapshot->run);
    for (int done = 0; done < 4; done++) {
        scene.snapshot->sweep.done = done;
        views_show(&scene.ui, VIEW_THREADS);
        views_follow(&scene.ui, done);
        assert_int_equal(scene.ui.options.view, done == 1 ? VIEW_SWEEP : VIEW_THREADS);
    }
    end();
}

UNIT_TEST(every_function_key_has_a_letter_and_no_key_is_bound_twice)
{
    for (const Binding *binding = bindings; binding->contexts; binding++) {
        for (int i = 0; i < BINDING_KEYS && binding->keys[i].code; i++) {
            int code = binding->keys[i].code;
            if (code >= KEY_F0 && code <= KEY_F(12))
                assert_in_range(binding->keys[0].code, '!', '~');
            for (const Binding *other = bindings; other < binding; other++)
                for (int j = 0; j < BINDING_KEYS; j++)
                    assert_false(other->contexts & binding->contexts &&
                                 other->keys[j].code == code);
        }
    }
}

UNIT_TEST(a_sequence_may_arrive_in_pieces)
{
    static const char bytes[] = "\033[<0;12;4M";
    Input input = {0};
    Key key;
    for (size_t i = 0; bytes[i]; i++) {
        assert_false(input_next(&input, false, &key));
        input.bytes[input.size++] = bytes[i];
    }
    assert_true(input_next(&input, false, &key));
    assert_memory_equal(&key, (&(Key){KEY_MOUSE, 11, 3}), sizeof key);

    input = (Input){"\033", 1};
    assert_false(input_next(&input, false, &key));
    assert_true(input_next(&input, true, &key));
    assert_int_equal(key.code, KEY_ESCAPE);
}

UNIT_TEST(figures_round_into_the_next_unit)
{
    assert_string_equal(figure_count(999.4).text, "999");
    assert_string_equal(figure_count(999.6).text, "1.00k");
    assert_string_equal(figure_count(0.25).text, "0.25");
    assert_string_equal(figure_count(9.9996e9).text, "10.0G");
    assert_string_equal(figure_with(figure_count(NAN), " W").text, "-");
    assert_string_equal(figure_duration(0.99996e-3).text, "1.00 ms");
    assert_string_equal(figure_duration(0.7).text, "0.700 s");
    assert_string_equal(figure_duration(119.7).text, "2m00s");
    assert_string_equal(figure_duration(3599.9).text, "1h00m");
}

UNIT_TEST(a_timeline_ends_with_the_latest_tick_and_fits)
{
    static History history;
    Sample sample = {.interval_s = 0.5};
    sample.total.of[METRIC_FAULTS] = 3;
    for (int ticks = 1; ticks < 3 * HISTORY_LENGTH; ticks++) {
        history_add(&history, &sample);
        int width = 2 + below(700);
        Timeline line = timeline_fit(&history, width);
        float means[HISTORY_LENGTH];
        timeline_means(&line, METRIC_FAULTS, true, means);
        assert_in_range(line.steps, 1, width);
        assert_int_equal(line.steps,
                         divide_up(line.oldest + 1, line.ticks_per_step) * line.steps_per_tick);
        assert_near(means[line.steps - 1], 6, 1e-4);
    }
}

int main(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_snapshot_size_and_key_stays_inside_the_frame),
        cmocka_unit_test(every_thread_is_on_the_screen),
        cmocka_unit_test(the_map_loses_no_thread_however_crowded),
        cmocka_unit_test(missing_is_not_zero_and_estimates_are_marked),
        cmocka_unit_test(output_wraps_by_what_is_shown_and_loses_nothing),
        cmocka_unit_test(the_question_takes_the_keyboard),
        cmocka_unit_test(the_demo_tours_the_views_unless_someone_is_at_the_keys),
        cmocka_unit_test(a_sweep_opens_its_view_once),
        cmocka_unit_test(every_function_key_has_a_letter_and_no_key_is_bound_twice),
        cmocka_unit_test(a_sequence_may_arrive_in_pieces),
        cmocka_unit_test(figures_round_into_the_next_unit),
        cmocka_unit_test(a_timeline_ends_with_the_latest_tick_and_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
