libcompare_a_SOURCES += \
	src/compare/write/buffer.h \
	src/compare/write/chain_output.c src/compare/write/chain_output.h \
	src/compare/write/format.c src/compare/write/format.h \
	src/compare/write/output.c src/compare/write/output.h
