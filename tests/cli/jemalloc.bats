#!/usr/bin/env bats
# jemalloc's heap dumps.

load helpers

DUMP=$FIXTURES/samples/jemalloc.heap
LEAKY=$PROGRAMS/slow-leak.c
TOTALS='.totals | [.inuse_objects, .inuse_space, .alloc_objects, .alloc_space]'

# dump_leaky SAMPLING LIBRARY...: build ./leaky with jemalloc, and have it dump every 128 KiB.
dump_leaky() {
	needs cc jeprof
	cc -g -O2 "$LEAKY" -o leaky -Wl,--no-as-needed "${@:2}"
	MALLOC_CONF=prof:true,prof_final:true,prof_accum:true,lg_prof_interval:17,lg_prof_sample:$1 ./leaky
}

# Objects of 1 and 4 intervals are seen with chances of 1 - e^-1 and 1 - e^-4: 1/1.58198, 1/1.01866.
@test "each stack is unsampled, and the result is an estimate" {
	same "$(query "$TOTALS" summary "$DUMP")" "[$((2 + 2)),$((1620 + 8345)),$((3 + 2)),$((3240 + 8345))]"
	same "$(query .estimated summary "$DUMP")" true
	sed 's/\[.*\]/[0: 0]/' "$DUMP" >live-only
	same "$(query '.totals | keys' summary live-only)" '["inuse_objects","inuse_space"]'
}

@test "the dumps of each process are a series, whatever their reasons" {
	for name in 77.{0.i0,1.m0,2.u0,9.i1,10.f} 8.0.f; do
		cp "$DUMP" "my.app.$name.heap"
	done
	gzip my.app.77.2.u0.heap
	same "$(query '[.snapshots[] | [.pid, .time]]' info .)" '[[8,0],[77,0],[77,1],[77,2],[77,9],[77,10]]'
	same "$(query .times graph --pid 77 .)" '[0,1,2,9,10]'
}

@test "damage is reported with its line" {
	while IFS='|' read -r edit status message; do
		sed "$edit" "$DUMP" >in
		says "$status" "$message" summary in
	done <<-'END'
		1s/1024/many/|1|in:1: expected "heap_v2/" and a number
		2d|1|in:2: expected the totals
		4s/0x55d0a1232/main/|1|in:4: expected an address
		5d|1|in:5: expected a stack's counts
		5s/1024/18446744073709551616/|1|in:5: the number 18446744073709551616
		5s/1: 1024/9223372036854775807: 9223372036854775807/|1|in:5: a sum
		7s/@/junk/|1|in:7: expected "@"
		9,$d|0|cut short
	END
}

@test "a table of symbols may stand for the memory map" {
	{
		printf '%s\n' '--- symbol' binary=demo '0x55d0a11c2 malloc' '0x55d0a1231 main' '0x55d0a1232 main' --- '--- heap'
		head -n 9 "$DUMP"
	} >in
	same "$(cost self inuse_space main --strict in)" 9965
}

@test "a live sample has jeprof's figures, and none in jemalloc's own frames" {
	dump_leaky 14 -ljemalloc
	local final=(jeprof.*.f.heap) kind ours theirs
	for kind in inuse_space alloc_space; do
		theirs=$(jeprof --text --show_bytes "--$kind" leaky "${final[0]}" 2>/dev/null |
			awk '$6 == "copy_header" { print $4 }')
		ours=$(cost self "$kind" copy_header --strict "${final[0]}")
		((theirs > 0 && ours - theirs <= 1 && theirs - ours <= 1))
	done
	lacks "$(proftool summary "${final[0]}")" jemalloc
}

@test "jemalloc's frames are known in a program that has it linked in" {
	dump_leaky 0 -l:libjemalloc_pic.a -lm -lstdc++
	same "$(cost self inuse_space copy_header jeprof.*.f.heap)" $((200 * 4096))
}

@test "one leak has the same line under Massif, heaptrack and jemalloc" {
	needs valgrind heaptrack
	mkdir jemalloc
	(cd jemalloc && dump_leaky 0 -ljemalloc)
	cc -g -O2 "$LEAKY" -o leaky
	proftool record -o massif --time-unit=B -- ./leaky
	proftool record -o heaptrack --tool heaptrack -- ./leaky
	for run in massif heaptrack jemalloc; do
		same "$run $(query '[.rows[] | select(.trend == "growing") | .file, .line]' summary --growth --by line $run)" \
			"$run [\"$LEAKY\",$(grep -n '/\* leaks' "$LEAKY" | cut -d: -f1)]"
	done
}
