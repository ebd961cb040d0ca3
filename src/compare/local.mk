# All of cmp_mp but its command line, so that tests can link it.
noinst_LIBRARIES += libcompare.a libkernels.a
libcompare_a_SOURCES = src/compare/pipeline.c src/compare/pipeline.h
include src/compare/runtime/local.mk
include src/compare/model/local.mk
include src/compare/read/local.mk
include src/compare/chance/local.mk
include src/compare/search/local.mk
include src/compare/sort/local.mk
include src/compare/refine/local.mk
include src/compare/write/local.mk

# The same sources, compiled for each instruction set.
libkernels_a_SOURCES = src/compare/runtime/anchors.c src/compare/runtime/kernel_names.h \
	src/compare/runtime/kernels.c src/compare/runtime/kernels.h
libkernels_a_CFLAGS = $(AM_CFLAGS) -ftree-vectorize
COMPARE_ARCHIVES = libcompare.a libkernels.a
if HOST_X86
noinst_LIBRARIES += libkernels_avx2.a libkernels_avx512.a
libkernels_avx2_a_SOURCES = $(libkernels_a_SOURCES)
libkernels_avx2_a_CFLAGS = $(libkernels_a_CFLAGS) -mavx2 -mbmi -mbmi2 -DKERNELS_AVX2
libkernels_avx512_a_SOURCES = $(libkernels_a_SOURCES)
libkernels_avx512_a_CFLAGS = $(libkernels_a_CFLAGS) -mavx512bw -mavx512vl -mavx512vbmi2 -mbmi -mbmi2 \
	-DKERNELS_AVX512
COMPARE_ARCHIVES += libkernels_avx2.a libkernels_avx512.a
endif
COMPARE_LIBS = $(COMPARE_ARCHIVES) libbase.a $(ISAL_LIBS)

bin_PROGRAMS += cmp_mp
cmp_mp_SOURCES = \
	src/compare/main.c \
	src/compare/options.c src/compare/options.h \
	src/compare/plot.c src/compare/plot.h \
	src/compare/progress.c src/compare/progress.h \
	src/compare/summary.c src/compare/summary.h
cmp_mp_LDADD = libmarker.a $(COMPARE_LIBS)
