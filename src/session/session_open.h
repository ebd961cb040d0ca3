/* Sets a session up from the options, and takes it down. */
#pragma once

#include "session/session.h"

/* Checks all that was asked before it touches a file. Close the session whatever the result. */
bool session_open(Session *session, const Options *options, Mode mode, bool headless, Error *error);
/* Puts the machine back. The runs stay until session_close. */
bool session_end(Session *session, Error *error);
bool session_close(Session *session, Error *error);
