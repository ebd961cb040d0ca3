/* What the keys do to a session. */
#pragma once

#include "session/session.h"

void session_obey(Session *session, Command command);
