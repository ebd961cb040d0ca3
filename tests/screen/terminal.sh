# shellcheck shell=bash
# Runs programs in a tmux of the test's own, presses keys, and reads the screen.
# shellcheck source=tests/lib.sh
. "$SRCDIR/tests/lib.sh"
need tmux
unset NO_COLOR LINES COLUMNS TMUX

terminal() { timeout 60 tmux -u -S "$SCRATCH/tmux.socket" -f "$SCRATCH/tmux.conf" "$@"; }
printf 'set -g %s\n' 'status off' 'remain-on-exit on' 'exit-empty off' 'default-shell /bin/sh' >tmux.conf
at_exit 'terminal kill-server 2>/dev/null'
session=0

# start COLUMNSxROWS [NAME=VALUE...] COMMAND...: in a new terminal; $pid is the command's.
start() {
    local size=$1
    shift
    ((session == 0)) || terminal kill-session -t "s$session"
    session=$((session + 1))
    # shellcheck disable=SC2034 # for the tests
    pid=$(terminal new-session -d -s "s$session" -x "${size%x*}" -y "${size#*x}" -P -F '#{pane_pid}' \
        env TERM=xterm-256color "$@")
}

press() { terminal send-keys -t "s$session" "$@"; }
type_in() { press -l -- "$1"; }
enter() { type_in "$1" && press Enter; }
# click COLUMN ROW, from 1
click() { type_in "$(printf '\033[<0;%d;%dM\033[<0;%d;%dm' "$1" "$2" "$1" "$2")"; }
resize() { terminal resize-window -t "s$session" -x "${1%x*}" -y "${1#*x}"; }
pane() { terminal display-message -p -t "s$session" "$1"; }
pane_is() { [ "$(pane "$1")" = "$2" ]; }
capture() { terminal capture-pane -p -t "s$session" >screen; }
capture_with_colours() { terminal capture-pane -e -p -t "s$session" >screen; }

shows() { capture && grep -Eq -- "$1" screen; }
lacks() { ! shows "$1"; }
same_as() { capture && cmp -s screen "$1"; }
# await CONDITION...: as eventually, but a failure shows the screen.
await() { (eventually "$@") || fail "on this screen:"$'\n'"$(capture && cat screen)"; }
see() { await shows "$1"; }
# tmux can miss a child's exit until another child exits. It can miss that one too, hence the -b.
exited_with() { terminal run-shell -b true && pane_is '#{pane_dead}:#{pane_dead_status}' "1:$1"; }
await_exit() { await exited_with "$1"; }

# expect_screen NAME: as in saved/NAME.txt. With SAVE_SCREENS=1, writes that file instead.
expect_screen() {
    local saved=$SRCDIR/tests/screen/saved/$1.txt
    if [ -n "${SAVE_SCREENS:-}" ]; then
        sleep 1 && capture && cp screen "$saved"
    fi
    (eventually same_as "$saved") || fail "the screen is not $1:"$'\n'"$(diff "$saved" screen)"
}

# shellcheck disable=SC2086 # the emulator may have options
synthesize() { ${EMULATOR:-} "$BUILDDIR/tests/screen/synthesize" "$@"; }
# The shipped recording, held in the middle of an SMT4 run.
# shellcheck disable=SC2034
talos=(smtmon replay --paused --run 7 --at 0.45)
