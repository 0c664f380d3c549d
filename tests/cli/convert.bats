#!/usr/bin/env bats
# proftool convert: what it chooses, keeps and refuses. consumers.bats has the other programs' views.

load helpers

# A heap of 100, 300 (with no tree), 400 and 200 bytes, at 0, 1, 3 and 4 ms.
write_heap() {
	snapshot() {
		printf '#-----------\nsnapshot=%s\n#-----------\ntime=%s\nmem_heap_B=%s\n' "${@:1:3}"
		printf 'mem_heap_extra_B=%s\nmem_stacks_B=0\nheap_tree=%s\n' "${@:4:2}"
		(($# == 5)) || printf '%s\n' "n${6}: $3 (page allocation syscalls) mmap" "${@:7}"
	}
	{
		printf 'desc: --time-unit=ms\ncmd: ./app #1\ntime_unit: ms\n'
		snapshot 0 0 100 0 detailed 2 ' n0: 75 0x4A: load (a.c:3)' ' n0: 25 0x5B: ??? (in /lib/b.so)'
		snapshot 1 1 292 8 empty
		snapshot 2 3 390 10 peak 3 ' n1: 300 0x4A: load (a.c:3)' '  n0: 300 0x6C: main (a.c:9)' \
			" n0: 90 in 4 places, all below massif's threshold (0.50%)" ' n0: 0 0x7D: ???'
		snapshot 3 4 200 0 detailed 1 " n0: 200 in 1 place, below massif's threshold (0.50%)"
	} >heap.ms
}

write_parts() {
	printf '%s\n' '# callgrind format' 'pid: 7' 'part: 1' 'desc: Cache: small' 'desc: Trigger: one' \
		'events: Ir' 'fl=a.c' 'fn=f' '3 10' 'cfn=g' 'calls=2 8' '4 5' 'fn=g' '8 5' \
		'part: 2' 'desc: Cache: small' 'desc: Trigger: two' \
		'events: Ir' 'fl=a.c' 'fn=f' '3 1' 'cfn=g' 'calls=0 8' '4 20' 'fn=g' '8 20' >parts.out
}

@test "the format is that of --to, or of the output's name, or callgrind" {
	write_heap
	while read -r want flags; do
		# shellcheck disable=SC2086 # Several words.
		proftool convert heap.ms $flags 2>/dev/null
		same "$(query .format info "${flags##* }")" "$want"
	done <<-EOF
		callgrind -o plain
		cachegrind -o cachegrind.out.1
		massif -o a.ms
		hp -o a.hp
		pprof -o a.pb.gz
		folded -o a.folded
		hp --to hp -o b.ms
	EOF
	same "$(proftool convert <heap.ms 2>/dev/null | head -n 1)" '# callgrind format'
}

@test "Massif and .hp files come back byte for byte" {
	write_heap
	printf '%s\n' 'JOB "a ""b"""' 'DATE "Mon"' 'SAMPLE_UNIT "ms"' 'VALUE_UNIT "bytes"' \
		'BEGIN_SAMPLE 0.0' 'END_SAMPLE 0.0' 'MARK 0.25' 'BEGIN_SAMPLE 0.5' $'0x1F:f\t7' \
		$'(12)g/main\t0' 'END_SAMPLE 0.5' 'MARK 9.0' >marks.hp
	for input in heap.ms "$CASES/massif-stl-leak.out" marks.hp; do
		proftool convert --to "$(query .format info "$input")" "$input" 2>&1 | diff "$input" -
	done
}

@test "the parts of one Callgrind file stay apart, with their labels and counts" {
	write_parts
	says 0 'callgrind_annotate needs --merge' convert parts.out -o out
	same "$(query '[.snapshots[] | [.pid, .totals.Ir]]' info out)" '[[7,15],[7,21]]'
	same "$(grep -E '^(part|desc|calls)' out | cut -d ' ' -f 1,3 | xargs)" \
		'part: desc: small desc: one calls=2 part: desc: small desc: two calls=0'
}

@test "--merge adds parts up, and keeps the descriptions that they share" {
	write_parts
	proftool convert --merge parts.out -o out
	same "$(query '[.snapshots[] | [.pid, .totals.Ir]]' info out)" '[[7,36]]'
	same "$(grep '^desc' out | xargs)" 'desc: Cache: small desc: Merged: the sum of 2 parts'
	same "$(grep -A 1 '^calls' out | xargs)" 'calls=2 +5 +1 25'
}

@test "several inputs are added up by event name, unless --snapshot all keeps them apart" {
	printf 'events: A B\nfn=f\n1 1 2\n' >one
	printf 'events: C B\nfn=f\n1 10 20\n' >two
	for format in callgrind cachegrind; do
		same "$(proftool convert --to $format one two 2>/dev/null | grep -E '^(events|1 )' | xargs)" \
			'events: A B C 1 1 22 10'
	done
	proftool convert --snapshot all one two -o out
	same "$(query '[.snapshots[].totals.B]' info out)" '[2,20]'
}

@test "a heap gives its peak, a snapshot, its spacetime, or each tree as a part" {
	write_heap
	says 0 'only the greatest detailed snapshot is written' convert heap.ms -o out
	same "$(query .totals.bytes summary out) $(cost inclusive bytes main out)" '400 300'
	for format in callgrind cachegrind massif; do
		proftool convert --to $format --snapshot 0 heap.ms -o out
		same "$(cost self bytes load out)" 75
		proftool convert --to $format --spacetime heap.ms -o out
		same "$(query .totals.bytes summary out)" $((200 * 1 + 350 * 2 + 300 * 1))
		same "$(query '.events[0].unit' info out)" 'bytes x ms'
	done
	says 0 'drops the snapshots that have no details (1 of 4)' convert --snapshot all heap.ms -o all
	proftool convert all -o again
	for file in all again; do
		same "$(query '[.snapshots[] | [.time, .totals.bytes]]' info $file)" \
			'[[0,100],[3,400],[4,200]]'
	done
}

@test "calls made from stacks have a count of 1 and true recursion levels" {
	printf 'main;f;f;f 8\nmain;f 1\n' >stacks
	proftool convert stacks -o out
	contains "$(<out)" 'desc: Calls: made from stacks'
	same "$(grep -c '^calls=1 ' out) $(grep -c '^calls=' out)" '3 3'
	contains "$(<out)" "f'3"
	same "$(cost inclusive samples f out)" 9
}

@test "a snapshot with no tree keeps its total in .hp, in the bands that a graph gives it" {
	write_heap
	says 0 'bands are estimates' convert heap.ms -o out.hp
	# A third of the way, the three have 150, 16.7 and 30. The 95.3 that are missing are shared
	# as the squares of their changes, 225, 25 and 90.
	same "$(sed -n '/^BEGIN_SAMPLE 1.0/,/^END/p' out.hp | xargs)" \
		'BEGIN_SAMPLE 1.0 heap-admin 8 load 231 ???@b.so 18 (below_threshold) 43 END_SAMPLE 1.0'
	contains "$(head -n 1 out.hp)" estimated
}

@test "a .hp file becomes a Massif file in milliseconds, with its peak marked" {
	printf '%s\n' 'JOB "a"' 'DATE ""' 'SAMPLE_UNIT "seconds"' 'VALUE_UNIT "bytes"' \
		'BEGIN_SAMPLE 0.007' 'f 5' 'stack(s) 9' 'END_SAMPLE 0.007' \
		'BEGIN_SAMPLE 1.0005' 'f 13' 'END_SAMPLE 1.0005' >in.hp
	same "$(proftool convert --to massif in.hp | grep -E '^(time|mem_stacks|heap_tree)' | xargs)" \
		'time_unit: ms time=7 mem_stacks_B=9 heap_tree=peak time=1000.5 mem_stacks_B=0 heap_tree=detailed'
}

@test "a call graph becomes a Massif tree that says it is an estimate" {
	printf '%s\n' 'events: Ir' 'fn=a' 'cfn=c' 'calls=1 0' '0 10' 'fn=b' 'cfn=c' 'calls=1 0' '0 30' \
		'fn=c' '0 20' 'cfn=d' 'calls=1 0' '0 20' 'fn=d' '0 20' >graph
	says 0 'an estimate' convert graph -o out.ms
	contains "$(head -n 1 out.ms)" 'libprof: estimate'
	same "$(cost self Ir d out.ms) $(cost inclusive Ir b out.ms)" '20 30'
	same "$(query '.events[0].unit' info out.ms)" ''
}

@test "formulas are read back from every format that keeps all events" {
	for format in callgrind cachegrind massif; do
		proftool convert --to $format --derive 'Missed = DebugInfo - Executed' \
			"$CASES/callgrind-ratio-formula.out" -o out
		same "$(query '[.totals.Coverage, .totals.Missed]' summary out)" '[0.4,6]'
	done
}

@test "--show picks events, and --focus and --hide pick costs" {
	printf '%s\n' 'events: A B C' 'fn=f' '1 1 2 3' 'cfn=g' 'calls=1 5' '2 10 20 30' \
		'fn=g' '5 10 20 30' >in
	for format in callgrind cachegrind massif; do
		proftool convert --to $format --show C,A in -o out
		same "$(query .totals summary out)" '{"C":33,"A":11}'
		proftool convert --to $format --focus '^g$' in -o out
		same "$(query .totals.B summary out)" 20
		proftool convert --to $format --hide '^g$' in -o out
		same "$(cost self B f out)" 22
	done
}

@test "notes name what is dropped, and nothing else" {
	write_parts
	says 0 'the conversion drops callers' convert --to cachegrind parts.out
	says 0 'the parts are added up' convert --to cachegrind parts.out
	says 0 'drops marks' convert --to massif "$CASES/hp-address-band.hp"
	same "$(proftool convert --to cachegrind "$CASES/cachegrind-diff-lambdas.out" 2>&1 >out)" ''
}

@test "a new line in a name stays on its line" {
	printf '%s\n' '{"dhatFileVersion":2,"mode":"heap","verb":"Allocated","bklt":false,"bkacc":false,' \
		'"cmd":"a\nb","pid":1,"tu":"instrs","Mtu":"Minstr","te":1,"pps":[{"tb":5,"tbk":1,"fs":[1]}],' \
		'"ftbl":["[root]","0x1: f\n9 9 (a\nfn=b.c:1)"]}' >dhat.json
	for format in callgrind cachegrind massif; do
		proftool convert --to $format dhat.json -o out
		same "$(query '[.rows[] | [.function, .file, .self.tb]]' summary --strict out)" \
			'[["f 9 9","a fn=b.c",5]]'
	done
}

@test "a conversion with no meaning is refused, with one that works, and leaves no file" {
	write_heap
	write_parts
	printf 'SF:a.c\nDA:1,1\nend_of_record\n' >lines.info
	says 1 'is not of a heap; callgrind' convert parts.out -o out.hp
	says 1 'negative costs' convert "$CASES/cachegrind-diff-lambdas.out" -o out.ms
	says 1 'lcov, cobertura' convert lines.info -o out.ms
	says 2 'takes no --snapshot' convert --snapshot 2 heap.ms -o out.hp
	says 2 'holds one snapshot' convert --snapshot all heap.ms -o out.folded
	says 2 'not both' convert --snapshot all --merge parts.out -o out.kcg
	says 2 'only recorded events' convert --show 'Ir * 2' parts.out -o out.kcg
	says 2 'did you mean "massif"' convert --to masif heap.ms
	same "$(echo out*)" 'out*'
}

@test "pprof is not written to a terminal" {
	needs script
	write_parts
	run -2 script -qec 'proftool convert --to pprof parts.out' /dev/null
	contains "$output" 'pprof is binary'
}

@test "a chain of 100,000 calls and a tree as deep go through every writer" {
	awk 'BEGIN {
		print "events: Ir"
		for (i = 1; i < 100000; i++)
			printf "fn=f%d\n1 1\ncfn=f%d\ncalls=1 1\n1 %d\n", i, i + 1, 100000 - i
		print "fn=f100000\n1 1"
	}' >chain
	awk 'BEGIN { for (i = 1; i < 100000; i++) printf "f%d;", i % 7; print "leaf 5" }' >stack
	for format in callgrind cachegrind massif; do
		proftool convert --to $format chain -o out
		same "$(query .totals.Ir summary --top 1 out)" 100000
		proftool convert --to $format stack -o out
		same "$(cost self samples leaf out)" 5
	done
	same "$(cost inclusive samples f1 out)" 5
	proftool convert --to massif out | cmp - out
}
