libmonitor_a_SOURCES += \
	src/session/demo.c src/session/demo.h \
	src/session/job_input.c src/session/job_input.h \
	src/session/job_streams.c src/session/job_streams.h \
	src/session/launch.c src/session/launch.h \
	src/session/live_recording.c src/session/live_recording.h \
	src/session/loop.c src/session/loop.h \
	src/session/monitor.c src/session/monitor.h \
	src/session/options.h \
	src/session/plan.h \
	src/session/playback.c src/session/playback.h \
	src/session/progress_lines.c src/session/progress_lines.h \
	src/session/replayer.c src/session/replayer.h \
	src/session/run_actions.c src/session/run_actions.h \
	src/session/run_notice.c src/session/run_notice.h \
	src/session/run_result.c src/session/run_result.h \
	src/session/run_state.c src/session/run_state.h \
	src/session/runner.c src/session/runner.h \
	src/session/server.c src/session/server.h \
	src/session/session.c src/session/session.h \
	src/session/session_commands.c src/session/session_commands.h \
	src/session/session_open.c src/session/session_open.h \
	src/session/suggest.c src/session/suggest.h \
	src/session/sweep.c src/session/sweep.h \
	src/session/sweep_plan.c src/session/sweep_plan.h \
	src/session/task_watch.c src/session/task_watch.h \
	src/session/tune_plan.c src/session/tune_plan.h \
	src/session/tune_progress.c src/session/tune_progress.h \
	src/session/tune_space.c src/session/tune_space.h \
	src/session/watcher.c src/session/watcher.h \
	src/session/workload.c src/session/workload.h
