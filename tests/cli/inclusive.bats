#!/usr/bin/env bats
# Inclusive costs, focus and hide, as the summary shows them.

load helpers
load calls

# rows ARGUMENT...: NAME=SELF/INCLUSIVE for each row, in the order of the names.
rows() {
	query '[.rows[] | "\(.function // .file)=\(.self.Ir)/\(.inclusive.Ir)"] | sort | join(" ")' \
		summary --inclusive "$@"
}

# is_estimate ARGUMENT...
is_estimate() {
	query '.estimated // false' summary "$@"
}

@test "a function costs its self cost and its calls" {
	diamond
	same "$(rows diamond)" "copy=200/400 draw=300/600 main=100/1000 move=200/200 parse=200/300"
}

@test "a function that is only called has a row" {
	graph open <<<$'main 5\nmain absent 20 1'
	same "$(rows open)" "absent=0/0 main=5/25"
}

@test "a member of a cycle costs its self cost and the calls that leave the cycle" {
	cycle
	same "$(rows cycle)" "f=20/20 g=30/40 h=10/10 main=1/61"
	same "$(query '[.cycles[] | [.cycle, .inclusive.Ir]]' tree cycle)" "[[1,60]]"
}

@test "recursion levels make a cycle exact" {
	graph levels <<-END
		main 1
		main f 60 1
		f 10
		f g 50 1
		g 10
		g f'2 40 1
		f'2 10
		f'2 g'2 45 2
		g'2 20
		g'2 f'2 20 1
		g'2 h 10 2
		h 10
	END
	same "$(rows levels)" "f=20/60 g=30/50 h=10/10 main=1/61"
	same "$(query .totals.Ir summary --focus '^g$' levels)" 50
}

@test "levels in one input do not vouch for a cycle in another" {
	cycle
	graph levels <<<$'r 1\nr r\'2 2 1\nr\'2 2'
	same "$(rows cycle levels)" "f=20/20 g=30/40 h=10/10 main=1/61 r=3/3"
}

@test "a deeper level stands for a caller context that has no outermost one" {
	graph contexts <<-END
		main f'main 35 1
		f'main 5
		f'main f'2'f 30 1
		f'2'f 20
		f'2'f f'2'f 90 7
		f'2'f h'f 10 1
		h'f 10
	END
	same "$(rows contexts)" "f'f=20/30 f'main=5/35 h'f=10/10 main=0/35"
	same "$(query '[.rows[] | [.depth, .function, .costs.Ir]][:4]' tree contexts)" \
		"[[1,\"main\",35],[2,\"f'main\",35],[3,\"f'f\",30],[4,\"h'f\",10]]"
}

@test "a file that is left and entered again stays within its bounds" {
	graph reentry <<-END
		libstart 10
		libstart main 90 1
		main 30
		main libputs 60 1
		libputs 60
	END
	same "$(rows --by file reentry)" "l.c=70/100 m.c=30/90"
}

@test "a sum of calls past 64 bits is refused" {
	graph huge <<-END
		main a 9000000000000000000 1
		main b 9000000000000000000 1
	END
	says 1 "64 bits" summary --inclusive huge
}

@test "focus keeps the callers, and a share of what is also called from elsewhere" {
	diamond
	same "$(rows --focus parse diamond)" "copy=50/100 main=0/300 move=50/50 parse=200/300"
	same "$(is_estimate --focus parse diamond)" true
	same "$(rows --focus copy diamond)" "copy=200/400 draw=0/300 main=0/400 move=200/200 parse=0/100"
	same "$(is_estimate --focus copy diamond)" false
}

@test "a hidden function's cost and calls go to its callers" {
	diamond
	same "$(rows --hide copy diamond)" "draw=450/600 main=100/1000 move=200/200 parse=250/300"
	same "$(is_estimate --hide copy diamond)" true
	same "$(rows --hide 'copy|move' diamond)" "draw=600/600 main=100/1000 parse=300/300"
	same "$(is_estimate --hide 'copy|move' diamond)" false
	same "$(rows --hide main diamond)" \
		"(hidden)=100/100 copy=200/400 draw=300/600 move=200/200 parse=200/300"
}

@test "hiding a hub with many callers and callees keeps every cost" {
	awk 'BEGIN { for (i = 0; i < 2000; i++) print "a" i, "hub 2000 1\nhub z" i, "2000 1\nz" i, 2000 }' |
		graph hub
	same "$(query '[.totals.Ir, ([.rows[] | select(.function != "(hidden)").inclusive.Ir] | unique)]' \
		summary --inclusive --hide hub hub)" "[4000000,[2000]]"
}

@test "costs near 2^63 are divided exactly" {
	graph huge <<-END
		a copy 3000000000000000001 1
		b copy 6000000000000000002 1
		copy 9000000000000000003
	END
	run -0 proftool summary --hide copy --format csv huge
	contains "$output" 3000000000000000001
	contains "$output" 6000000000000000002
	contains "$(proftool summary --focus '^a$' --format csv huge)" 3000000000000000001
	same "$(proftool convert --to folded huge 2>/dev/null | grep -v '^#' | sort)" \
		$'a;copy 3000000000000000001\nb;copy 6000000000000000002'
}

@test "guessed stacks follow the calls' costs" {
	diamond
	same "$(proftool convert --to folded diamond 2>/dev/null | grep -v '^#' | LC_ALL=C sort)" "main 100
main;draw 300
main;draw;copy 150
main;draw;copy;move 150
main;parse 200
main;parse;copy 50
main;parse;copy;move 50"
}

@test "guessed stacks give each entry of a cycle its share" {
	graph entries <<-END
		a f 300 1
		b g 700 1
		f 500
		f g 99800 200
		g 500
		g f 100000 200
	END
	proftool convert --to folded entries -o stacks
	(($(cost inclusive Ir a stacks) >= 295 && $(cost inclusive Ir a stacks) <= 305))
	same "$(cost self Ir f stacks)" 500
}

@test "guessed stacks are bounded where paths multiply" {
	ladder 40
	proftool convert --to folded ladder -o stacks
	(($(wc -l <stacks) < 120000))
	same "$(query '[.rows[].self.Ir] | unique' summary stacks)" "[2000]"
	(($(cost inclusive Ir a0 stacks) > 78000 && $(cost inclusive Ir a0 stacks) < 82000))
}

@test "a chain and a cycle of 100,000 functions" {
	chain 100000
	same "$(query '.rows[0].inclusive.Ir' summary --inclusive --top 1 chain)" 100000
	same "$(query '.totals.Ir' summary --focus '^f75000$' --top 1 chain)" 25000
	same "$(query '.rows[0].self.Ir' summary --hide '^f[1-9]' --top 1 chain)" 100000
	chain 100000 ring
	same "$(query '.rows[0].inclusive.Ir' summary --inclusive --top 1 chain)" 1
	same "$(query '.totals.Ir' summary --hide '[0-8]$' --top 1 chain)" 100000
}

@test "real recursion, with levels, without them, and by caller" {
	needs valgrind cc
	cc -g -O0 -o recursion "$PROGRAMS/recursion.c"
	valgrind -q --tool=callgrind --callgrind-out-file=levels ./recursion
	valgrind -q --tool=callgrind --callgrind-out-file=cycles --separate-recs=1 ./recursion
	valgrind -q --tool=callgrind --callgrind-out-file=callers --separate-callers=1 ./recursion

	local fib even odd leaf profile
	fib=$(cost self Ir fib levels) even=$(cost self Ir is_even levels)
	odd=$(cost self Ir is_odd levels) leaf=$(cost self Ir leaf levels)
	for profile in levels cycles; do
		same "$(cost inclusive Ir fib $profile)" "$fib"
		same "$(query '[.rows[] | select(.depth == 1) | [.function, .calls]] | sort' \
			tree --function '^(fib|is_even|is_odd|leaf)$' $profile)" \
			'[["fib",1973],["is_even",51],["is_odd",50],["leaf",50]]'
	done
	same "$(cost inclusive Ir is_even levels)" $((even + odd + leaf))
	same "$(query .totals.Ir summary --focus '^is_even$' levels)" $((even + odd + leaf))
	same "$(cost inclusive Ir is_odd cycles)" $((odd + leaf))
	same "$(cost inclusive Ir "fib'main" callers)" "$fib"
	same "$(cost inclusive Ir "is_even'main" callers)" $((even + odd + leaf))
	same "$(query 'all(.rows[]; .self.Ir <= .inclusive.Ir) and ([.rows[].inclusive.Ir] | max) <= .totals.Ir' \
		summary --inclusive callers)" true
}

@test "dumps taken inside a recursion add up to the whole run" {
	needs valgrind cc
	cc -g -O0 -o recursion "$PROGRAMS/recursion.c"
	valgrind -q --tool=callgrind --callgrind-out-file=whole ./recursion
	valgrind -q --tool=callgrind --callgrind-out-file=part --dump-before=leaf ./recursion

	local whole one
	whole=$(cost inclusive Ir is_even whole)
	one=$(query .totals.Ir summary part.20)
	((whole > one && one > 0))
	same "$(cost inclusive Ir is_even part*)" "$whole"
	same "$(cost inclusive Ir is_even part.20)" "$one"
}

# Of 1111: f's own work is nothing beside that of g, which it calls; tiny is in their cycle too.
hidden_member() {
	graph hidden <<-END
		main 10
		main f 1001 1
		main other 100 1
		other 100
		f 0
		f g 1500 2
		g 1000
		g f 500 1
		g tiny 1 1
		tiny 1
		tiny f 0 1
	END
}

@test "a lower bound is marked, and ranked by the most that it can be" {
	hidden_member
	same "$(query '[.rows[] | [.function, .inclusive.Ir, .estimated]]' summary --inclusive hidden)" \
		'[["main",1111,null],["g",1000,true],["f",0,true],["other",100,null],["tiny",1,null]]'
	same "$(is_estimate --inclusive hidden)" true
	same "$(is_estimate hidden)" false
	same "$(query '[.rows[].function]' summary --inclusive --threshold 50 hidden)" '["main","g","f"]'
	run -0 proftool summary --inclusive --top 4 hidden
	same "$(awk '/^ *≥[0-9]/ { print $1, $(NF - 1) }' <<<"$output" | xargs)" "≥1,000 g ≥0 f"
	contains "$(proftool summary --inclusive --format markdown hidden)" "≥1,000"
	lacks "$(proftool summary --inclusive --format csv hidden)" "≥"
}

@test "a tree marks a member's lower bound, but not the recorded call into its cycle" {
	cycle
	same "$(query '[.rows[] | select(.estimated).function]' tree cycle)" '["g"]'
	contains "$(proftool tree cycle)" "≥40"
	contains "$(proftool tree --function '^f$' cycle)" "≥20"
	contains "$(proftool tree --format dot cycle)" "≥20"
	hidden_member
	same "$(query '[.rows[] | select(.depth == 1).function]' tree --function '^(f|other)$' hidden)" \
		'["f","other"]'
}

@test "a diff keeps a member in sight when only its calls within the cycle have changed" {
	hidden_member
	sed 's/^1 1000$/1 3000/; s/^2 1001$/2 3001/; s/^2 1500$/2 3500/; s/ 100$/ 150/' hidden >later
	run -0 proftool diff --inclusive hidden later
	same "$(awk '$NF ~ /\.c$/ { print $1, $2, $(NF - 1) }' <<<"$output" | xargs)" \
		"1,111 3,161 main ≥1,000 ≥3,000 g ≥0 ≥0 f 100 150 other"
}
