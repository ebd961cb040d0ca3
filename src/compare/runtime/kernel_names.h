/* kernels.c and anchors.c are compiled once for each instruction set, under different names. */
#pragma once

#include "compare/runtime/kernels.h"

#if defined KERNELS_AVX512
#define FOR_THIS_SET(name) name##_avx512
#elif defined KERNELS_AVX2
#define FOR_THIS_SET(name) name##_avx2
#else
#define FOR_THIS_SET(name) name##_baseline
#endif

FindAnchors FOR_THIS_SET(find_anchors);
