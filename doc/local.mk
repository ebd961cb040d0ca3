dist_doc_DATA = doc/benchmarks.md
dist_doc_DATA += doc/control.md
dist_doc_DATA += doc/report.md
dist_doc_DATA += doc/formats.md doc/metrics.md doc/platforms.md doc/usage.md
dist_man_MANS += doc/smtmon.1
dist_doc_DATA += doc/experiments.md doc/markers.md doc/plots.md
dist_man_MANS += doc/libsmtmon.3
