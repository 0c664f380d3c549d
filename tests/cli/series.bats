# Several inputs as one timeline, and the limit on a row's growth. The figures are arithmetic's.

load helpers

# run_of N PARSE [HASH]: the folder of a benchmark's Nth run, built in a folder of its own.
run_of() {
	mkdir "run-$1"
	touch "run-$1/valgrind.log.90$1"
	cat >"run-$1/callgrind.out.90$1" <<-PROFILE
		pid: 90$1
		cmd: ./bench
		events: Ir
		ob=/build/$1/bench
		fl=/build/$1/src/main.c
		fn=main
		3 100
		cfl=/build/$1/src/parse.c
		cfn=parse.isra.$1
		calls=1 10
		4 $2
		fl=/build/$1/src/parse.c
		fn=parse.isra.$1
		10 $2
		fl=/build/$1/src/hash.c
		fn=hash
		20 ${3:-5000}
	PROFILE
}

history() {
	for n in 1 2 3 4 5 6; do
		run_of $n $((1000 * n)) $((n < 4 ? 5000 : 7000))
	done
}

@test "annotate shows the lines of the input that --snapshot chooses" {
	history
	same "$(query '.files[] | select(.file | endswith("parse.c")) | .lines[].self.Ir' \
		annotate --series run-* --snapshot 2)" 3000
}

# moment TIME BYTES: what vgdb's detailed_snapshot writes.
moment() {
	cat <<-PROFILE
		desc: (none)
		cmd: ./server
		time_unit: i
		#-----------
		snapshot=0
		#-----------
		time=$1
		mem_heap_B=$(($2 + 500))
		mem_heap_extra_B=0
		mem_stacks_B=0
		heap_tree=detailed
		n2: $(($2 + 500)) (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
		 n0: $2 0x10: remember (server.c:20)
		 n0: 500 0x20: configure (server.c:9)
	PROFILE
}

moments() {
	for n in 1 2 3 4 5 6; do
		moment $((700 * n)) $((1000 * n)) >snap.$n
	done
}

# varint N
varint() {
	local n=$1
	for (( ; n > 127; n >>= 7)); do printf '\\x%02x' $((n & 127 | 128)); done
	printf '\\x%02x' "$n"
}

# goroutines SECONDS COUNT: a pprof file that was taken then, with COUNT (below 128) in serve().
goroutines() {
	printf '\x0a\x04\x08\x01\x10\x02\x12\x04\x08\x01\x10%b' "$(varint "$2")"
	printf '\x22\x06\x08\x01\x22\x02\x08\x01\x2a\x04\x08\x01\x10\x03'
	printf '\x32\x00\x32\x09goroutine\x32\x05count\x32\x05serve'
	printf '\x48%b' "$(varint $(($1 * 1000000000)))"
}

values() {
	NAME=$1 query '.bands[] | select(.name == env.NAME) | .values' graph --series "${@:2}"
}

@test "a benchmark's runs line up across build folders, by function, file and line" {
	history
	same "$(values parse run-*/)" '[1000,2000,3000,4000,5000,6000]'
	same "$(values hash run-*/)" '[5000,5000,5000,7000,7000,7000]'
	same "$(query '[.times, .time_unit, .inputs[5], .totals[5]]' graph --series run-*/)" \
		'[[1,2,3,4,5,6],"inputs","run-6",13100]'
	for by in file line; do
		same "$(query '[.bands[] | select(.name | test("parse")) | .values]' \
			graph --series --by $by run-*/)" '[[1000,2000,3000,4000,5000,6000]]'
	done
	same "$(query '[.bands[].values[0]]' graph --series --by object run-*/)" '[6100]'
}

@test "the history is one table in CSV and Markdown, and names the runs on the axis" {
	history
	run -0 proftool graph --series --format csv --threshold 0 --order name run-2 run-1
	same "$(tr -d '\r' <<<"$output")" "input,time,total,detailed,hash,main,parse
run-2,1,7100,true,5000,100,2000
run-1,2,6100,true,5000,100,1000"
	run -0 proftool graph --series --format markdown --threshold 0 --order name run-*/
	contains "$(tr -d ' `' <<<"$output")" '|run-6|6|13,100|7,000|100|6,000|'
	contains "$(proftool graph --series --format text run-*/ | tr -s ' ')" 'run-1 run-2 run-3'
	proftool graph --series -o history.svg run-*/
	contains "$(cat history.svg)" '>run-4<'
}

@test "a series is never added up, and its costs are not charged to callers" {
	history
	same "$(cost self Ir parse --series run-*/)" 6000
	same "$(cost inclusive Ir main --series --snapshot 1 run-*/)" 2100
	same "$(cost self Ir parse --series --end 3 run-*/)" 3000
	contains "$(proftool summary --series run-*/)" 'from run-6: the greatest of 6'
}

@test "diff compares the ends of a series, or any two of its inputs" {
	history
	local changes='[.rows[] | select(.change.Ir != 0) | [.function, .change.Ir]]'
	same "$(query "$changes" diff --series run-*/)" '[["parse",5000],["hash",2000]]'
	same "$(query "$changes" diff --series --start 2 --end 3 run-*/)" '[["parse",1000]]'
	same "$(query "$changes" diff --series --snapshot 4,last .)" '[["parse",1000]]'
	says 3 parse diff --series --fail-row-growth 50% run-*/
	says 2 'take --snapshot OLD,NEW' diff --series --snapshot last run-*/
	says 2 'nothing to compare' diff --series --fail-growth 0 run-1
}

@test "summary --growth says what crept up, and what stepped up" {
	history
	same "$(query '[.rows[] | [.function, .change, .trend]]' summary --growth --series run-*/)" \
		'[["parse",5000,"growing"],["hash",2000,"steady"],["main",0,"steady"]]'
	says 3 'parse grows by 5,000 Ir' summary --series --fail-leak 4000 run-*/
	run_of 7 1000
	same "$(query '[.rows[] | select(.trend == "growing")]' summary --growth --series run-*/)" '[]'
}

@test "snapshots of one process keep Massif's clock" {
	moments
	same "$(values remember snap.*)" '[1000,2000,3000,4000,5000,6000]'
	same "$(query '[.times, .time_unit]' graph --series snap.*)" '[[700,1400,2100,2800,3500,4200],"i"]'
	same "$(query '.rows[0] | [.function, .growth]' summary --growth --series snap.*)" '["remember",5000]'
	mkdir all
	cp snap.* all
	moment 7000 10000 >all/snap.10
	echo 'a log' >all/notes
	same "$(values remember all)" '[1000,2000,3000,4000,5000,6000,10000]'
	proftool convert --series snap.* -o joined.ms
	same "$(query '[.snapshots[].totals.bytes]' info joined.ms)" '[1500,2500,3500,4500,5500,6500]'
}

@test "the order given holds, with a warning where it looks mistaken" {
	moments
	says 0 'snap.1 was recorded before snap.3' graph --series --format csv snap.3 snap.1
	same "$(query '[.times, .totals]' graph --series snap.3 snap.1)" '[[1,2],[3500,1500]]'
	run_of 2 10
	run_of 10 20
	says 0 'run-10/ comes before run-2/' graph --series --format csv run-10/ run-2/
}

@test "a whole heap profile stands for its peak, and a snapshot may lack detail" {
	moments
	same "$(query .totals graph --series "$FIXTURES/samples/massif.out" snap.1)" '[1360,1500]'
	sed -i 's/=detailed/=empty/; /n[02]: /d' snap.2
	same "$(query '[.totals, .detailed]' graph --series snap.[123])" '[[1500,2500,3500],[true,false,true]]'
}

@test "pprof's timestamps are the clock, and goroutines are not added up" {
	goroutines 1700000000 10 >g_20231114_235900.pb
	goroutines 1700000060 25 >g_20231115_000000.pb
	goroutines 1700000180 40 >g_20231115_000200.pb
	same "$(query '[.times, .time_unit, .totals]' graph --series g_*)" '[[0,60,180],"seconds",[10,25,40]]'
	same "$(query .totals.goroutine summary --series g_*)" 40
	says 0 'with --series' summary g_*
	says 0 'taking 000000 for the number of a dump' summary g_20231115_*
	same "$(query '[.snapshots[].pid] | unique' info g_*)" '[null]'
	# The same files, of an event that is a flow.
	sed -i s/goroutine/cpu_ticks/ g_*
	says 0 '--series puts them on one timeline' summary g_*
	same "$(query .totals.cpu_ticks summary g_*) $(query .totals graph --series g_*)" '75 [10,25,40]'
}

@test "a number is no pid where the contents or the name say otherwise" {
	moments
	cp snap.1 massif.out.4242
	same "$(query '[.snapshots[].pid] | unique' info snap.* massif.out.4242)" '[null]'
	while read -r name pid; do
		cp "$FIXTURES/samples/massif.out" "$name"
		same "$name $(query '.snapshots[0].pid' info "$name")" "$name $pid"
	done <<-'TABLE'
		massif.out.7 7
		heap.4242 4242
		heap.3 null
		heap.0120 null
		heap.20240131 null
	TABLE
}

@test "inputs that look like a series are told of the flag" {
	moments
	says 0 'with --series' summary snap.*
	history
	says 1 '--series' graph run-*/
	says 1 '--series' summary --growth run-*/
}

@test "what cannot be a series is refused, by name" {
	moments
	history
	says 1 'snap.1: cannot be combined' graph --series run-1 snap.1
	says 1 'coverage makes no --series' summary --series "$FIXTURES/samples/lcov.info"
	says 1 'only a --series of heaps' convert --series run-*/
	mkdir run-8
	says 1 'run-8/: no profile is there' graph --series run-*/
	printf 'events: Ir Dr\nfn=main\n1 5 5\n' >wider
	says 0 'run-1: it does not record Dr' summary --series wider run-1
}

@test "--fail-row-growth names the row that a total hides" {
	run_of 1 1000 5000
	run_of 2 1200 4800
	says 0 '' diff --fail-growth 0 run-1 run-2
	says 3 'parse grows from 1,000 to 1,200 Ir (+20.00%), past the limit of 10%' \
		diff --fail-row-growth 10% --top 1 run-1 run-2
	says 3 'parse.c:10 grows' diff --fail-row-growth Ir=199 --by line run-1 run-2
	says 3 'as does 1 more' diff --fail-row-growth 10% --inclusive run-1 run-2
	says 0 '' diff --fail-row-growth 20% --fail-row-growth 200 run-1 run-2
	# parse is 19.7% of the total.
	says 3 'parse grows' diff --fail-row-growth 10% --threshold 19 run-1 run-2
	says 0 '' diff --fail-row-growth 10% --threshold 20 run-1 run-2
	says 3 'no row is left' diff --fail-row-growth 10% --threshold 99 run-1 run-2
	printf 'fn=extra\n1 3\n' >>run-2/callgrind.out.902
	says 3 'extra grows from 0 to 3 Ir (new)' diff --fail-row-growth 50% run-1 run-2
}
