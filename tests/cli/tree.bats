#!/usr/bin/env bats

load helpers
load calls

# branches ARGUMENT...: DEPTH:NAME=COST for each row, with ~ for an estimate.
branches() {
	query '[.rows[] | "\(.depth):\(.function // "+\(.folded)")=\(.costs | first(.[]))\(if .estimated then "~" else "" end)"] | join(" ")' \
		tree "$@"
}

stacks() {
	printf '%s\n' 'main;a;leaf 50' 'main;b;leaf 30' 'main;a 15' 'main;c 3' 'main;d 2' >stacks
}

# Two snapshots 10 ms apart, each of 1000 bytes: 600 from grow, at two lines, 300 from load.
heap() {
	local snapshot
	printf 'desc: (none)\ncmd: demo\ntime_unit: ms\n' >heap
	for snapshot in 0 1; do
		cat >>heap <<END
#-----------
snapshot=$snapshot
#-----------
time=${snapshot}0
mem_heap_B=900
mem_heap_extra_B=100
mem_stacks_B=0
heap_tree=detailed
n3: 900 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 n1: 400 0x1: grow (buf.c:12)
  n0: 400 0x4: main (demo.c:7)
 n1: 300 0x2: load (io.c:5)
  n0: 300 0x5: main (demo.c:8)
 n1: 200 0x3: grow (buf.c:20)
  n1: 200 0x6: load (io.c:6)
   n0: 200 0x5: main (demo.c:8)
END
	done
}

@test "stacks from the top down and from the bottom up" {
	stacks
	same "$(branches stacks)" "1:main=100 2:a=65 3:leaf=50 2:b=30 3:leaf=30 2:c=3 2:d=2"
	same "$(query '[.rows[].self.samples]' tree stacks)" "[0,15,50,0,30,3,2]"
	same "$(branches --bottom-up --threshold 10 stacks)" \
		"1:leaf=80 2:a=50 3:main=50 2:b=30 3:main=30 1:a=15 2:main=15 1:+2=5"
}

@test "depth, top and threshold limit the tree, and folds keep the sums" {
	stacks
	same "$(branches --depth 2 stacks)" "1:main=100 2:a=65 2:b=30 2:c=3 2:d=2"
	same "$(query '[.rows[] | select(.cut).function]' tree --depth 2 stacks)" '["a","b"]'
	same "$(branches --top 1 stacks)" "1:main=100 2:a=65 3:leaf=50 2:+3=35"
	same "$(branches --threshold 3 --depth 2 stacks)" "1:main=100 2:a=65 2:b=30 2:c=3 2:+1=2"
}

@test "a flat profile still shows its greatest functions" {
	awk 'BEGIN { for (i = 0; i < 200; i++) print "f" i, 1000 + i }' >flat
	run -0 proftool tree flat
	contains "$output" f190
	contains "$output" "(190 more)"
}

@test "a heap starts from the allocator, with the lines of one function merged" {
	heap
	same "$(branches heap)" \
		"1:grow=600 2:main=400 2:load=200 3:main=200 1:load=300 2:main=300 1:heap-admin=100"
	same "$(query '.rows[0] | [.file, .line]' tree heap)" '["buf.c",12]'
	same "$(branches --top-down heap)" "1:main=900 2:load=500 3:grow=200 2:grow=400 1:heap-admin=100"
}

@test "spacetime is reported context by context" {
	heap
	same "$(branches --spacetime --depth 1 heap)" "1:grow=6000 1:load=3000 1:heap-admin=1000"
	run -0 proftool tree --spacetime heap
	contains "$output" "Heap allocation functions accounted for 90.0% of measured spacetime"
	contains "$output" "== 2 ==
Context accounted for 20.0% of measured spacetime
  grow (buf.c:12)
  load (io.c:6)"
}

@test "a call graph from the top opens each function once, with recorded costs" {
	diamond
	same "$(branches diamond)" "1:main=1000 2:draw=600 3:copy=300 4:move=200 2:parse=300 3:copy=100"
	same "$(query '[.rows[] | select(.function == "copy") | [.calls, .shared, .repeated]]' tree diamond)" \
		"[[30,true,null],[10,null,true]]"
	run -0 proftool tree diamond
	contains "$output" "of 40.0%"
	contains "$output" "│  └─ copy"
}

@test "a call graph from the bottom marks what it had to apportion" {
	diamond
	same "$(branches --bottom-up --hide '^(main|draw|parse)$' diamond)" \
		"1:(hidden)=600 1:copy=200 1:move=200 2:copy=200"
	contains "$(branches --bottom-up diamond)" "1:move=200 2:copy=200 3:draw=150~ 4:main=150~ 3:parse=50~"
	same "$(query .estimated tree --bottom-up diamond) $(query .estimated tree diamond)" 'true null'
	contains "$(branches --bottom-up --hide move diamond)" "1:copy=400 2:draw=300 3:main=300 2:parse=100"
}

@test "a function that also starts stacks is a root for the rest of its cost" {
	graph partly <<<$'main work 30 1\nwork 100'
	same "$(branches partly)" "1:work=70 1:main=30 2:work=30"
}

@test "cycles are labelled, and the calls within them have no cost" {
	cycle
	same "$(branches cycle)" "1:main=61 2:f=60 3:g=40~ 4:h=10 4:f=null"
	same "$(query '[.rows[].cycle]' tree cycle)" "[null,1,1,null,1]"
	contains "$(proftool tree cycle)" "Cycle 1 costs 60 Ir (98.4%)"
	contains "$(branches --bottom-up cycle)" "1:g=30 2:main=30"
}

@test "one function's callers and callees, from either shape" {
	local filter='[.rows[] | [.relation, .function, first(.costs[]), .calls]]'
	diamond
	same "$(query "$filter" tree --function copy diamond)" \
		'[[null,"copy",400,40],["caller","draw",300,30],["caller","parse",100,10],["callee","move",200,40]]'
	printf '%s\n' 'main;f;f;f;g 7' 'main;f 2' >stacks
	same "$(query "$filter" tree --function '^f$' stacks)" \
		'[[null,"f",9,null],["caller","main",9,null],["caller","f",7,null],["callee","f",7,null],["callee","g",7,null]]'
	contains "$(proftool tree --function copy diamond)" "called by draw"
}

@test "derived metrics are ratios of a branch's sums, and can sort it" {
	printf '%s\n' 'events: Refs Miss' 'fn=main' 'cfn=big' 'calls=1 1' '1 900 9' 'cfn=bad' 'calls=1 1' \
		'1 100 50' 'fn=big' '1 900 9' 'fn=bad' '1 100 50' >misses
	same "$(query '[.rows[] | [.function, .costs.rate]]' tree --derive 'rate = Miss / Refs' --sort rate misses)" \
		'[["main",0.059],["bad",0.5],["big",0.01]]'
	same "$(branches --where 'Miss > 10' misses)" "1:main=1000 2:bad=100 2:+1=900"
}

@test "wrong requests are explained" {
	diamond
	says 2 'did you mean "parse"?' tree --function prase diamond
	says 2 "either --top-down or --bottom-up" tree --top-down --bottom-up diamond
	says 2 "use --focus" tree --function copy --depth 3 diamond
}

@test "CSV and Markdown hold the same tree" {
	stacks
	same "$(proftool tree --format csv stacks | wc -l)" 8
	contains "$(proftool tree --format markdown stacks)" "| 65 (65.0%) | 15.0% |"
}

@test "Graphviz reads the graph, whatever the names" {
	needs dot
	diamond
	proftool tree diamond -o calls.dot
	same "$(dot -Tplain calls.dot | cut -d' ' -f1 | grep -cx node)" 5
	same "$(dot -Tplain calls.dot | cut -d' ' -f1 | grep -cx edge)" 5
	same "$(proftool tree --function parse --format dot diamond | grep -c -- '->')" 2
	printf '%s\n' 'main;a"];x->y[\N&lt<b> 5' >stacks
	contains "$(proftool tree --format dot stacks | dot -Tsvg)" 'a&quot;]'
	same "$(proftool tree --format dot stacks | dot -Tplain | grep -c ^node)" 3
}

@test "deep trees fit the width" {
	awk 'BEGIN { for (i = 0; i < 60; i++) { path = path "level" i ";"; print path "leaf", 1 } }' >comb
	proftool tree --width 60 comb >tree.txt
	grep -q 'level59$' tree.txt
	same "$(sed -n 's/[├└│─]\{1,\}/-/g; /level/p' tree.txt | wc -l)" 60
	same "$(jq -R 'select(contains("level")) | length' tree.txt | jq -s 'max <= 60')" true
}

@test "a chain and a cycle of 100,000 functions, and a stack as deep" {
	chain 100000
	same "$(proftool tree --threshold 0 chain | grep -c ' f[0-9]')" 100000
	same "$(query '[.rows[] | select(.depth == 1).costs.Ir] | add' tree --bottom-up chain)" 100000
	chain 100000 ring
	contains "$(proftool tree chain)" "Cycle 1 costs 100,000 Ir"
	awk 'BEGIN { for (i = 0; i < 100000; i++) printf "f%d;", i; print "leaf 1" }' >deep
	same "$(proftool tree --bottom-up deep | grep -c ' f[0-9]')" 100000
}

@test "the bottom-up tree is bounded where paths multiply" {
	ladder 40
	(($(proftool tree --bottom-up --format csv ladder | wc -l) < 250000))
	same "$(query '.rows | length' tree ladder)" $((1 + 2 + 39 * 4))
}

@test "files of one name keep the folders that tell them apart" {
	{
		echo 'events: Ir'
		printf 'fl=%s\nfn=%s\n1 %s\n' /s/a/net/util.c f 5 /s/b/net/util.c g 4 /s/db/util.c h 3 \
			/s/db/my-util.c i 2 util.c j 1
	} >out
	same "$(proftool tree out | awk '/util/ { print $NF }' | xargs)" \
		'a/net/util.c b/net/util.c db/util.c my-util.c util.c'
}
