noinst_LIBRARIES += libdots.a
libdots_a_SOURCES = \
	src/dots/contig_files.c src/dots/contig_files.h \
	src/dots/contigs.c src/dots/contigs.h \
	src/dots/dot_grid.c src/dots/dot_grid.h \
	src/dots/dot_match.h \
	src/dots/dot_mode.c src/dots/dot_mode.h \
	src/dots/dot_trace.c src/dots/dot_trace.h \
	src/dots/draft_layout.c src/dots/draft_layout.h \
	src/dots/match_reader.c src/dots/match_reader.h \
	src/dots/result_csv.c \
	src/dots/result_format.c src/dots/result_format.h \
	src/dots/result_mummer.c \
	src/dots/result_paf.c \
	src/dots/result_tsv.c \
	src/dots/text_lines.c src/dots/text_lines.h
