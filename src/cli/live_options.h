/* The command line of smtmon, smtmon demo and smtmon watch. */
#pragma once

#include "model/snapshot.h"
#include "session/options.h"

/* Answers --help and --version, and exits. End with live_options_free, whatever the result. */
bool live_options_parse(Options *options, Mode mode, int argc, char **argv, Error *error);
void live_options_free(Options *options);
