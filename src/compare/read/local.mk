libcompare_a_SOURCES += \
	src/compare/read/fasta.c src/compare/read/fasta.h \
	src/compare/read/fasta_block.c src/compare/read/fasta_block.h \
	src/compare/read/source.c src/compare/read/source.h
