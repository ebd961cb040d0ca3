# NAME.test files are shell scripts that drive the real programs; the rest are cmocka programs.
# In a cross build, LOG_COMPILER names the emulator for both kinds.
TEST_EXTENSIONS = .test
TEST_LOG_COMPILER = bash
TEST_ENVIRONMENT = SRCDIR='$(abs_srcdir)' BUILDDIR='$(abs_builddir)' EMULATOR='$(LOG_COMPILER)' \
	CC='$(CC)'
AM_TESTS_ENVIRONMENT = export $(TEST_ENVIRONMENT);
EXTRA_DIST += tests/lib.sh tests/bench.sh tests/unit.h $(filter %.test,$(TESTS)) $(BENCHMARKS)

TESTS += tests/skips.test
# Needs root and Slurm's daemons, so it runs only by name: make check TESTS=tests/slurm/slurm.test
EXTRA_DIST += tests/slurm/slurm.test tests/slurm/cluster.sh

include tests/compare/local.mk
include tests/machine/local.mk
include tests/marker/local.mk
include tests/monitor/local.mk
include tests/plot/local.mk
include tests/report/local.mk
include tests/screen/local.mk
include tests/stand_in/local.mk
include tests/tune/local.mk

# "make check-only ONLY='compare marker'" runs the tests in those folders.
.PHONY: check-only
check-only:
	$(MAKE) $(AM_MAKEFLAGS) check TESTS='$(filter $(ONLY:%=tests/%/%),$(TESTS))'

# "make bench ONLY=compare" runs one part.
.PHONY: bench
bench: all $(EXTRA_PROGRAMS)
	@for script in $(BENCHMARKS); do \
	    case $$script in *$(ONLY)*) echo; $(TEST_ENVIRONMENT) bash $(srcdir)/$$script || exit;; esac; \
	done

TESTS += tests/guide.test

EXTRA_DIST += tests/installed.sh
installcheck-local:
	$(srcdir)/tests/installed.sh '$(DESTDIR)$(bindir)'
