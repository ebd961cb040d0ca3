/* Each takes the arguments from its own name on, answers --help, and returns the exit status. */
#pragma once

int replay_main(int argc, char **argv);
int live_main(int argc, char **argv);
int demo_main(int argc, char **argv);
int watch_main(int argc, char **argv);
int doctor_main(int argc, char **argv);
int report_main(int argc, char **argv);
int compare_main(int argc, char **argv);
int restore_main(int argc, char **argv);
int topology_main(int argc, char **argv);
int dotplot_main(int argc, char **argv);
