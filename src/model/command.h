/* What a key asks of the session. The answer, or the refusal, is the snapshot's notice. */
#pragma once

typedef enum {
    COMMAND_QUIT,          /* value: its signal, negated if the terminal sent it; or 0 */
    COMMAND_RUN,           /* now, or after the run in progress */
    COMMAND_STOP,          /* the job, and the rest of a sweep */
    COMMAND_SWEEP,         /* a sweep that suits this machine */
    COMMAND_TUNE,          /* a search for the best setting */
    COMMAND_SET_SMT,       /* value: the level */
    COMMAND_CHOOSE_METHOD, /* value: an SmtMethod, or -1 to cancel; answers asking_method */
    COMMAND_ADD_THREADS,   /* value: how many more, or fewer */
    COMMAND_NEXT_PIN,
    COMMAND_NEXT_JOB,
    COMMAND_TOGGLE_RECORDING,
    COMMAND_SAVE_REPORT,
    COMMAND_REPLAY_PAUSE,
    COMMAND_REPLAY_SEEK,     /* value: seconds, either way */
    COMMAND_REPLAY_SEEK_RUN, /* value: runs, either way */
    COMMAND_REPLAY_SPEED,    /* value: doublings, either way */
} CommandKind;

typedef struct {
    CommandKind kind;
    int value;
} Command;
