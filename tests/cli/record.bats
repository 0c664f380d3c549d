#!/usr/bin/env bats
# shellcheck disable=SC2154 # run sets stderr.

load helpers

setup_file() {
	export SUBJECT=$BATS_FILE_TMPDIR/subject
	cc -g -O0 "$PROGRAMS/subject.c" -o "$SUBJECT"
}

teardown() {
	[[ -z ${recorder-} ]] || kill "$recorder" 2>/dev/null || true
}

# await TEXT [COUNT]: wait until the program has printed TEXT so many times.
await() {
	local tries
	for ((tries = 0; tries < 600; tries++)); do
		(($(grep -c "$1" out) >= ${2:-1})) && return
		sleep 0.1
	done
	return 1
}

# start ARGUMENT...: record in a process group of its own, as a shell would at a terminal.
start() {
	: >out
	set -m
	env --default-signal=INT proftool record -o run "$@" <"${input:-/dev/null}" >out 2>err 3>&- &
	recorder=$!
	set +m
}

finish() {
	status=0
	wait "$recorder" || status=$?
	recorder=
}

@test "every tool leaves a folder that reports read, and a next command that works" {
	needs valgrind
	local tool event want
	while read -r tool event want; do
		proftool record --tool "$tool" -- "$SUBJECT" </dev/null >out 2>err
		same "$(cat out)" ""
		contains "$(cat err)" "recorded in subject.$tool.1"
		eval "$(tail -n 1 err)" </dev/null >/dev/null
		[[ $event == - ]] || same "$tool $(cost self "$event" before_fork "subject.$tool.1")" "$tool $want"
	done <<-'END'
		massif bytes 1000
		dhat tb 1000
		xtree curB 1000
		leaks reachable 1000
		callgrind -
		cachegrind -
		coverage -
	END
}

@test "sources are recorded with their whole paths" {
	needs valgrind
	proftool record -o run -- "$SUBJECT"
	same "$(query '.files[0].found' annotate run)" "$PROGRAMS/subject.c"
}

@test "a forked child has its own dump and log, and repeats none of its parent's cost" {
	needs valgrind
	proftool record --tool callgrind -o alone -- "$SUBJECT"
	proftool record --tool callgrind -o run -- "$SUBJECT" forks
	local logs=(run/valgrind.log.*)
	same "${#logs[@]}" 2
	same "$(query '[.rows[].pid] | sort | map(tostring) | join(" ")' summary --by pid run)" \
		"$(printf '%s\n' "${logs[@]##*.}" | sort -n | xargs)"
	same "$(cost self Ir before_fork run)" "$(cost self Ir before_fork alone)"
}

@test "a child that fails to exec repeats none of its parent's cost" {
	needs valgrind
	proftool record --tool callgrind -o alone -- "$SUBJECT"
	for way in vfork posix_spawn posix_spawnp; do
		proftool record --tool callgrind -o "$way" -- "$SUBJECT" "$way"
		same "$way $(query '.rows | length' summary --by pid "$way")" "$way 2"
		same "$(cost self Ir before_fork "$way")" "$(cost self Ir before_fork alone)"
	done
	mkdir plain
	valgrind -q --tool=callgrind --callgrind-out-file=plain/out.%p "$SUBJECT" posix_spawn
	says 0 'counts those twice' summary plain
}

@test "the heaps of a parent and its fork stay apart" {
	needs valgrind
	proftool record -o run -- "$SUBJECT" forks
	same "$(cost self bytes in_child run)" 50000
	same "$(cost self bytes before_fork run)" 1000
	says 0 "greatest of 2 heaps" summary run
}

@test "the leaks of a parent and its fork stay apart" {
	needs valgrind
	proftool record --tool leaks -orun -- "$SUBJECT" forks
	local reports=(run/memcheck.xml.*)
	same "${#reports[@]}" 2
	same "$(cost self bytes in_child run)" 50000
}

@test "only the report of a run for coverage says that it is not coverage" {
	needs valgrind
	proftool record --tool coverage -- "$SUBJECT"
	proftool record --tool callgrind -o costs -- "$SUBJECT"
	says 0 'not coverage' report --no-source ./*.coverage.1
	lacks "$(proftool report --no-source costs -o costs.html 2>&1; cat costs.html)" 'not coverage'
}

@test "a run without leaks says so" {
	needs valgrind
	proftool record --tool leaks -o clean -- true 2>err
	same "$(cat err)" "proftool: Memcheck reported no leaks; recorded in clean"
	proftool record --tool leaks -o leaky -- "$SUBJECT" 2>err
	same "$(grep -c 'no leaks' err)" 0
}

@test "programs that are executed are followed on request" {
	needs valgrind
	proftool record -o run --trace-children -- sh -c "'$SUBJECT' forks; true"
	same "$(cost self bytes in_child run)" 50000
}

@test "the program keeps its streams, arguments and status" {
	needs valgrind
	# shellcheck disable=SC2016 # The inner shell expands them.
	run -7 --separate-stderr proftool record -- sh -c \
		'read -r line; echo "$line $1"; echo complaint >&2; exit 7' sh --dry-run <<<"input"
	same "$output" "input --dry-run"
	same "${stderr_lines[0]}" complaint
}

@test "a program's fatal signal ends record too" {
	needs valgrind
	ulimit -c 0
	run -134 proftool record -o run -- "$SUBJECT" aborts
	contains "$output" "recorded in run"
}

@test "a signal sent to record reaches the program" {
	needs valgrind
	start -- "$SUBJECT" waits
	await ready
	kill -USR1 "$recorder"
	finish
	same "$status" $(($(kill -l USR1) + 40))
}

@test "after Ctrl-C the profile is there, and is summarised" {
	needs valgrind
	start -- "$SUBJECT" waits
	await ready
	kill -INT -- "-$recorder"
	finish
	same "$status" 130
	same "$(cost self bytes waits --no-default-alloc-fns run)" 7000
	contains "$(cat err)" waits
}

@test "callgrind_control switches instrumentation on, and dumps" {
	needs valgrind callgrind_control
	local input=feed logs
	mkfifo feed
	start --tool callgrind --instr-atstart=no -- "$SUBJECT" steps
	exec 5>feed
	echo >&5
	await stepped 1
	logs=(run/valgrind.log.*)
	# Without ptrace, Valgrind sees a request only while the program runs.
	control() {
		callgrind_control "$@" "${logs[0]##*.}" >/dev/null 5>&- &
		while kill -0 $! 2>/dev/null; do printf '%4096s' '' >&5 && sleep 0.05; done
	}
	control -i on
	printf '\n\n' >&5
	await stepped 3
	control -d
	printf '\n\n\n' >&5
	exec 5>&-
	finish
	same "$status" 0

	local calls='[.files[].callees[] | select(.function == "step").calls] | add'
	same "$(query "$calls" annotate run --part 1)" 2
	same "$(query "$calls" annotate run --part 2)" 3
}

@test "an earlier run is never overwritten" {
	needs valgrind
	proftool record -- "$SUBJECT"
	proftool record -- "$SUBJECT"
	same "$(echo subject.*)" "subject.massif.1 subject.massif.2"
	says 1 "is not empty" record -o subject.massif.1 -- "$SUBJECT"
}

@test "the folder may be empty, deep, or have any name" {
	needs valgrind
	mkdir empty
	local folder
	for folder in empty a/b/c/ "100%p it's"; do
		proftool record -o "$folder" -- "$SUBJECT" 2>err
		same "$(cost self bytes before_fork "$folder")" 1000
		eval "$(tail -n 1 err)"
	done
}

@test "a dry run prints a line for the shell, with the user's options last" {
	run -0 proftool record --dry-run --tool=callgrind -o run --dump-instr=no -- echo "a b" "it's"
	contains "$output" "valgrind --tool=callgrind --dump-before=fork "
	contains "$output" " '--dump-before=posix_spawn*' --dump-instr=yes"
	contains "$output" "$PWD/run/valgrind.log.%p --dump-instr=no echo 'a b' 'it'\\''s'"
	same "$(ls)" ""
}

@test "a run that never started leaves no folder" {
	needs valgrind
	run -127 proftool record -- ./absent
	run -1 proftool record --no-such-option -- true
	contains "$output" --no-such-option
	run -1 env PATH=/nowhere "$BUILD_DIR/proftool" record -- true
	contains "$output" "valgrind is not installed"
	same "$(ls)" ""
}

@test "bad usage is explained" {
	says 2 "needs a command" record --tool dhat
	says 2 'did you mean "massif"' record --tool masif -- true
	says 2 'did you mean "leaks"' record --tool=memcheck -- true
	says 2 "name of a directory" record -o -- true
	says 2 "--depth=5" record --depth 5 -- true
	same "$(proftool record --tool dhat --help)" "$(proftool record --help)"
}
