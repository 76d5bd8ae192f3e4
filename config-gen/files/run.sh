#!/bin/sh
# Records on the board, into the folder that holds this file:   sh run.sh [GATORD'S OPTIONS]
# Started so, it also works from a card that is mounted noexec.
cd "$(dirname "$0")" || exit 1

sessions=%SESSIONS%
allow_command=%ALLOW_COMMAND%
program=%PROGRAM%
endless_passes=%ENDLESS_PASSES%

gatord=%GATORD_32_BIT%
if [ "$(uname -m)" = aarch64 ]; then gatord=./gatord; fi

# Copies a file of the card to $copies, where it can run.
copy() {
  mkdir -p "$copies/$(dirname "$1")" && cp "$1" "$copies/$1" && chmod 755 "$copies/$1"
}

if ! $gatord --version >/dev/null 2>&1; then
  for place in "${TMPDIR:-/tmp}" /tmp /dev/shm /run /var/tmp "$HOME" ""; do
    if [ -z "$place" ]; then
      echo "run.sh: $gatord runs neither here nor from a temporary folder. If it is not made for $(uname -m)," \
        "give config-gen another --arch; otherwise set TMPDIR to a folder where programs may run." >&2
      exit 1
    fi
    copies=$place/apdkit.$$
    mkdir -m 755 "$copies" 2>/dev/null || continue
    copy $gatord && "$copies/$gatord" --version >/dev/null 2>&1 && break
    rm -rf "$copies"
  done
  trap 'rm -rf "$copies"' EXIT
  gatord=$copies/$gatord
  # The program to profile cannot run from the card either, whether session.xml names it or --app does.
  if [ -f "$program" ] && copy "$program"; then export CARD_COPY="$copies/"; fi
  previous=
  for word in "$@"; do
    shift
    case $previous:$word in
      *..*) ;;
      --app:./* | -A:./*) copy "$word" && word=$copies/$word ;;
    esac
    set -- "$@" "$word"
    previous=$word
  done
fi

# Where nothing else would end a pass, Ctrl-C goes on to the next.
for word in "$@"; do
  case $word in --app | -A | -t* | --max-duration*) endless_passes= ;; esac
done
if [ -n "$endless_passes" ]; then echo "run.sh: Ctrl-C ends each pass, and starts the next" >&2; fi

# gatord runs in the background, so that a signal sent to this script alone reaches it at once. The shell then has it
# ignore SIGINT and SIGQUIT, which the profiled program must not inherit.
exec 3<&0
trap 'woken=yes; [ -n "$endless_passes" ] || stopped=yes' INT
trap 'woken=yes; stopped=yes; kill -TERM "$pid"' TERM HUP QUIT
stopped=
for session in $sessions; do
  "$gatord" --local-capture --reset-signals $allow_command -s "$session" "$@" <&3 3<&- &
  pid=$!
  while
    woken=
    wait "$pid"
    status=$?
    [ -n "$woken" ] && [ "$status" -gt 128 ]
  do :; done
  if [ "$status" != 0 ] || [ -n "$stopped" ]; then exit "$status"; fi
done
