/* Each takes the arguments from its own name on, answers --help, and returns the exit status. */
#pragma once
