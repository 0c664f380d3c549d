#!/usr/bin/env bats
# The text of `perf script`. perf-live.bats compares with perf itself.

load helpers

SCRIPT=$FIXTURES/samples/script.perf

# sample HEADER FRAME...
sample() {
	echo "$1"
	(($# == 1)) || printf '\t%s\n' "${@:2}"
	echo
}

# at SECONDS THREAD FUNCTION: a sample of 1 ms.
at() {
	sample "app 7/$2 $1: 1000000 cpu-clock:" "10 $3+0x1 (/bin/app)"
}

stacks() {
	proftool convert --to folded --show samples "$@" 2>/dev/null | sort | paste -sd,
}

@test "events are the sums of their periods, and the first is the default" {
	same "$(query '[.format, .command, .default_event, (.events[] | .name, .unit)]' info --strict "$SCRIPT")" \
		'["perf","./shop 100","cpu-clock","samples","","cpu-clock","nanoseconds","page-faults",""]'
	same "$(query .totals summary - <"$SCRIPT")" '{"samples":4,"cpu-clock":10000000,"page-faults":20}'
	same "$(cost inclusive cpu-clock main "$SCRIPT")" 7000000
}

@test "costs add up by object, process, thread and command" {
	rows() { query "[.rows[] | [$1, .self.samples]] | sort" summary --by "$2" "$SCRIPT"; }
	same "$(rows .object object)" '[["/no/such/demo/shop",3],["[kernel.kallsyms]",1]]'
	same "$(rows '.pid, .name' pid)" '[[4200,"shop",3],[4300,"rank 2/7",1]]'
	same "$(rows '.thread, .name' thread)" '[[4200,"shop",2],[4201,"audit worker 1",1],[4300,"rank 2/7",1]]'
	same "$(rows .label label:comm)" '[["audit worker 1",1],["rank 2/7",1],["shop",2]]'
	for choice in --pid=4300 --thread=4201 '--label=comm=worker'; do
		same "$(query .totals.samples summary "$choice" "$SCRIPT")" 1
	done
}

@test "a header is understood whichever of its fields are there" {
	while IFS='|' read -r header want; do
		sample "$header" '10 f (/bin/app)' >in
		same "$header $(query '[.labels[0].value, (.snapshots[0] | .pid, .thread, .totals)]' info --strict in |
			tr -d '"')" "$header $want"
	done <<-'END'
		worker 1 25918 866.226378:    5025 cycles:uppp:|[worker 1,null,25918,{samples:1,cycles:5025}]
		rank 2/7  17/18  [001] 1.5: 9 cpu_core/cycles/P:|[rank 2/7,17,18,{samples:1,cycles:9}]
		tmux: server 44 1.5: 3 cpu/event=0x3c/:|[tmux: server,null,44,{samples:1,cpu/event=0x3c/:3}]
		worker 1 15294 cpu-clock:|[worker 1,null,15294,{samples:1,cpu-clock:1}]
		worker 15294    2004008 cpu-clock:|[worker,null,15294,{samples:1,cpu-clock:2004008}]
		dd 12 [003] 1.5: sched:sched_switch: prev_comm=dd 5 2.5: x|[dd,null,12,{samples:1,sched:sched_switch:1}]
		swapper     0 [000] 1.5:|[swapper,null,null,{samples:1}]
		:-1    -1/-1    1.5: 2 cycles:|[:-1,null,null,{samples:1,cycles:2}]
		q 17 [001] U     1.5: 4 cycles:|[q,null,17,{samples:1,cycles:4}]
		q 17 K 2026-12-29 08:38:58.169104 1.5: 4 cycles:|[q,null,17,{samples:1,cycles:4}]
		cc1 12|[cc1,null,12,{samples:1}]
	END
}

@test "a clock without periods counts samples, and never adds to one with them" {
	sample 'a 1 cpu-clock:' '10 f (/bin/a)' >bare
	same "$(query '[.default_event, .events[1].unit]' info bare)" '["samples",""]'
	says 1 'some samples of cpu-clock have periods' summary bare "$SCRIPT"
}

@test "names and objects may hold blanks and brackets" {
	sample 'a 1 1.0: 1 cycles:' '10 operator()+0x1f (/opt/app (v2)/a (deleted))' \
		'20 call<void (*)(int)> (/tmp/perf-1.map)' '30 [unknown] (/lib/c.so+0x30)' \
		'40 _RNvCs1234_5crate4main+0x2 ([unknown])' >in
	same "$(query '[.rows[] | [.function, .object]]' tree --top-down in)" \
		'[["crate::main",null],["???","/lib/c.so"],["call<void (*)(int)>","/tmp/perf-1.map"],["operator()","/opt/app (v2)/a (deleted)"]]'
}

@test "without -g, a sample is one line" {
	printf '%16s 7 1.%d: %10d cpu-clock: %s %16s %s\n' cc1 1 5 '' 400570 'add+0x1 (/bin/cc1)' \
		'audit worker 1' 2 6 '' ffffffff823e4dbd 'memset+0xd ([kernel.kallsyms])' \
		cc1 3 7 'next_comm=jq next_pid=26' 400570 'add+0x1 (/bin/cc1)' >in
	echo '  add.c:12' >>in
	same "$(query '[.rows[] | .function, .self["cpu-clock"]]' summary --strict in)" '["add",12,"memset",6]'
}

@test "fields that follow a frame are no part of it" {
	local flat='               q  17 1.5: 4 cycles:      56056b25c44a spin+0x1a'
	for tail in ' ilen: 2 insn: 01 d0' ' ABI:2    AX:0x1416e64c ' ' 4K' '               0' \
		' 0x10(/bin/q)/0x20(/bin/q)/P/-/-/0' $'\n  q.c:11 insn: 01 d0' $'\n|11       h = f(h);'; do
		echo "$flat (/bin/q)$tail" >in
		same "$tail $(query '.rows[] | [.function, .object]' summary --strict in)" "$tail "'["spin","/bin/q"]'
	done
	echo "$flat insn: 01 d0" >in
	same "$(cost self cycles spin in)" 4
	printf 'q 17 1.%d: 4 cycles:\n\t10 spin (/bin/q)\n ABI:2    AX:0xc9  insn: 83 e9\n' 1 2 >in
	same "$(cost self cycles spin --strict in)" 8
}

@test "the default event is the first that was recorded, whichever is sampled first" {
	{
		printf '# event : name = %s, , id = { 1 }, type = 1\n' cpu/event=0x3c,umask=1/u page-faults
		sample 'q 1 1.0: 20 page-faults:' '10 f (/bin/q)'
		sample 'q 1 1.1: 9 cpu/event=0x3c,umask=1/u:' '10 f (/bin/q)'
	} >in
	same "$(query .default_event info in)" cpu/event=0x3c,umask=1/
}

@test "inlined code is part of its symbol, wherever perf puts that, and recursion stays" {
	{
		sample 'a 1 1.0: 1 cycles:' '10 in+0x1 (inlined)' '10 usual+0x1 (/a)' '90 main+0x9 (/a)'
		sample 'a 1 1.0: 1 cycles:' '20 S::first+0x1 (/a)' '20 in+0x1 (inlined)' '20 first+0x1 (inlined)' '90 main+0x9 (/a)'
		sample 'a 1 1.0: 1 cycles:' '30 in+0x1 (inlined)' '30 alias+0x1 (inlined)' '90 main+0x9 (/a)'
		sample 'a 1 1.0: 1 cycles:' '40 in+0x1 (inlined)' '40 walk+0x1 (/a)' '40 in+0x1 (inlined)' '40 walk+0x1 (/a)'
		sample 'a 1 1.0: 1 cycles:' '50 plain+0x1 (/a)' '50 plain+0x1 (/a)' '50 plain+0x1 (/a)'
	} >in
	same "$(stacks in)" 'main;S::first 1,main;alias 1,main;usual 1,plain;plain;plain 1,walk;walk 1'
	says 0 'some functions have no scope and no object' summary in
	says 0 'drops the names of inlined functions' convert --to folded in
}

@test "source lines in the text need no binary" {
	same "$(query '[.rows[] | select(.line) | [.file, .line, .function, .inclusive.samples]] | sort' \
		summary --by line --inclusive "$SCRIPT" 2>/dev/null)" \
		'[["/no/such/demo/mix.h",3,"audit",1],["/no/such/demo/shop.cpp",14,"checksum",1]]'
}

@test "only a question about source looks for the binaries" {
	same "$(proftool summary --inclusive "$SCRIPT" 2>&1 >/dev/null)" ''
	says 0 'cannot find /no/such/demo/shop, so its source lines are unknown' summary --by file "$SCRIPT"
}

@test "--start and --end cut exactly, in any step" {
	for ms in {0..999}; do at "$(printf '500.%03d' "$ms")" 7 f; done >in
	same "$(query '[.totals.samples, .window.start, .window.end]' summary --start 123ms --end 0.4565 in)" \
		'[334,0.123,0.4565]'
	same "$(query '[.totals.samples, .window.end]' summary --start 0.997 in)" '[3,1]'
	same "$(query '.totals | add' graph --show samples --start 0.123 --end 0.124 in)" 2
	says 2 'no snapshot lies between' summary --start 2s in
}

@test "samples that come long before the first one are placed, and a window is then rounded" {
	{ at 501.0 7 late && at 500.0 7 early && at 500.5 7 middle; } >in
	same "$(query '[.rows[].function]' summary --end 0.2 in)" '["early"]'
	says 0 'not in order of time' summary --end 0.2 in
}

@test "graph lays the threads of all processes on one clock, and shows a rest as nothing" {
	{
		for ms in {0..99}; do at "$(printf '500.%03d' "$ms")" 7 f; done
		for ms in {300..399}; do at "500.$ms" 8 f | sed 's|app 7/8|child 8/8|'; done
	} >in
	same "$(query '[.time_step, .peak, (.bands[] | .name, (.values | add))]' graph --by pid --order name in)" \
		'[0.02,20000000,"app (pid 7)",100000000,"child (pid 8)",100000000]'
	same "$(query '[.times, .totals] | transpose | map(select(.[0] > 0.1 and .[0] < 0.3))' graph in)" \
		'[[0.11,0],[0.29,0]]'
	contains "$(proftool graph --by thread -o - in)" 'cpu-clock per 20 ms'
}

@test "diff lines threads up by name" {
	sed 's/42/52/g' "$SCRIPT" >new
	same "$(query '[.rows[].status] | unique' diff --by thread "$SCRIPT" new)" '["same"]'
}

@test "a last sample without its blank line counts, and a cut one does not" {
	{ at 1.0 7 f && at 1.1 7 g; } >whole
	head -c -2 whole >in
	same "$(query .totals.samples summary --strict in)" 2
	for cut in 5 20 28 35; do
		head -c -$cut whole >in
		same "$cut $(query .totals.samples summary in)" "$cut 1"
		says 1 'cut short' summary --strict in
	done
}

@test "damage and limits are refused at their line" {
	refused() {
		{ at 1.0 7 f && printf '%b\n' "$2" && at 1.1 7 f; } >in
		says 1 "in:$1" summary in
	}
	refused '4: expected a sample or a frame, found "Processed 12"' 'Processed 12'
	refused '4: expected a sample or a frame, found "zz f (/a)"' '\tzz f (/a)'
	refused '4: a time is past the limit' 'app 7 99999999999.0: 1 cpu-clock:'
	refused 4: 'app 7 1.0: 18446744073709551616 cpu-clock:'
	refused 5: 'app 7 1.0: 9223372036854775807 cpu-clock:'
	{ echo 'a 1 1.0: 1 cycles:' && yes $'\t1 f (/a)' | head -n 1000001; } >in
	says 1 'in:1000002: a stack is deeper than the limit' summary in
}

@test "no gate passes on lost records, or on no samples" {
	{ at 1.0 7 f && echo 'app 7/7 1.05: PERF_RECORD_LOST lost 12'; } >lost
	says 0 'perf lost 12 records' summary lost
	says 1 'perf lost 12 records' summary --fail-above 1s lost
	head -n 5 "$SCRIPT" >empty
	says 0 'there are no samples' summary empty
	says 1 'there are no samples' summary --fail-above 1 empty
}

@test "folded stacks and perf's reports are not taken for it" {
	printf '%s\n' 'main 42' 'add 7' >in
	same "$(query .format info in)" folded
	{ head -n 5 "$SCRIPT" && printf '%s\n' '# Event count (approx.): 4' '  50.00%  shop  [.] main'; } >in
	says 1 'pass its perf.data' info in
}

@test "perf.data goes to perf script, offline, from a file, a pipe or an archive" {
	echo 'PERFILE2 and the rest' >-data
	gzip <./-data >data.gz
	mock perf <<-END
		[ "\$1 \$2 [\${DEBUGINFOD_URLS-unset}]" = 'script --input=/dev/stdin []' ] && cmp -s /dev/stdin ./-data && cat '$SCRIPT'
	END
	export DEBUGINFOD_URLS=file:///no/such
	same "$(query .totals.samples summary ./-data)" 4
	same "$(query .totals.samples summary data.gz)" 4
	same "$(gzip -dc data.gz | query .totals.samples summary -)" 4
}

@test "the head of a recording with --threads does not pass for one without samples" {
	cp "$FIXTURES/stored/1.1/record-perf/perf.data" data
	# The header's feature 24, HEADER_DIR_FORMAT.
	printf '\1' | dd of=data bs=1 seek=75 conv=notrunc status=none
	says 1 'perf script -i DIRECTORY' summary data
	says 2 'leave it out' record --tool perf --threads --dry-run -- true
}

@test "a perf that is missing, fails or dies is reported" {
	echo PERFILE2 >perf.data
	run -1 env PATH=/no/such "$BUILD_DIR/proftool" summary perf.data
	contains "$output" 'perf.data: cannot run perf (No such file or directory); install it'
	mock perf <<<'echo "incompatible file format" >&2; exit 255'
	says 1 'cannot read it, and says: incompatible file format' summary perf.data
	mock perf <<<'echo "File /dev/stdin not owned by current user or root (use -f to override)" >&2; exit 255'
	says 1 'read a copy' summary perf.data
	mock perf <<<"cat '$SCRIPT'; kill -BUS \$\$"
	says 1 'may be cut short or damaged' summary perf.data
}
