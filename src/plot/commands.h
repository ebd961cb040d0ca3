/* Each takes the arguments after the command's name, with the program's name first, and returns the
 * exit status. */
#pragma once

int dots_main(int argc, char **argv);
int charts_main(int argc, char **argv);
