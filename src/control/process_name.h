#pragma once

/* Gives a forked helper a name and a command line of its own, so that what is aimed at smtmon by
 * pidof, pkill or killall misses it. Overwrites argv. */
void process_rename(const char *name);
