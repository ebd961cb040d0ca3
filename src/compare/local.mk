# All of cmp_mp but its command line, so that tests can link it.
noinst_LIBRARIES += libcompare.a libkernels.a
libcompare_a_SOURCES = \
	src/compare/alphabet.c src/compare/alphabet.h \
	src/compare/arithmetic.h \
	src/compare/buffer.h \
	src/compare/chain.c src/compare/chain.h \
	src/compare/crowd.c src/compare/crowd.h \
	src/compare/edits.c src/compare/edits.h \
	src/compare/engine_byte.c \
	src/compare/engine_index.c \
	src/compare/engine_vector.c \
	src/compare/extend.c src/compare/extend.h \
	src/compare/fasta.c src/compare/fasta.h \
	src/compare/fasta_block.c src/compare/fasta_block.h \
	src/compare/format.c src/compare/format.h \
	src/compare/grid.c src/compare/grid.h \
	src/compare/inexact.c src/compare/inexact.h \
	src/compare/match.c src/compare/match.h \
	src/compare/nested.c src/compare/nested.h \
	src/compare/output.c src/compare/output.h \
	src/compare/packed.c src/compare/packed.h \
	src/compare/pages.c src/compare/pages.h \
	src/compare/pair.c src/compare/pair.h \
	src/compare/pool.c src/compare/pool.h \
	src/compare/query.c src/compare/query.h \
	src/compare/search.c src/compare/search.h \
	src/compare/seed_plan.c src/compare/seed_plan.h \
	src/compare/seed_table.c src/compare/seed_table.h \
	src/compare/sequence.c src/compare/sequence.h \
	src/compare/source.c src/compare/source.h \
	src/compare/store.c src/compare/store.h \
	src/compare/turn.c src/compare/turn.h \
	src/compare/view.c src/compare/view.h

# One source, compiled for each instruction set.
libkernels_a_SOURCES = src/compare/kernels.c src/compare/kernels.h
libkernels_a_CFLAGS = $(AM_CFLAGS) -ftree-vectorize
COMPARE_ARCHIVES = libcompare.a libkernels.a
if HOST_X86
noinst_LIBRARIES += libkernels_avx2.a
libkernels_avx2_a_SOURCES = $(libkernels_a_SOURCES)
libkernels_avx2_a_CFLAGS = $(libkernels_a_CFLAGS) -mavx2 -DKERNELS=kernels_avx2
COMPARE_ARCHIVES += libkernels_avx2.a
endif
COMPARE_LIBS = $(COMPARE_ARCHIVES) libbase.a $(ZLIB_LIBS)

bin_PROGRAMS += cmp_mp
cmp_mp_SOURCES = \
	src/compare/main.c \
	src/compare/options.c src/compare/options.h \
	src/compare/plot.c src/compare/plot.h \
	src/compare/progress.c src/compare/progress.h
cmp_mp_LDADD = libmarker.a $(COMPARE_LIBS)
