#!/usr/bin/env bats
# What holds for every reader and every writer, whatever the format.

load helpers

TEXT_FORMATS=(callgrind cachegrind massif hp memcheck dhat gperftools-heap folded lcov cobertura)
SAMPLES=$FIXTURES/samples

# profile FORMAT NAME COUNT...: the function NAME has a record for each COUNT, on lines of their own.
profile() {
	local name=$2 count
	case $1 in
	callgrind)
		printf '%s\n' 'events: A' "fn=$name"
		for count in "${@:3}"; do echo "1 $count"; done
		;;
	cachegrind)
		printf '%s\n' 'cmd: x' 'events: A' fl=a.c "fn=$name"
		for count in "${@:3}"; do echo "1 $count"; done
		echo "summary: ${3:-0}"
		;;
	massif)
		printf '%s\n' 'cmd: x' 'time_unit: i' snapshot=0 time=0 "mem_heap_B=${3:-0}" \
			"mem_heap_extra_B=${4:-0}" mem_stacks_B=0 heap_tree=detailed "n$(($# > 2)): ${3:-0} root"
		(($# == 2)) || echo " n0: $3 0x1: $name"
		;;
	hp)
		printf '%s\n' 'JOB "x"' 'BEGIN_SAMPLE 0.0'
		for count in "${@:3}"; do echo "$name $count"; done
		echo 'END_SAMPLE 0.0'
		;;
	memcheck)
		echo '<valgrindoutput>'
		for count in "${@:3}"; do
			echo "<error><kind>Leak_DefinitelyLost</kind><xwhat><leakedbytes>$count</leakedbytes>" \
				"<leakedblocks>1</leakedblocks></xwhat><stack><frame><fn>$name</fn></frame></stack></error>"
		done
		echo '</valgrindoutput>'
		;;
	dhat)
		echo '{"dhatFileVersion":2,"pps":[{"tb":0,"fs":[1]}'
		for count in "${@:3}"; do echo ",{\"tb\":$count,\"fs\":[1]}"; done
		echo "],\"ftbl\":[\"[root]\",\"0x1: $name\"]}"
		;;
	gperftools-heap)
		echo "heap profile: $(($# - 2)): ${3:-0} [0: 0] @ heap/2"
		for count in "${@:3}"; do printf '1: %s [0: 0] @ 0x2\n#\t0x1\t%s+0x1\ta.go:1\n' "$count" "$name"; done
		;;
	folded)
		echo 'main;idle 0'
		for count in "${@:3}"; do echo "main;$name $count"; done
		;;
	lcov)
		echo SF:a.c
		(($# == 2)) || echo "FN:1,$name"
		for count in "${@:3}"; do echo "DA:1,$count"; done
		echo end_of_record
		;;
	cobertura)
		echo '<coverage><class filename="a.c">'
		(($# == 2)) || echo "<method name=\"$name\"><line number=\"1\" hits=\"1\"/></method>"
		for count in "${@:3}"; do echo "<line number=\"1\" hits=\"$count\"/>"; done
		echo '</class></coverage>'
		;;
	esac
}

# refused_at_a_line PART FILE
refused_at_a_line() {
	run -1 proftool summary "$2"
	contains "$output" "$1"
	[[ $output =~ ^proftool:\ $2:[0-9]+:\  ]]
}

# repeat COUNT TEXT
repeat() {
	printf "%$1s" '' | sed "s|.|$2|g"
}

@test "Latin-1 in a name is the same name as in UTF-8" {
	for format in "${TEXT_FORMATS[@]}"; do
		for name in $'caf\xe9' $'caf\xc3\xa9'; do
			profile "$format" "$name" 7 >"$format.in"
			same "$format $(query '[.rows[] | select(any(.self[]; . == 7)).function]' summary --strict "$format.in")" \
				"$format [\"café\"]"
		done
	done
}

@test "an empty name is an unknown one" {
	for format in callgrind cachegrind massif memcheck dhat gperftools-heap lcov cobertura; do
		profile $format '' 7 >"$format.in"
		same "$format $(query '[.rows[] | select(any(.self[]; . == 7)).function]' summary --strict "$format.in")" \
			"$format [\"???\"]"
	done
}

@test "a profile with no costs is all zeros, to every command and writer" {
	for format in "${TEXT_FORMATS[@]}"; do
		profile "$format" f >"$format.in"
	done
	printf '\n\2\10\1\62\0\62\1A' >pprof.in
	printf '\0\0\0\0\3\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0' >gperftools-cpu.in
	for format in "${TEXT_FORMATS[@]}" pprof gperftools-cpu; do
		same "$(query .format info --strict "$format.in")" "$format"
		same "$format $(query '[.totals[] | values] | unique' summary --strict "$format.in")" "$format [0]"
		proftool diff "$format.in" "$format.in"
		proftool report "$format.in" -o page.html
		for target in callgrind cachegrind pprof folded; do
			proftool convert "$format.in" --to $target -o out
			same "$format $(query '[.totals[] | values] | unique' summary --strict out)" "$format [0]"
		done
	done
}

@test "a count that is damaged, or past 64 bits, is refused at its line" {
	for format in "${TEXT_FORMATS[@]}"; do
		# In coverage, 2^64 is how JavaScript prints a counter that has wrapped.
		[[ $format == @(lcov|cobertura) ]] && count=28446744073709551616 || count=18446744073709551616
		profile "$format" f "$count" >"$format.in"
		refused_at_a_line "$count" "$format.in"
		[[ $format != folded ]] || continue
		profile "$format" f 1x2 >"$format.in"
		refused_at_a_line '' "$format.in"
	done
}

@test "a sum past 64 bits is refused" {
	for format in "${TEXT_FORMATS[@]}"; do
		profile "$format" f 9223372036854775807 1 >"$format.in"
		says 1 '64 bits' summary "$format.in"
	done
}

@test "a name past 16 MiB is refused" {
	for format in "${TEXT_FORMATS[@]}"; do
		profile "$format" @@ 7 >short
		whole=$(<short)
		{
			printf %s "${whole%%@@*}"
			head -c $((17 << 20)) /dev/zero | tr '\0' x
			echo "${whole#*@@}"
		} >long
		says 1 'limit of 16 MiB' summary --from "$format" long
	done
}

@test "lines that end in a bare carriage return are refused as such, but in XML and JSON" {
	for sample in callgrind.out cachegrind.out massif.out xtree.ms early-massif.hp lcov.info go.heap; do
		tr '\n' '\r' <"$SAMPLES/$sample" >in
		says 1 'bare carriage return' summary in
	done
	for sample in memcheck.xml cobertura.xml dhat.json; do
		tr '\n' '\r' <"$SAMPLES/$sample" >in
		same "$(query .totals summary in)" "$(query .totals summary "$SAMPLES/$sample")"
	done
}

@test "XML, JSON and formulas may be nested 256 deep, and no more" {
	for depth in 256 257; do
		inner=$((depth - 1))
		for root in valgrindoutput coverage; do
			echo "<$root>$(repeat $inner '<a>')$(repeat $inner '</a>')</$root>" >$root.$depth
		done
		echo "{\"dhatFileVersion\":2,\"pps\":[],\"x\":$(repeat $inner '[')$(repeat $inner ']')}" >json.$depth
	done
	for file in valgrindoutput coverage json; do
		proftool summary --strict $file.256
		refused_at_a_line 'limit of 256' $file.257
	done
	profile callgrind f 7 >in
	same "$(query .totals.B summary in --derive "B = $(repeat 256 '(')A$(repeat 256 ')')")" 7
	says 2 'limit of 256' summary in --derive "B = $(repeat 257 '(')A$(repeat 257 ')')"
}

@test "XML entity declarations are refused" {
	echo text >other
	for root in valgrindoutput coverage; do
		for entity in 'a "b"' 'a SYSTEM "other"' '% a "b"'; do
			echo "<!DOCTYPE $root [<!ENTITY $entity>]><$root/>" >in
			refused_at_a_line 'entity declarations' in
		done
	done
}

@test "a protobuf length past the end takes no memory" {
	printf '\n\2\10\1\62\0\62\1A\22\2\20\7' >start
	printf '\22\177' | cat start - >record
	same "$(query .totals.A summary record)" 7
	says 1 'cut short' summary --strict record
	printf '\22\377\377\377\377\377\377\377\377\177' | cat start - >huge
	says 1 'limit of 16 MiB' summary huge
	printf '\22\2\12\177' | cat start - >inner
	says 1 'damaged pprof data in a sample' summary inner
}

@test "stacks made from a call graph have no recursion levels" {
	for format in pprof folded massif; do
		proftool convert "$SAMPLES/callgrind.out" --to $format -o out
		same "$format $(cost self Ir walk out)" "$format 1250"
	done
}

@test "Cobertura keeps call counts, and the lines of each function" {
	printf '%s\n' SF:a.c FN:1,1,loop FNDA:2,loop DA:1,50 DA:5,1 end_of_record >in
	proftool convert in -o out.xml
	same "$(query '[.rows[] | [.function, .self.Calls, .self.ExecCount]] | sort' summary out.xml)" \
		'[["???",0,1],["loop",2,50]]'
}

@test "a conversion owns up to the details that it drops" {
	printf '%s\n' 'positions: instr line' 'event: A : Apples' 'events: A' fn=f '0x10 1 7' >in
	for format in massif pprof; do
		says 0 'addresses' convert in --to $format -o out
	done
	for format in cachegrind pprof; do
		says 0 'the descriptions of events' convert in --to $format -o out
	done
	# One sample, in column 3 of a function that starts on line 9 and has the symbol B.
	printf '\n\2\10\1\62\0\62\1A\62\1B\22\4\10\1\20\7\42\10\10\1\42\4\10\1\30\3\52\10\10\1\20\1\30\2\50\11' >in
	for lost in 'column numbers' 'start lines' 'mangled names'; do
		says 0 "$lost" convert in -o out.pb.gz
	done
}

@test "text that only looks like a remark of ours is not written as one" {
	printf '%s\n' '# libprof: event A level' 'desc: x libprof: event' 'desc: xtree.produce_report' \
		'events: A' fn=f '1 7' >in
	for format in callgrind massif pprof; do
		proftool convert in --to $format -o out
		same "$(query .totals.A summary --strict out)" 7
	done
}

@test "events that would be written alike are refused" {
	printf 'events: a\1 a\2\nfn=f\n1 2 3\n' >in
	says 1 'two events would both be written as "a_"' convert in --to callgrind
}

@test "a line with two counts is not taken for one in silence" {
	profile hp 'a 1 b' 2 >in
	same "$(query '[.rows[] | [.function, .self.bytes]]' summary in)" '[["b",2],["a",1]]'
	printf '%s\n' 'main;a 10 20' 'main;b 1 2' >in
	says 0 'every line ends in two counts' summary in
}

@test "a negative size is refused" {
	for format in massif hp memcheck dhat; do
		profile $format f -7 >"$format.in"
		refused_at_a_line -7 "$format.in"
	done
}

@test "a stack past 1,000,000 frames is refused" {
	frames() { yes "$1" | head -n 1000001 | tr -d '\n'; }
	echo "$(frames 'f;') 1" >folded
	echo "{\"dhatFileVersion\":2,\"pps\":[{\"tb\":1,\"fs\":[$(frames 1,)1]}]}" >dhat
	printf 'heap profile: 1: 1 [1: 1] @ heapprofile\n1: 1 [1: 1] @%s\n' "$(frames ' 0x1')" >gperftools-heap
	profile memcheck f 1 >short
	sed 's|<frame>.*||;2q' short | cat - <(frames '<frame/>' | fold -w 800) <(echo '</stack></error>') >memcheck
	for format in folded dhat gperftools-heap memcheck; do
		says 1 'limit of 1,000,000 frames' summary --from $format $format
	done
}

@test "a name that starts with control codes is not read back as an id" {
	printf 'events: A\nfl=\1\nfn=\1\n1 1\nfn=\1(3)\n1 2\n' >in
	for format in callgrind cachegrind; do
		proftool convert in --to $format -o out
		same "$(query '[.rows[].function]' summary --strict out)" '["(3)","???"]'
	done
}
