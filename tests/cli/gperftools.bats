#!/usr/bin/env bats
# The heap and CPU profiles of gperftools, and Go's text heap.

load helpers

HEAP=$FIXTURES/collectors/demo.0001.heap
TOTALS='.totals | [.inuse_objects, .inuse_space, .alloc_objects, .alloc_space]'

# build_with LIBRARY: make ./grow, linked to a library of gperftools.
build_with() {
	needs cc
	cc -g -O1 -fno-omit-frame-pointer "$PROGRAMS/grow-and-spin.c" -o grow \
		-Wl,--no-as-needed "-l$1" || skip "lib$1 is not installed"
}

dump_heaps() {
	build_with tcmalloc
	HEAPPROFILE=run HEAP_PROFILE_ALLOCATION_INTERVAL=1000000 ./grow
}

@test "without binaries, rows are object and offset" {
	same "$(query "$TOTALS" summary "$HEAP")" '[3,3000,5,4500]'
	same "$(cost self alloc_space 'my demo+0x1100' "$HEAP")" 3500
	same "$(cost self inuse_space 'libdemo.so.1+0x5010' "$HEAP")" 1000
	same "$(query .command info "$HEAP")" '/no/such/my demo'
}

@test "numbered dumps are a series, and warn once" {
	cp "$HEAP" demo.0001.heap
	sed '1s/3000/9000/; 1s/4500/10500/; 2s/2000/8000/; 2s/3000/9000/' "$HEAP" >demo.0002.heap
	cp "$HEAP" demo.0003.heap
	same "$(query '[.snapshots[] | .time, .totals.inuse_space]' info .)" '[1,3000,2,9000,3,3000]'
	same "$(query "$TOTALS" summary .)" '[3,9000,5,10500]'
	same "$(proftool info . 2>&1 | grep -c 'cannot find')" 1
}

# An object of the interval's size is seen with a chance of 1 - 1/e, so 1024 bytes stand for 1619.9.
@test "Go's text heap is unsampled, and named by its own lines" {
	local go=$FIXTURES/collectors/go-heap.txt
	same "$(query "$TOTALS" summary --strict "$go")" '[4,4858,7,8098]'
	same "$(cost self inuse_space 'main.(*Store).Put' "$go")" 1619
	same "$(query '.rows[0] | [.file, .line]' summary --by line "$go")" '["/src/my app/main.go",8]'
	same "$(query .estimated summary "$go")" true
}

@test "tcmalloc's sample has live figures only" {
	printf '%s\n' '%warn' 'heap profile: 1: 1024 [1: 1024] @ heap_v2/1024' \
		'1: 1024 [1: 1024] @ 0x11' >in
	same "$(query .totals summary in)" '{"inuse_objects":1,"inuse_space":1619}'
}

@test "a cut heap gives its whole rows" {
	head -n 3 "$HEAP" | head -c -30 >in
	same "$(query "$TOTALS" summary in)" '[2,2000,3,3000]'
	says 0 'in:3: cut short' summary in
	head -n 4 "$HEAP" >in
	says 1 'before its memory map' summary --strict in
}

@test "damage in a heap is reported with its line" {
	while IFS='|' read -r edit status message; do
		sed "$edit" "$HEAP" >in
		says "$status" "$message" summary in
	done <<-'END'
		2s/2000/2k/|1|in:2: expected a count
		2s/0x5001201/main/|1|in:2: expected an address
		1s/heapprofile/other/|1|in:1: unknown kind
		9s/.*/junk/|1|in:9: expected a line of the memory map
		3d|0|the rows add up to 2000 inuse_space, but the header says 3000
	END
}

@test "a live heap series has inlined frames and lines, and graphs as bands" {
	dump_heaps
	same "$(cost self inuse_space take_block run.*.heap)" 4194304
	same "$(cost inclusive inuse_space grow run.*.heap)" 4194304
	same "$(query '.rows[0].line' summary --by line run.*.heap)" \
		"$(grep -n allocates "$PROGRAMS/grow-and-spin.c" | cut -d: -f1)"
	same "$(query '.bands[] | select(.name | startswith("take_block")) | .values[:4]' \
		graph run.*.heap)" '[1048576,2097152,3145728,4194304]'
}

@test "a moved binary is found, and so is its separate debug file" {
	needs objcopy
	dump_heaps
	mkdir moved
	objcopy --only-keep-debug grow moved/grow.debug
	objcopy --strip-all --add-gnu-debuglink=moved/grow.debug grow moved/grow
	rm grow
	says 0 "cannot find $(pwd -P)/grow" summary run.0001.heap
	same "$(cost self inuse_space take_block run.0001.heap --binary moved/grow)" 1048576
	same "$(cost self inuse_space take_block run.0001.heap --path-map "$(pwd -P)=moved")" 1048576

	# What has no name in a conversion can still be given one.
	proftool convert run.0001.heap -o nameless.pb.gz
	same "$(cost self inuse_space take_block nameless.pb.gz --binary moved)" 1048576
}

@test "a binary that was rebuilt since is pointed out" {
	dump_heaps
	touch -d '1 hour ago' run.0001.heap
	says 0 'grow seems to have changed since' summary run.0001.heap

	# Code that took more room than this binary's cannot be its own.
	sed '/r-xp.*grow$/s/-[0-9a-f]*/-7fffffff0000/' run.0001.heap >other.heap
	says 0 'grow is not the build that was profiled' summary other.heap
	same "$(cost self inuse_space take_block other.heap)" null
}

@test "a live CPU profile has the samples that the profiler counted" {
	build_with profiler
	CPUPROFILE=cpu.prof CPUPROFILE_FREQUENCY=200 ./grow spin 2>log
	local samples
	samples=$(sed -n 's|.*= \([0-9]*\)/.*|\1|p' log)
	same "$(query '.totals | [.samples, .cpu]' summary --strict cpu.prof)" \
		"[$samples,$((samples * 5000000))]"
	same "$(query '.rows[0].function' summary cpu.prof)" turn
	(($(cost inclusive samples main cpu.prof) >= $(cost self samples turn cpu.prof)))
}

# google_total FILE: the bytes that google-pprof finds in use.
google_total() {
	google-pprof --text --show_bytes grow "$1" 2>/dev/null | sed -n 's/^Total: \([0-9]*\) .*/\1/p'
}

@test "mapped regions, which the header leaves out, are no damage" {
	needs google-pprof
	build_with tcmalloc
	HEAPPROFILE=both HEAP_PROFILE_MMAP=1 ./grow
	HEAPPROFILE=only HEAP_PROFILE_ONLY_MMAP=1 ./grow
	for file in {both,only}.0001.heap; do
		same "$(query .totals.inuse_space summary --strict "$file")" "$(google_total "$file")"
	done
	sed '1s/4194304/4194305/' both.0001.heap >damaged
	says 1 'but the header says 4194305' summary --strict damaged
}

@test "a table of symbols names the frames" {
	local file=$FIXTURES/faults/pprof-symbolized.prof
	same "$(query '[.rows[] | .function, .self.samples, .inclusive.samples]' \
		summary --strict --inclusive "$file")" '["root",300,5500,"read_feed",5200,5200]'
	head -n 3 "$file" >in
	says 1 'cut short: the file ends among its symbols' summary --from gperftools-cpu in
}

@test "a long table of symbols may stand before a heap" {
	{
		printf '%s\n' '--- symbol' binary=demo '0x10 main--Index::operator--' '0x20 _Z4fillv'
		seq -f '0x%g0000 unused' 9000
		printf '%s\n' --- '--- heap' 'heap profile: 3: 700 [3: 700] @ heapprofile' \
			'1: 500 [1: 500] @ 0x20 0x11' '2: 200 [2: 200] @ 0x10'
	} >in
	same "$(proftool convert --strict --to folded in | grep -v '^#' | LC_ALL=C sort)" \
		"$(printf '%s\n' 'main;Index::operator-- 200' 'main;Index::operator--;fill() 500')"
}

@test "what google-pprof --raw writes needs no binary" {
	needs google-pprof
	build_with tcmalloc
	HEAPPROFILE=run ./grow
	google-pprof --raw grow run.0001.heap >raw
	rm grow
	same "$(cost inclusive samples grow --strict raw)" 4194304
	same "$(cost inclusive samples main raw)" 4194304
}
