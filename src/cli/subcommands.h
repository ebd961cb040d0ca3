/* Each takes the arguments from its own name on, answers --help, and returns the exit status. */
#pragma once

int topology_main(int argc, char **argv);
