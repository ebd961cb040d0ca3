dist_pkgdata_DATA += data/hpylori_G27.fa.gz data/hpylori_SJM180.fa.gz
dist_pkgdata_DATA += data/power9-synthetic.csv data/power9-synthetic.runs.csv
EXTRA_DIST += data/README.md

# The byte engine would take hours on whole genomes, so its job compares their first 30 kb.
nodist_pkgdata_DATA = data/hpylori_G27_30kb.fa data/hpylori_SJM180_30kb.fa
CLEANFILES += $(nodist_pkgdata_DATA)
data/%_30kb.fa: $(srcdir)/data/%.fa.gz
	$(AM_V_GEN)$(MKDIR_P) data && gzip -dc $< | awk 'bases < 30000 { print; if (NR > 1) bases += length }' >$@

EXTRA_DIST += data/smtmon.bash
completiondir = $(datadir)/bash-completion/completions
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(completiondir)'
	$(INSTALL_DATA) $(srcdir)/data/smtmon.bash '$(DESTDIR)$(completiondir)/smtmon'
	ln -sf smtmon '$(DESTDIR)$(completiondir)/cmp_mp'
uninstall-local:
	rm -f '$(DESTDIR)$(completiondir)/smtmon' '$(DESTDIR)$(completiondir)/cmp_mp'

exampledir = $(docdir)/examples
dist_example_DATA = data/smtmon-demo@.service
