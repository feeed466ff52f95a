# One non-recursive build: each folder of src lists its sources, tests and data in its local.mk.
SUBDIRS = po .

AM_CPPFLAGS = -include config.h -I$(srcdir)/src -I$(srcdir)/tests $(DEPS_CFLAGS) \
	-DPKGDATADIR='"$(pkgdatadir)"' -DLOCALEDIR='"$(localedir)"'
# Fused multiply-add would make results depend on the processor.
AM_CFLAGS = -std=gnu11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-ffp-contract=off $(WERROR)
ARFLAGS = cr

bin_PROGRAMS = src/misheard
src_misheard_SOURCES =
src_misheard_LDADD = libmisheard.a $(DEPS_LIBS) $(LIBINTL)

noinst_LIBRARIES = libmisheard.a
libmisheard_a_SOURCES =

# A test program tests/FOLDER/NAME_test is built from tests/FOLDER/NAME_test.c.
check_LIBRARIES = libtestsupport.a
libtestsupport_a_SOURCES = \
	tests/support/dataset.c tests/support/dataset.h \
	tests/support/support.c tests/support/support.h
LDADD = libtestsupport.a $(src_misheard_LDADD)
check_PROGRAMS =
dist_check_SCRIPTS =
TESTS = $(check_PROGRAMS) $(dist_check_SCRIPTS)
# The sanitizers cannot see into GLib's own allocator.
AM_TESTS_ENVIRONMENT = export G_SLICE=always-malloc MISHEARD='$(abs_builddir)/src/misheard' \
	MISHEARD_SOURCE='$(abs_srcdir)';

EXTRA_DIST = docs data quickstart .clang-format .clang-tidy \
	build-aux/check build-aux/completion.bash build-aux/install-packages tests/support/support.sh
CLEANFILES =
# Each local.mk that trains a shipped model adds its target here.
MODEL_TARGETS =

include src/base/local.mk
include src/stats/local.mk
include src/read/local.mk
include src/text/local.mk
include src/align/local.mk
include src/corpus/local.mk
include src/lang/local.mk
include src/lm/local.mk
include src/score/local.mk
include src/store/local.mk
include src/diagnose/local.mk
include src/tables/local.mk
include src/export/local.mk
include src/tui/local.mk
include src/cli/local.mk
include tests/bench/local.mk
include tests/fuzz/local.mk
include tests/project/local.mk

dist_check_SCRIPTS += \
	tests/cli/completion_test.sh \
	tests/cli/manual_test.sh \
	tests/project/structure_test.sh \
	tests/store/version1_test.sh
EXTRA_DIST += tests/store/version1

dist_man_MANS = man/misheard.1 man/misheard.5
dist_doc_DATA = README.md NEWS COPYING
completiondir = $(datadir)/bash-completion/completions

CORPORA = $${MISHEARD_CORPORA:?set it to the folder that holds data/treebanks}
models: $(MODEL_TARGETS)
.PHONY: models $(MODEL_TARGETS)

# The program looks for its files in ../share, so the build tree gets one too.
all-local:
	@$(MKDIR_P) share
	@test -e share/misheard || $(LN_S) '$(abs_srcdir)/data' share/misheard
	@for catalog in '$(abs_srcdir)'/po/*.gmo; do \
	  test -f "$$catalog" || continue; \
	  folder=share/locale/$$(basename "$$catalog" .gmo)/LC_MESSAGES; \
	  $(MKDIR_P) "$$folder" && ln -sf "$$catalog" "$$folder/$(PACKAGE).mo"; \
	done

clean-local:
	rm -rf share

# All of data is installed, so that a new language pack needs no change here.
install-data-local:
	cd '$(srcdir)/data' && find . -type f | while read -r file; do \
	  $(MKDIR_P) "$(DESTDIR)$(pkgdatadir)/$$(dirname "$$file")" && \
	  $(INSTALL_DATA) "$$file" "$(DESTDIR)$(pkgdatadir)/$$file" || exit 1; \
	done
	$(MKDIR_P) '$(DESTDIR)$(docdir)/docs' '$(DESTDIR)$(completiondir)'
	$(INSTALL_DATA) '$(srcdir)'/docs/* '$(DESTDIR)$(docdir)/docs'
	$(INSTALL_DATA) '$(srcdir)/build-aux/completion.bash' '$(DESTDIR)$(completiondir)/misheard'

uninstall-local:
	rm -rf '$(DESTDIR)$(pkgdatadir)' '$(DESTDIR)$(docdir)/docs'
	rm -f '$(DESTDIR)$(completiondir)/misheard'

uninstall-hook:
	-rmdir '$(DESTDIR)$(docdir)'
