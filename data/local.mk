dist_pkgdata_DATA += data/hpylori_G27.fa.gz data/hpylori_SJM180.fa.gz
EXTRA_DIST += data/README.md
