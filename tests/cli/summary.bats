load helpers

cache_profile() {
	cat >cache.out <<-EOF
		events: Ir I1mr ILmr Dr D1mr DLmr Dw D1mw DLmw
		fl=/src/a.c
		fn=scan
		1 900 1 0 1 1 0 0 0 0
		2 0 0 0 99 0 0 0 0 0
		fn=chase
		9 60 0 0 40 20 2 10 5 0
		fl=/src/lib/b.c
		fn=spin
		3 40
	EOF
}

@test "rows come costliest first, with cumulative shares and what is left out" {
	cache_profile
	same "$(query '[.rows[] | [.function, .cumulative, .object]]' summary cache.out)" \
		'[["scan",0.9,null],["chase",0.96,null],["spin",1,null]]'
	same "$(query '[.rows[] | [.dir, .self.Ir]]' summary --by dir cache.out)" '[["/src",960],["/src/lib",40]]'
	same "$(query '.rows | length' summary --threshold 6 cache.out)" 2
	run -0 proftool summary --top 1 --show Ir cache.out
	contains "$output" '  100   10.0%         2 more functions'
}

@test "a ratio is a ratio of sums, and one without a value comes last" {
	cache_profile
	same "$(query '[.rows[] | [.function, .self.M]]' summary --derive 'M = D1mr / Dr' --sort M cache.out)" \
		'[["chase",0.5],["scan",0.01],["spin",null]]'
	same "$(query '[.rows[].function]' summary --sort 'D1mr/Dr' --where 'Dr > 50' cache.out)" '["scan"]'
	run -0 proftool summary --show 'D1mr / Dr' cache.out
	lacks "$output" %
	same "$(query '[.rows[].self.Coverage, .totals.Coverage] | [.[0], .[2]] | map(. * 12 | round)' \
		summary "$CASES/callgrind-ratio-formula.out")" '[2,5]'
}

@test "built-in events exist when their inputs do" {
	cache_profile
	same "$(query '.totals | [.L1m, .LLm, .CEst, .Bm]' summary cache.out)" '[27,2,1470,null]'
	same "$(query '[.derived[].name]' info cache.out)" '["L1m","LLm","CEst","I1MissRate","D1MissRate","LLMissRate"]'
}

@test "a bad formula is a usage error on the command line, and a warning in a file" {
	cache_profile
	says 2 'column 9' summary --derive 'M = Dr +' cache.out
	says 2 'Known: Ir, I1mr' summary --show Nope cache.out
	says 2 circular summary --derive 'A = B' --derive 'B = A + 1' cache.out
	says 2 'recorded event' summary --derive 'Ir = Dr' cache.out
	printf 'event: Bad = Ir +\nevent: Two = 2 Ir\nevents: Ir\nfn=f\n1 4\n' >file.out
	says 0 'event Bad' summary file.out
	same "$(query .totals summary file.out)" '{"Ir":4,"Two":8}'
}

@test "text fits its width, and says which events did not" {
	cache_profile
	run -0 proftool summary --width 70 cache.out
	contains "$output" 'No room for'
	lacks "$output" DLmw
	same "$(awk 'length > 70 || / $/' <<<"$output")" ''
}

@test "a cycle is labelled with its cost" {
	printf '%s\n' 'events: Ir' fn=a '1 1' cfn=f 'calls=1 1' '1 50' fn=f '1 20' cfn=g 'calls=2 1' '1 55' \
		fn=g '1 30' cfn=f 'calls=1 1' '1 25' >cycle.out
	same "$(query '[.cycles[0].inclusive.Ir, (.rows[] | [.function, .calls, .cycle])]' summary --inclusive cycle.out)" \
		'[50,["a",0,null],["g",2,1],["f",2,1]]'
	contains "$(proftool summary --inclusive cycle.out)" 'Cycle 1 costs 50 Ir (98.0%), in 2 functions'
}

@test "--growth ranks the leak above a greater spike" {
	same "$(query '[.rows[0].function, (.rows[] | select(.function == "big_report()") | .trend)]' \
		summary --growth "$CASES/massif-stl-leak.out")" '["leak_session(int)","transient"]'
	says 1 'needs a heap' summary --growth "$CASES/callgrind-two-parts.out"
}

@test "--fail-above limits the total, a ratio or the true peak" {
	cache_profile
	proftool summary --fail-above 1k --fail-above 'D1mr / Dr=15%' cache.out
	says 3 'is 1,000, above' summary --fail-above 999 cache.out
	says 3 D1mr summary --fail-above D1mr=20 cache.out
	says 2 'found "1,000"' summary --fail-above 1,000 cache.out
	proftool summary --fail-above 9000008920 "$CASES/massif-over-4gib.out"
	says 3 peak summary --fail-above 9000008919 "$CASES/massif-over-4gib.out"
}

@test "coverage lists the least covered first, and can fail a build" {
	printf '%s\n' SF:a.c DA:1,1 DA:2,1 DA:3,0 end_of_record SF:b.c DA:1,0 end_of_record >c.info
	same "$(query '[.rows[].file]' summary --by file c.info)" '["b.c","a.c"]'
	proftool summary --fail-under 50 c.info
	says 3 '2 of 4 lines' summary --fail-under 50.1 c.info
}

@test "info gives each part a row, and a heap its peak" {
	same "$(query '[.snapshots[] | [.part, .functions, .totals.Ir]]' info "$CASES/callgrind-two-parts.out")" \
		'[[1,2,320],[2,2,705]]'
	contains "$(proftool info "$CASES/massif-stl-leak.out")" '53, of which 9 detailed'
	same "$(query .peak info "$CASES/hp-address-band.hp")" 11472
}

@test "a leak report shows every kind of leak before other events" {
	printf '%s\n' 'events: RB RBk PB PBk IB IBk DB DBk DIB' fl=a.c fn=f \
		'1 100000 1000 200000 2000 300000 3000 400000 4000 500000' >leaks.kcg
	same "$(proftool summary --width 80 leaks.kcg | awk '$NF == "file"' | xargs)" 'RB % DB IB PB function file'
}

@test "a narrow report gives up folders before any of a file's name" {
	printf '%s\n' 'events: Ir' fl=/usr/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2 \
		"fn=$(printf 'long%.0s' {1..30})" '1 5' >out
	contains "$(proftool summary --width 80 out)" '  ld-linux-x86-64.so.2'
}

@test "info lists a run's dumps in their order, though the last has the first name" {
	printf 'pid: 7\npart: %s\nevents: Ir\nfn=f\n1 5\n' 2 >out.7
	printf 'pid: 7\npart: %s\nevents: Ir\nfn=f\n1 5\n' 1 >out.7.1
	same "$(query '[.snapshots[].part]' info out.7 out.7.1)" '[1,2]'
}
