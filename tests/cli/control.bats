# Steering and watching a forking server while it runs. examples/programs/server.c has its figures.
#
# NEWER_VALGRIND may name the bin folder of another Valgrind, which then has its own tests.
# shellcheck disable=SC2030,SC2031,SC2154 # run sets output, in each test.

load helpers

setup_file() {
	export SERVER=$BATS_FILE_TMPDIR/server
	cc -g -O0 "$SOURCE_DIR/examples/programs/server.c" -o "$SERVER"
}

setup() {
	needs valgrind vgdb
	cd "$BATS_TEST_TMPDIR" || return
	exec </dev/null
	mkdir tmp
	export TMPDIR=$PWD/tmp
	groups=()
}

teardown() {
	local group
	for group in "${groups[@]}"; do
		kill -KILL -- "-$group" 2>/dev/null || true
		wait "$group" 2>/dev/null || true
	done
}

use_newer_valgrind() {
	[[ -d ${NEWER_VALGRIND-} ]] || skip 'NEWER_VALGRIND is not set'
	PATH=$NEWER_VALGRIND:$PATH
}

# aside COMMAND...: start it in a process group of its own, which the test ends.
aside() {
	set -m
	"$@" 3>&- &
	set +m
	groups+=($!)
}

# serve ARGUMENT...: record the server in "the run", and wait for all three of its processes.
serve() {
	mkfifo requests.1 requests.2
	: >replies
	aside proftool record -o 'the run' "$@" -- "$SERVER" 2>recorded
	recorder=$!
	eventually test -s pid.0 -a -s pid.1 -a -s pid.2
	master=$(<pid.0) first=$(<pid.1) second=$(<pid.2)
}

has_replies() {
	(($(wc -l <replies) >= $1))
}

# request WORKER LETTERS: and wait until they are served.
request() {
	local before
	before=$(wc -l <replies)
	printf %s "$2" >"requests.$1"
	eventually has_replies $((before + ${#2}))
}

stop() {
	printf q >requests.1
	printf q >requests.2
	wait "$recorder"
}

# served PID COUNT: by Callgrind's count of calls.
served() {
	same "$(query '[.rows[] | select(.function == "remember") | .calls] | add // 0' \
		summary --inclusive --pid "$1" 'the run')" "$2"
}

# holds PID BYTES: in Massif's last snapshot.
holds() {
	same "$(cost self bytes remember --pid "$1" --snapshot last 'the run')" "$2"
}

steers_callgrind() {
	serve --tool callgrind --instr-atstart=no
	run -0 proftool control 'the run' status
	same "$(grep -c ': not counting$' <<<"$output")" 3
	contains "$output" "pid $master, parent $recorder:"
	request 1 rr
	run -0 proftool control 'the run' on --pid "$first"
	same "$output" "pid $first, parent $master: counting"
	request 1 rrrr
	request 2 rrrr
	run -0 proftool control 'the run' zero
	contains "$output" "pid $second, parent $master: not counting; zeroed"
	proftool control 'the run' on
	request 1 rrr
	request 2 rrrrr
	run -0 proftool control 'the run' dump
	contains "$output" "pid $first, parent $master: counting; wrote the run/callgrind.out.$first."
	served "$first" 3
	served "$second" 5
	request 1 r
	proftool control 'the run' off
	request 1 rrrrrrx
	run -0 proftool control 'the run' status
	contains "$output" "parent $first: has ended"
	stop
	served "$first" 4
	served "$second" 5
	same "$(query '[.snapshots[].command | select(test("true"))]' info 'the run')" '[]'
	says 1 'they have all ended' control 'the run' dump
	same "$(ls tmp)" ''
}

@test "control steers each fork under Callgrind, and records no executed program" {
	steers_callgrind
}

@test "the same with a newer Valgrind" {
	use_newer_valgrind
	steers_callgrind
}

follows_massif() {
	serve --every 200ms
	aside proftool graph --watch 'the run' -o graph.json 2>watched
	is_drawn() {
		same "$(jq '.bands[] | select(.name == "remember") | .last' graph.json)" "$1"
	}
	request 1 rrrrrrrrrr
	eventually is_drawn 10000
	request 1 rrrrrrrrrrrrrrrrrrrr
	request 2 rr
	eventually is_drawn 30000
	run -0 proftool control 'the run' dump
	contains "$output" "pid $second, parent $master: counting; wrote the run/massif.out.$second.saved"
	holds "$second" 2000
	says 2 'Massif always counts' control 'the run' off

	kill -KILL "$first"
	printf q >requests.2
	wait "$recorder"
	holds "$first" 30000
	says 0 '1 process is still running, or was killed' summary --strict 'the run'
	lacks "$(proftool summary --snapshot last 'the run' 2>&1)" 'to exit'
	says 3 "remember in pid $first grows" summary --fail-leak 10KiB 'the run'
	same "$(cd 'the run' && echo ./*.saved)" "./massif.out.$first.saved"
	same "$(ls tmp)" ''
}

@test "--every lets graph --watch follow Massif, and SIGKILL loses nothing that was saved" {
	follows_massif
}

@test "so it does with a newer Valgrind" {
	use_newer_valgrind
	follows_massif
}

@test "--every dumps Callgrind, and SIGKILL of everything leaves a whole profile" {
	serve --tool callgrind --every 300ms
	aside proftool graph --watch --pid "$first" 'the run' --format text >shown 2>&1
	request 1 rrr
	eventually served "$first" 3
	request 1 rr
	request 2 r
	eventually served "$first" 5
	eventually served "$second" 1
	eventually grep -q 'Ir per dump' shown
	kill -KILL -- "-$recorder"
	eventually says 1 'they have all ended' control 'the run' status
	served "$first" 5
	says 0 '3 processes are still running, or were killed' summary --strict 'the run'
	says 1 'part of a run cannot pass' summary --fail-above 1T 'the run'
}

@test "a stopped process is named and holds up no other, and another run is not touched" {
	mkdir other
	cd other
	serve
	local stranger=$first
	cd "$BATS_TEST_TMPDIR"
	serve
	says 1 'control the run dump' summary 'the run'
	request 2 rrr
	kill -STOP "$first"
	# As if the other run had been given the pid of a process that has ended.
	: >"the run/valgrind.log.$stranger"
	run -1 proftool control 'the run' dump
	contains "$output" "pid $first, parent $master: did not answer in time"
	contains "$output" "pid $stranger: has ended"
	holds "$second" 3000
	lacks "$(ls 'other/the run' 'the run')" "$stranger.saved"
	kill -CONT "$first"
	request 1 r
	proftool control 'the run' dump --pid "$first"
	holds "$first" 1000
}

@test "--every goes on for the forks of a first process that has exited" {
	serve --every 200ms
	kill -KILL "$master"
	wait "$recorder" || true
	contains "$(cat recorded)" 'its forks are still running'
	request 1 rrrr
	eventually holds "$first" 4000
	printf q >requests.1
	printf q >requests.2
	eventually test ! -e "the run/massif.out.$first.saved"
}

@test "a dump that is being written is passed over, and a final file replaces the saved one" {
	cp -r "$FIXTURES/stored/1.1/record-killed" heap
	local saved=(heap/*.saved)
	local final=${saved[0]%.saved} before
	before=$(query '.snapshots | length' info heap)
	head -c 700 "${saved[0]}" >"$final"
	same "$(query '.snapshots | length' info --strict heap)" "$before"
	cp "${saved[0]}" "$final"
	same "$(query '.snapshots | length' info --strict heap)" "$before"
	same "$(proftool info heap 2>&1 >/dev/null | grep -c killed)" 0

	mkdir calls
	cp heap/.vgdb-prefix calls
	printf 'pid: 7\npart: 1\nevents: Ir\nfn=a\n1 10\n\ntotals: 10\n' >calls/callgrind.out.7.1
	printf 'pid: 7\npart: 2\nevents: Ir\nfn=a\n1 200\n' >calls/callgrind.out.7.2
	: >calls/callgrind.out.7
	same "$(query .totals.Ir summary --strict calls)" 10
	printf '\ntotals: 200\n' >>calls/callgrind.out.7.2
	same "$(query .totals.Ir summary --strict calls)" 210
}

@test "saved snapshots are part of a run, wherever they are and however they are named" {
	mkdir copy
	cp "$FIXTURES"/stored/1.1/record-killed/* copy
	says 1 'part of a run cannot pass a limit' summary --fail-above 1G copy
	says 1 'part of a run cannot pass a limit' summary --fail-above 1G copy/massif.out.*
	cp copy/massif.out.14119{.saved,}
	same "$(query '.snapshots | length' info copy/massif.out.14119{.saved,})" \
		"$(grep -c ^snapshot= copy/massif.out.14119)"
	proftool summary --fail-above 1G copy/massif.out.*
}

@test "what cannot be steered is refused" {
	says 1 'not a run that can be steered' control "$FIXTURES/stored/1.0/record" status
	says 1 'No such file' control absent status
	says 2 'status|on|off|zero|dump' control . pause
	says 2 'has no process 5' control "$FIXTURES/stored/1.1/record-killed" status --pid 5
	says 2 'such as 10s' record --every soon -- true
	says 2 'massif, callgrind or coverage' record --every 1s --tool dhat -- true
	lacks "$(proftool record --dry-run --trace-children -- true)" --trace-children-skip
}
