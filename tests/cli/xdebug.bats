#!/usr/bin/env bats
# Xdebug's records, from which exact stacks are rebuilt, and call counts in conversions.

load helpers

TIME='Time_(10ns)'

# records <LINES: a run of Xdebug. A line is "FUNCTION SELF CALLEE=COST...", in order of return.
# A function starts on line 1, and makes its Nth call on line N + 1.
records() {
	awk 'BEGIN { print "version: 1\ncreator: xdebug 3.2.0\nevents: T\n" }
		{
			print "fl=a.php\nfn=" $1 "\n1", $2
			for (i = 3; i <= NF; i++) {
				split($i, call, "=")
				print "cfl=a.php\ncfn=" call[1] "\ncalls=1 0 0\n" i - 1, call[2]
			}
			print ""
		}
		END { print "summary: 1\n" }'
}

# Of 127: main calls a and b. Each hands a function of its own to map, and b's calls map again.
shared_map() {
	records <<-END
		x 10
		x 20
		map 1 x=10 x=20
		a 2 map=31
		z 70
		map 3 z=70
		y 4 map=73
		map 5 y=77
		b 6 map=82
		main 6 a=33 b=88
	END
}

# with_ids <RUN: each name is written once, and then known by its id.
with_ids() {
	awk -F = '/^c?f[ln]=/ {
		if ($2 in id) $0 = $1 "=(" id[$2] ")"; else $0 = $1 "=(" (id[$2] = ++count) ") " $2
	} 1'
}

# rows ARGUMENT...: NAME=INCLUSIVExCALLS for each row, in the order of the names.
rows() {
	query '[.rows[] | "\(.function)=\(.inclusive.T)x\(.calls)"] | sort | join(" ")' \
		summary --inclusive "$@"
}

branches() {
	query '[.rows[] | "\(.depth):\(.function)=\(.costs.T)x\(.calls // 0)"] | join(" ")' tree "$@"
}

has_cycles() {
	query 'has("cycles")' summary --inclusive "$@"
}

EXACT='a=33x1 b=88x1 main=127x0 map=113x3 x=30x2 y=77x1 z=70x1'

@test "a nested array_map is no cycle" {
	local file=$FIXTURES/faults/xdebug-false-cycle.out
	# The sum of renderRow's self costs and of the calls that its records list.
	local listed
	listed=$(awk -v RS= -F '\n' '$2 ~ /renderRow/ { split($2, id, " "); own = id[1] }
		own && index($2, own) == 1 {
			for (i = 3; i <= NF; i++) if (split($i, n, " ") == 3 && $i ~ /^[0-9]/) sum += n[2]
		} END { print sum }' "$file")
	same "$(cost inclusive "$TIME" renderRow "$file")" "$listed"
	same "$(has_cycles "$file")" false
}

@test "a focus leaves out what others do with a shared helper" {
	local file=$FIXTURES/faults/xdebug-shared-helper.out
	same "$(cost inclusive "$TIME" slowMail --focus loadUsers "$file")" null
	same "$(cost inclusive "$TIME" slowQuery --focus loadUsers "$file")" \
		$((2009884 + 2009898 + 2064717))
}

@test "inclusive costs and call counts are exact, also from a pipe and with lines" {
	shared_map >run
	same "$(rows run)" "$EXACT"
	same "$(rows - <run)" "$EXACT"
	same "$(query '[.rows[] | [.line, .inclusive.T]] | sort' summary --inclusive --by line run)" \
		'[[1,127],[2,115],[3,108]]'
}

@test "records whose names are ids have the same costs and lines" {
	shared_map | with_ids >run
	same "$(rows run)" "$EXACT"
	same "$(query '[.rows[] | [.line, .inclusive.T]] | sort' summary --inclusive --by line run)" \
		'[[1,127],[2,115],[3,108]]'
}

@test "damage among records whose names are ids is told at its own line" {
	shared_map | with_ids >run
	local line
	while IFS=: read -r line _; do
		sed "${line}s/(.*)/(99)/" run >damaged
		says 0 "damaged:$line: the name (99) was never defined" summary damaged
	done < <(grep -nE '^c?f[ln]=\([0-9]+\)$' run)
	line=$(grep -n '^2 73$' run | cut -d: -f1)
	sed "${line}s/$/ 1/" run >damaged
	says 1 "damaged:$line: " summary damaged
}

@test "a deep recursion has a stack at each level" {
	awk 'BEGIN { print "f 1"; for (i = 1; i < 5000; i++) print "f 1 f=" i; print "main 1 f=5000" }' |
		records | with_ids >run
	same "$(rows run)" 'f=5000x5000 main=5001x0'
	same "$(proftool convert --to folded -o - run | grep -c '^main')" 5001
}

@test "a focus keeps the counts of its callers, and a hidden function takes its own away" {
	shared_map >run
	same "$(rows run --focus '^x$')" "a=30x1 main=30x0 map=30x1 x=30x2"
	same "$(rows run --hide map)" "a=33x1 b=88x1 main=127x0 x=30x2 y=77x1 z=70x1"
	same "$(cost self T y run --hide map)" 7
	same "$(query '.estimated // false' summary run --focus '^x$' --hide map)" false
	proftool convert run --focus '^x$' --to callgrind -o focused
	same "$(rows focused)" "a=30x1 main=30x0 map=30x1 x=30x2"
}

@test "a tree has each call in its place" {
	shared_map >run
	same "$(branches run)" \
		"1:main=127x0 2:b=88x1 3:map=82x1 4:y=77x1 5:map=73x1 6:z=70x1 2:a=33x1 3:map=31x1 4:x=30x2"
	same "$(branches run --bottom-up --focus '^x$')" "1:x=30x2 2:map=30x2 3:a=30x1 4:main=30x1"
	same "$(branches run --function '^x$')" "1:x=30x2 2:map=30x2"
}

@test "annotate counts the calls of each line" {
	shared_map >run
	seq 5 >a.php
	same "$(query '[.files[0].callees[] | select(.function == "map") | [.line, .calls, .inclusive.T]]' \
		annotate run)" '[[2,3,113]]'
}

@test "conversions keep the stacks, and Callgrind's the counts" {
	shared_map >run
	contains "$(proftool convert run --to folded -o -)" "main;b;map;y;map;z 70"
	says 0 "call counts" convert run --to folded -o run.folded
	proftool convert run --to callgrind -o copy
	same "$(rows copy)" "$EXACT"
	lacks "$(cat copy)" "desc: Calls:"
}

@test "a call costs what its caller recorded, though that was rounded apart" {
	records >run <<<$'g 10\nf 10 g=11\nmain 1 f=22'
	same "$(rows run)" "f=21x1 g=10x1 main=23x0"
	same "$(branches run)" "1:main=23x0 2:f=22x1 3:g=11x1"
	proftool convert run --to callgrind -o copy
	same "$(rows copy)" "f=21x1 g=10x1 main=23x0"
}

@test "appended runs and several files add up" {
	local twice='a=66x2 b=176x2 main=254x0 map=226x6 x=60x4 y=154x2 z=140x2'
	shared_map >run
	shared_map >other
	{ cat run; echo '==== NEW PROFILING FILE ===='; cat run; } >both
	same "$(rows both)" "$twice"
	same "$(rows run other)" "$twice"
	same "$(rows both --snapshot last)" "$EXACT"
}

@test "a shutdown function is outermost, beside the main script" {
	records >run <<<$'f 1\nmain 2 f=1\nf 4\nbye 8 f=4'
	same "$(branches run)" "1:bye=12x0 2:f=4x1 1:main=3x0 2:f=1x1"
}

@test "a cut file has the stacks of the calls that returned" {
	shared_map >run
	sed '/^fn=main/,$d' run >between
	same "$(rows between)" "a=33x0 b=88x0 map=113x3 x=30x2 y=77x1 z=70x1"
	sed '/^2 33$/q' run >within
	same "$(rows within)" "a=33x0 b=88x0 main=6x0 map=113x3 x=30x2 y=77x1 z=70x1"
	sed '/^3 88$/q' run >after
	same "$(rows after)" "$EXACT"
}

@test "records in another order are a call graph" {
	shared_map >run
	awk -v RS= -v ORS='\n\n' '/^fl=/ { all = $0 "\n\n" all; next }
		/^summary/ { printf "%s", all } 1' run >reversed
	same "$(has_cycles reversed)" true
	same "$(has_cycles - <reversed)" true
	same "$(cost inclusive T b reversed)" 88
	# Only the costs show that these two calls of f have changed places.
	records >swapped <<<$'f 50\na 1 f=5\nf 5\nb 1 f=50\nmain 1 a=6 b=51'
	same "$(rows swapped)" "a=6x1 b=51x1 f=55x2 main=58x0"
}

@test "beside a call graph, in either order, Xdebug's file is one too" {
	shared_map >run
	printf 'events: T\nfl=a.php\nfn=main\n1 1\ncfn=a\ncalls=4 1\n1 8\nfn=a\n1 8\n' >graph
	for inputs in "run graph" "graph run"; do
		# shellcheck disable=SC2086
		contains "$(rows $inputs)" "a=41x5 b=88x1 main=136x0"
	done
}

@test "counts that a conversion made up are not shown, nor passed on as real" {
	printf 'main;f 5\nmain;g;f 7\n' >stacks
	proftool convert stacks --to callgrind -o first
	proftool convert first --to callgrind -o second
	for file in first second; do
		same "$(grep -c '^desc: Calls:' "$file")" 1
		same "$(grep -c '^calls=1 ' "$file")" 3
		same "$(cost inclusive samples main "$file")" 12
		same "$(query '[.rows[].calls] | unique' summary --inclusive "$file")" '[null]'
		same "$(query '[.rows[].calls] | unique' tree "$file")" '[null]'
	done
}

@test "real counts stay real when they are merged with made-up ones" {
	printf 'main;f 5\n' >stacks
	proftool convert stacks --to callgrind -o made-up
	printf 'events: samples\nfn=main\ncfn=f\ncalls=4 1\n1 8\nfn=f\n1 8\n' >real
	proftool convert made-up real --to callgrind -o merged
	same "$(query '.rows[] | select(.function == "f") | .calls' summary --inclusive merged)" 4
}
