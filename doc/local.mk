dist_doc_DATA = \
	doc/acting.md doc/guide.md doc/servers.md doc/architecture.md \
	doc/benchmarks.md \
	doc/cmp_mp.md \
	doc/control.md \
	doc/experiments.md \
	doc/formats.md \
	doc/jobs.md \
	doc/markers.md \
	doc/metrics.md \
	doc/platforms.md \
	doc/plots.md \
	doc/report.md \
	doc/verdict.md \
	doc/screen-power9-synthetic.png \
	doc/screen.md \
	doc/screen.png \
	doc/time.md \
	doc/tune.md \
	doc/usage.md
dist_man_MANS += doc/cmp_mp.1 doc/libsmtmon.3 doc/smtmon.1
