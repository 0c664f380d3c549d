#!/usr/bin/env bats
# The options that choose costs: snapshots, spacetime, allocators, focus, hide and processes.

load helpers

# snapshot TIME BYTES EXTRA [NODE...]: one snapshot of a Massif file.
snapshot() {
	printf 'snapshot=0\ntime=%s\nmem_heap_B=%s\nmem_heap_extra_B=%s\nmem_stacks_B=0\n' "$1" "$2" "$3"
	if (($# == 3)); then
		echo heap_tree=empty
	else
		printf 'heap_tree=detailed\nn%s: %s (heap allocation functions) malloc\n' \
			"$(printf '%s\n' "${@:4}" | grep -c '^ n')" "$2"
		printf '%s\n' "${@:4}"
	fi
}

header() {
	printf 'desc: (none)\ncmd: demo\ntime_unit: %s\n' "${1:-ms}"
}

# The true peak has no tree.
four_snapshots() {
	header
	snapshot 0 100 0 ' n0: 100 0x1: a (a.c:1)'
	snapshot 10 1000 40
	snapshot 40 400 0 ' n0: 400 0x2: b (b.c:2)'
	snapshot 50 200 0 ' n0: 150 0x1: a (a.c:1)' ' n0: 50 0x2: b (b.c:2)'
}

# chain FRAME...: a Massif file of one stack of 100 bytes, innermost first.
chain() {
	local nodes=() indent='' frame
	for frame; do
		indent+=' '
		[[ $frame == in\ * ]] || frame="0x${#indent}: $frame"
		nodes+=("${indent}n$((${#indent} < $#)): 100 $frame")
	done
	header
	snapshot 0 100 0 "${nodes[@]}"
}

# selves ARGUMENT...: "name=cost ..." for the default event, by name.
# shellcheck disable=SC2016 # The variable is jq's.
selves() {
	query '(.totals | keys_unsorted[0]) as $event |
		[.rows[] | select(.self[$event] != 0) | "\(.function)=\(.self[$event])"] | sort | join(" ")' \
		summary "$@"
}

profile() {
	valgrind -q --tool=massif --threshold=0 --detailed-freq=1 --peak-inaccuracy=0 \
		--massif-out-file=heap "$@"
}

@test "a heap shows its greatest detailed snapshot, or the one asked for" {
	four_snapshots >heap
	same "$(selves heap)" "b=400"
	same "$(selves heap --snapshot last)" "a=150 b=50"
	same "$(selves heap --snapshot 0)" "a=100"
	same "$(query '[.totals.bytes, .snapshot.detailed]' summary heap --snapshot 1)" "[1040,false]"
	contains "$(proftool summary heap)" "Snapshot 2, at 40 ms"
	contains "$(proftool summary heap)" "true peak, 1.0 KiB in snapshot 1, is not detailed"
	says 2 "from 0 to 3" summary heap --snapshot 4
	says 2 "first, last or a number" summary heap --snapshot latest
}

@test "a heap with no tree still has its total" {
	{ header && snapshot 0 10 0 && snapshot 4 90 10; } >heap
	same "$(query '[.totals.bytes, ([.rows[].self.bytes] | add)]' summary heap)" "[100,100]"
	same "$(query .totals.bytes summary heap --spacetime)" 220
	contains "$(proftool summary heap)" "No snapshot is detailed"
}

@test "spacetime follows the trapezoid rule, with shares interpolated" {
	four_snapshots >heap
	# The weights are 5, 20, 20 and 5. At time 10, the 1000 bytes are more than a and b ever
	# had, so they are shared as their greatest sizes are: 100 to 400.
	same "$(selves heap --spacetime)" \
		"a=$((5 * 100 + 20 * 200 + 5 * 150)) b=$((20 * 800 + 20 * 400 + 5 * 50)) heap-admin=$((20 * 40))"
	same "$(query .estimated summary heap --spacetime)" true
	says 2 "takes no --snapshot" summary heap --spacetime --snapshot last
	says 1 "needs a heap" summary "$CASES/xdebug-recursion.out" --spacetime
}

@test "spacetime neither overflows nor rounds away" {
	local big=' n0: 4000000000000 0x1: a (a.c:1)' small=' n0: 3 0x1: a (a.c:1)'
	{ header i && snapshot 0 4000000000000 0 "$big" && snapshot 500000000 4000000000000 0 "$big"; } >heap
	same "$(query '[.totals.bytes == 2e18, .spacetime.time_step]' summary heap --spacetime)" "[true,1000]"
	{ header s && snapshot 0 3 0 "$small" && snapshot 0.01 3 0 "$small"; } >heap
	same "$(selves heap --spacetime)" "a=30000"
	contains "$(proftool summary heap --spacetime)" "bytes x us"
}

@test "the leak of a C++ program is named with no flags" {
	local file=$CASES/massif-stl-leak.out
	same "$(cost self bytes 'big_report()' "$file")" 9068576
	same "$(cost self bytes 'leak_session(int)' "$file")" 2027250
	same "$(cost self bytes 'leak_session(int)' "$file" --snapshot last)" 5496051
}

@test "memory goes to the first frame that is the user's" {
	local want frames
	while IFS='|' read -ra frames; do
		want=${frames[0]}
		chain "${frames[@]:1}" >heap
		same "$(selves heap)" "$want=100"
	done <<-'END'
		parse|strdup (strdup.c:42)|xstrdup (util.c:3)|parse (parse.c:9)|main (main.c:1)
		Node|Node (tree.cpp:8)|construct<Node> (new_allocator.h:175)|main (main.cpp:1)
		main|allocate (allocator.h:188)|allocate (alloc_traits.h:464)|main (main.cpp:1)
		allocate|allocate (allocator.h:12)|main (main.cpp:1)
		load|reserve<u8, alloc::alloc::Global> (mod.rs:9)|load (mod.rs:4)|app::main (main.rs:1)
		(below threshold)|allocate (new_allocator.h:137)|in 3 places, all below massif's threshold (1.00%)
		std::map<int>::at(int)|allocate (new_allocator.h:1)|std::map<int>::at(int) (stl_map.h:1)|at (stl_map.h:2)
		std::locale::init()|std::locale::init() (in /lib/libstdc++.so.6)|call_init (dl-init.c:74)
		malloc|malloc (vg_replace_malloc.c:381)
	END
}

@test "--no-default-alloc-fns leaves stacks alone, as .hp bands always are" {
	chain 'strdup (strdup.c:42)' 'main (main.c:1)' >heap
	same "$(selves heap --no-default-alloc-fns)" "strdup=100"
	printf 'JOB "x"\nDATE "y"\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\nBEGIN_SAMPLE 0\nmalloc 5\nEND_SAMPLE 0\n' >x.hp
	same "$(selves x.hp)" "malloc=5"
}

@test "a heap that is a call graph loses its allocators too" {
	needs valgrind
	cc -g -O0 "$PROGRAMS/pool.c" -o pool
	valgrind -q --xtree-memory=allocs --xtree-memory-file=heap.kcg ./pool
	same "$(selves heap.kcg)" "pool_get=80000"
	same "$(selves heap.kcg --alloc-fn pool_get)" "parse=30000 render=50000"
}

@test "--alloc-fn sees through a pool" {
	needs valgrind
	cc -g -O0 "$PROGRAMS/pool.c" -o pool
	profile --heap-admin=0 ./pool
	same "$(selves heap)" "pool_get=80000"
	same "$(selves heap --alloc-fn '^pool_')" "parse=30000 render=50000"
	says 0 "matches no function" summary heap --alloc-fn arena
}

@test "C++ containers are charged to their users, at -O0 and -O2" {
	needs valgrind c++
	local level
	for level in -O0 -O2; do
		c++ -g $level -fno-optimize-sibling-calls "$PROGRAMS/containers.cpp" -o containers
		profile ./containers
		same "$(query '[.rows[] | select(.self.bytes > 0) | .file // .object // empty |
			sub(".*/"; "") | select(startswith("libstdc++") | not)] | unique' summary heap --snapshot last)" \
			'["containers.cpp"]'
		same "$(query '[.rows[] | select(.function | test("^(own_vector|Node)")).self.bytes]' \
			summary heap --snapshot last)" "[100000,7000]"
	done
}

@test "Rust collections are charged to their users, in a mod.rs too" {
	needs valgrind rustc
	local level
	for level in 0 2; do
		rustc --edition 2021 -g -C opt-level=$level "$PROGRAMS/collections/main.rs" -o collections
		profile --depth=60 ./collections
		same "$(query '[.rows[] | select(.self.bytes >= 2000 and .function != "heap-admin") |
			.file | sub(".*/"; "")] | unique' summary heap --snapshot last)" '["main.rs","mod.rs"]'
		same "$(query '[.rows[] | select(.self.bytes >= 2000 and (.file // "" | endswith("mod.rs"))).self.bytes]' \
			summary heap --snapshot last)" "[40000]"
	done
}

@test "--focus keeps what is in and beneath a function, and says how much that is" {
	printf 'main;parse;read 10\nmain;parse 5\nmain;draw;read 25\nidle 60\n' >stacks
	same "$(selves stacks --focus parse)" "parse=5 read=10"
	same "$(selves stacks --focus parse --focus '^idle$')" "idle=60 parse=5 read=10"
	same "$(query '[.totals.samples, .unfocused_totals.samples]' summary stacks --focus read)" "[35,100]"
	contains "$(proftool summary stacks --focus read)" "35 of 100 (35.0%"
	says 0 '"nothing" matches no function' summary stacks --focus nothing
}

@test "--hide gives a cost to its caller" {
	printf 'main;parse;read 10\nmain;parse 5\nmain;draw;read 25\nidle 60\n' >stacks
	same "$(selves stacks --hide read)" "draw=25 idle=60 parse=15"
	same "$(selves stacks --hide 'parse|idle')" "(hidden)=60 main=5 read=35"
	same "$(selves stacks --hide draw --focus draw)" "read=25"
	chain 'Node (tree.cpp:8)' 'construct<Node> (new_allocator.h:175)' 'main (main.cpp:1)' >heap
	same "$(selves heap --hide Node\$)" "main=100"
}

@test "a pattern that matches no function is tried on files and objects" {
	printf 'events: Ir\nob=libz.so\nfl=stack.c\nfn=push\n1 10\nob=app\nfl=main.c\nfn=main\n1 20\n' >flat
	same "$(selves flat --focus stack)" "push=10"
	same "$(selves flat --hide libz)" "(hidden)=10 main=20"
}

@test "hidden code leaves a coverage profile" {
	printf 'SF:a.c\nDA:1,1\nend_of_record\nSF:vendor/b.c\nDA:1,0\nDA:2,0\nend_of_record\n' >c.info
	same "$(query '[.totals.Executed, .totals.DebugInfo]' summary c.info --hide vendor/)" "[1,1]"
}

@test "processes, threads and parts can be picked, and a wrong one names the right" {
	local pid thread part
	for pid in 7 8; do for thread in 1 2; do for part in 1 2; do
		printf 'pid: %s\nthread: %s\npart: %s\nevents: Ir\nfn=f\n1 %s\n' \
			$pid $thread $part $pid$thread$part >"out.$pid.$part-0$thread"
	done; done; done
	same "$(selves . --pid 8)" "f=$((811 + 812 + 821 + 822))"
	same "$(selves . --thread 2)" "f=$((721 + 722 + 821 + 822))"
	same "$(selves . --pid 7 --thread 1 --part 2)" "f=712"
	says 2 "no pid 9; the profile has pid 7, 8" summary . --pid 9
	says 2 "records no threads" summary "$CASES/xdebug-recursion.out" --thread 1
}

@test "heaps of different processes never add" {
	four_snapshots >massif.out.11
	chain 'small (s.c:1)' >massif.out.12
	same "$(selves .)" "b=400"
	same "$(selves . --pid 12)" "small=100"
	says 0 "pid 12 (100 B); choose one with --pid" summary .
}
