noinst_LIBRARIES += libbase.a
libbase_a_SOURCES = \
	src/base/choice.c src/base/choice.h \
	src/base/clock.h \
	src/base/cpuset.c src/base/cpuset.h \
	src/base/error.c src/base/error.h \
	src/base/file.c src/base/file.h \
	src/base/install.c src/base/install.h \
	src/base/memory.c src/base/memory.h \
	src/base/number.c src/base/number.h \
	src/base/order.h \
	src/base/packed_numbers.c src/base/packed_numbers.h \
	src/base/secrets.c src/base/secrets.h \
	src/base/option_table.c src/base/option_table.h \
	src/base/shell.c src/base/shell.h \
	src/base/old_glibc.c \
	src/base/staged_file.c src/base/staged_file.h \
	src/base/text.c src/base/text.h
