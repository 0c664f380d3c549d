#!/usr/bin/env bats

load helpers

# source_file PATH [LINES]: each line says where it is.
source_file() {
	mkdir -p "$(dirname "$1")"
	seq -f "$1 line %g" "${2:-3}" >"$1"
}

# flat PATH...: a profile in which line 2 of the Nth file costs N.
flat() {
	local path cost=0
	echo "events: Ir"
	for path; do
		printf 'fl=%s\nfn=f%s\n2 %s\n' "$path" $cost $((++cost))
	done
}

# found ARGUMENT...: where each file was found, in the order in which flat was given them.
found() {
	query '[.files | reverse[] | .found // "-"] | join(" ")' annotate "$@"
}

# text ARGUMENT...: the report, with single spaces.
text() {
	proftool annotate "$@" | tr -s ' ' | sed 's/^ //'
}

@test "a moved tree is annotated as typed, with figures known from its source" {
	needs valgrind
	mkdir -p old/src
	cp "$PROGRAMS/pool.c" old/src
	cc -g -O0 "$PWD/old/src/pool.c" -o pool
	valgrind -q --tool=massif --detailed-freq=1 ./pool
	mv old new
	contains "$(text --src-root new --alloc-fn pool_get)" "48.8 KiB 62.5% 18 chunks[1] = pool_get(50000);"
	same "$(query '.files[0] | [.found, (.lines | map([.line, .self.bytes]))]' annotate -I new)" \
		'["new/src/pool.c",[[8,80000]]]'
}

@test "the longest suffix wins, over the recorded path too" {
	source_file old/net/util.c
	source_file new/net/util.c
	source_file new/db/util.c
	flat "$PWD/old/net/util.c" /gone/db/util.c >out
	same "$(found out)" "$PWD/old/net/util.c -"
	same "$(found out -I new)" "new/net/util.c new/db/util.c"
	same "$(found out -I new/db -I new/net/)" "new/net/util.c new/db/util.c"
	same "$(query '.files[0].lines[0].text' annotate out -I new)" "new/db/util.c line 2"
}

@test "one file never stands in for its namesake" {
	source_file src/net/util.c
	flat /old/net/util.c /old/db/util.c util.c >out
	same "$(found out -I src)" "src/net/util.c - src/net/util.c"
	source_file flat/util.c
	same "$(found out -I flat)" "- - flat/util.c"
	contains "$(text out -I flat)" "so could another"
}

@test "a tie is reported with its candidates" {
	source_file src/net/util.c
	source_file src/db/util.c
	flat util.c >out
	same "$(query '.files[0] | [.found, .candidates]' annotate out -I src)" \
		'[null,["src/db/util.c","src/net/util.c"]]'
	contains "$(text out -I src)" "any of src/db/util.c, src/net/util.c"
	same "$(found out -I src --path-map util.c=src/db/util.c)" src/db/util.c
}

@test "the system's files do not take the program's" {
	source_file src/malloc.c
	printf 'events: Ir\nob=/lib/libc.so.6\nfl=./malloc/malloc.c\nfn=free\n2 1\n' >out
	same "$(found out -I src)" -
}

@test "a folder can be tied to an object" {
	source_file one/util.c
	source_file two/util.c
	printf 'events: Ir\nob=/lib/libone.so.1\nfl=util.c\nfn=f\n2 1\nob=/lib/libtwo.so\nfn=g\n2 2\n' >out
	same "$(found out -I libone.so=one -I libtwo.so=two)" "one/util.c two/util.c"
	same "$(found out -I libone.so=one -I two)" "one/util.c two/util.c"
	says 0 'no object "libsix.so"' annotate out -I libsix.so=one
}

@test "--path-map rewrites whole components" {
	source_file here/a.c
	flat /build/a.c /builder/a.c >out
	same "$(found out --path-map /build=here)" "here/a.c -"
}

@test "link loops are safe, links are no ties, and only regular files are read" {
	source_file src/lib/a.c
	source_file beside/a.c
	source_file elsewhere/b.c
	ln -s .. src/lib/up
	ln -s .. src/above
	ln -s lib src/alias
	ln -s ../elsewhere src/vendor
	ln -s c.c src/c.c
	mkfifo src/pipe.c
	flat a.c b.c c.c pipe.c /dev/zero "$PWD/src/pipe.c" >out
	same "$(found out -I src -I src/lib)" "src/lib/a.c src/vendor/b.c - - - -"
	says 1 "not a directory" annotate out -I absent
}

@test "missing files are listed with their cost, and their lines are in the JSON" {
	flat /gone/a.c /gone/b.c >out
	contains "$(text out)" "2 66.7% /gone/b.c not found"
	contains "$(text out)" "2 files with 3 Ir (100.0%); try --src-root"
	same "$(query '.files[0].lines | map([.line, .text, .self.Ir])' annotate out)" "[[2,null,2]]"
}

@test "a source that is newer or too short is warned of" {
	source_file a.c 1
	flat a.c >out
	says 0 "a.c is shorter than the profile says" annotate out
	source_file a.c
	touch -d '1 hour ago' out
	says 0 "a.c is newer than the profile" annotate out
	touch -d '2 hours ago' a.c
	same "$(proftool annotate out 2>&1 >/dev/null)" ""
}

@test "context, threshold and conditions choose the lines" {
	source_file a.c 30
	printf 'events: Ir\nfl=a.c\nfn=f\n0 4\n1 50\n10 40\n12 5\n30 1\n' >out
	local want flags
	while IFS='|' read -r want flags; do
		# shellcheck disable=SC2086 # The flags are words.
		same "$(query '[.files[].lines[].line] | join(" ")' annotate out $flags)" "$want"
	done <<-'END'
		0 1 10 12 30|
		0 1 2 9 10 11 12 13 29 30|--context 1
		1 10 12|--threshold 5
		1 2 3 8 9 10 11 12|--threshold 10 --context 2
		1|--where Ir>40
	END
	contains "$(text out --context 1)" $'2 a.c line 2\n...\n9 a.c line 9\n40 40.0% 10 a.c line 10'
}

@test "--function and --file select" {
	source_file a.c
	printf 'events: Ir\nfl=a.c\nfn=f\n1 1\nfi=a.h\n5 2\nfl=a.c\nfn=g\n3 4\n' >out
	local places='[.files[] | "\(.file):\(.lines[].line)"] | sort | join(" ")'
	same "$(query "$places" annotate out --function '^f$')" "a.c:1 a.h:5"
	same "$(query "$places" annotate out --file '\.c$')" "a.c:1 a.c:3"
	says 2 "matches no function" annotate out --function h
	says 2 "matches no source file" annotate out --file rs
}

@test "a ratio is worked out for each line" {
	printf 'events: Dr D1mr\nfl=a.c\nfn=f\n1 1 1\n1 99 0\n2 0 3\n' >out
	same "$(query '[.files[0].lines[].self.rate]' annotate out --derive 'rate = D1mr / Dr')" "[0.01,null]"
}

@test "calls show their callee, count and cost, and jumps how often they were taken" {
	source_file a.c 9
	cat >out <<-'END'
		events: Ir
		fl=a.c
		fn=main
		2 10
		cfn=work
		calls=3 8
		2 90
		jcnd=1/4 5
		2
		jcnd=2/3 5
		2
		fn=work
		8 90
	END
	contains "$(text out)" $'10 10.0% 2 a.c line 2\n90 90.0% => work (3 calls)\n-> line 5 (taken 3/7)'
	same "$(query '.files[0].jumps | map([.line, .to_line, .taken, .executed])' annotate out)" "[[2,5,3,7]]"
}

@test "a recursive call counts nothing twice" {
	local calls='[.files[].callees[] | [.line, .calls, .inclusive[]]]'
	printf '%s\n' 'events: Ir' fl=a.c fn=f '1 10' "cfn=f'2" 'calls=1 1' '2 30' \
		"fn=f'2" '1 30' "cfn=f'2" 'calls=2 1' '2 30' >levels
	same "$(query "$calls" annotate levels)" "[[2,3,30]]"
	printf '%s\n' 'events: Ir' fl=a.c fn=f '1 40' cfn=f 'calls=3 1' '2 60' >plain
	same "$(query "$calls" annotate plain)" "[[2,3,null]]"
	printf '%s\n' 'desc: x' 'cmd: x' 'time_unit: i' snapshot=0 time=0 mem_heap_B=9 mem_heap_extra_B=0 \
		mem_stacks_B=0 heap_tree=peak 'n1: 9 (heap allocation functions)' ' n1: 9 0x1: f (a.c:1)' \
		'  n1: 9 0x2: f (a.c:2)' '   n0: 9 0x2: f (a.c:2)' >stacks
	same "$(query "$calls" annotate stacks)" "[[2,null,9]]"
}

@test "hot lines are coloured only on request, and a source's control codes never pass" {
	printf 'first\r\nhot \033[2J caf\351\r\n' >a.c
	flat a.c >out
	lacks "$(proftool annotate out)" $'\033'
	contains "$(proftool annotate out --color always | grep hot)" $'\033[1;31m'
	same "$(query '.files[0].lines[0].text' annotate out)" $'hot \033[2J café'
}

@test "CSV has a row for each line" {
	source_file a.c
	flat a.c >out
	same "$(proftool annotate out --format csv)" $'file,found,line,text,self.Ir\na.c,a.c,2,a.c line 2,1'
}

@test "coverage marks what never ran, and what ran in part" {
	source_file a.c 20
	printf 'SF:a.c\nDA:1,5\nDA:2,0\nDA:3,5\nBRDA:3,0,0,5\nBRDA:3,0,1,0\nDA:20,5\nend_of_record\n' >c.info
	contains "$(text c.info)" $'5 1 a.c line 1\n0 never ran 2 a.c line 2\n5 1 of 2 branches 3 a.c line 3'
	lacks "$(text c.info)" "line 20"
	contains "$(text c.info --file a.c)" "line 20"
	same "$(query '[.files[0].lines[].ran]' annotate c.info)" '["fully","never","partly","fully"]'
}

@test "--asm lists the instructions that objdump does, and they add up to their lines" {
	needs valgrind objdump
	cc -g -O0 "$PROGRAMS/pool.c" -o pool
	valgrind -q --tool=callgrind --dump-instr=yes --callgrind-out-file=out ./pool
	same "$(query '.files[0].instructions | sort_by(.address)[] | "\(.address[2:]): \(.text)"' \
		annotate out --asm --function '^parse$' | tr -s ' \t' ' ')" \
		"$(objdump --disassemble=parse --no-show-raw-insn pool | grep '^ ' | tr -s ' \t' ' ' | cut -c2-)"
	same "$(query '.files[0] | [.instructions, .lines | map(.self.Ir) | add] | unique | length' \
		annotate out --asm --file pool.c)" 1
	mv pool moved
	says 0 "say where it is with --binary" annotate out --asm --file pool.c
	contains "$(text out --asm --file pool.c --binary moved)" "<pool_get>"
	says 1 "machine code" annotate "$CASES/xdebug-recursion.out" --asm
}

@test "--asm shows a function that has no source" {
	needs valgrind objdump
	cc -O0 "$PROGRAMS/pool.c" -o pool
	valgrind -q --tool=callgrind --dump-instr=yes --callgrind-out-file=out ./pool
	contains "$(text out --asm --function '^parse$')" "<pool_get>"
}
