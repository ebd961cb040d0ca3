libmonitor_a_SOURCES += \
	src/report/account_report.c src/report/account_report.h \
	src/report/apply.c src/report/apply.h \
	src/report/cautions.c src/report/cautions.h \
	src/report/comparison.c src/report/comparison.h \
	src/report/json.c src/report/json.h \
	src/report/json_report.c src/report/json_report.h \
	src/report/notes.c src/report/notes.h \
	src/report/objections.c src/report/objections.h \
	src/report/opening.c src/report/opening.h \
	src/report/page.c src/report/page.h \
	src/report/page_html.c src/report/page_plain.c src/report/page_style.h \
	src/report/phrases.c src/report/phrases.h \
	src/report/recipe.c src/report/recipe.h \
	src/report/report.c src/report/report.h \
	src/report/sentence.c src/report/sentence.h \
	src/report/tables.c src/report/tables.h \
	src/report/tuned_sentence.c src/report/tuned_sentence.h
