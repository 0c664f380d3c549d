#!/usr/bin/env bats
# How functions and files are named for people, and the lines that calls are made from.

load helpers

# main calls parse from lines 7 and 9, and parse calls itself and a function with no name.
calls() {
	cat >calls <<'END'
events: Ir
ob=/srv/demo
fl=/home/dev/demo/network/util.cpp
fn=main
5 10
cfl=/home/dev/demo/database/util.cpp
cfn=parse
calls=1 20
7 100
cfl=/home/dev/demo/database/util.cpp
cfn=parse
calls=2 20
9 300
cob=/usr/lib/libstdc++.so.6.0.30
cfl=???
cfn=__dynamic_cast
calls=1 0
11 50
cfl=/rustc/library/alloc/src/vec/mod.rs
cfn=<alloc::vec::Vec<T,A> as core::ops::drop::Drop>::drop
calls=1 3
12 40
fl=/home/dev/demo/database/util.cpp
fn=parse
20 150
cfn=parse
calls=4 20
21 90
cob=/usr/lib/libxml2.so.2.9.14
cfl=???
cfn=0x00000000000b3190
calls=7 0
22 250
fl=/rustc/library/alloc/src/vec/mod.rs
fn=<alloc::vec::Vec<T,A> as core::ops::drop::Drop>::drop
3 40
ob=/usr/lib/libxml2.so.2.9.14
fl=???
fn=0x00000000000b3190
0 250
ob=/usr/lib/libstdc++.so.6.0.30
fn=__dynamic_cast
0 50
END
}

# sites ARGUMENT...: RELATION FUNCTION LINE:CALLS:COST... for each row of a tree that has sites.
sites() {
	query '[.rows[] | select(.call_sites) | [.relation, .function,
		(.call_sites[] | "\(.line):\(.calls):\(.costs | first(.[]))")] | join(" ")] | join("; ")' tree "$@"
}

@test "own names and traits are whole at every width, and the lines fit" {
	calls
	local width command text
	for width in 60 64 70 80 100 200; do
		for command in summary 'summary --inclusive' 'summary --format markdown' tree; do
			# shellcheck disable=SC2086 # the command has its flags
			text=$(proftool $command --width "$width" calls)
			contains "$text" __dynamic_cast
			contains "$text" ::drop
			contains "$text" 0xb3190
			if ((width >= 70)) || [[ $command == summary ]]; then
				contains "$text" 'Drop>::drop'
				contains "$text" libxml2.so+0xb3190
			fi
			[[ $command == *markdown ]] || (($(LC_ALL=C.UTF-8 wc -L <<<"$text") <= width))
		done
	done
	contains "$(proftool summary --inclusive --top 1 --width 60 calls)" '4 more functions'
}

@test "one long name costs only its own row the file" {
	local name=reconcile_all_entries_of_the_ledger
	printf '%s\n' 'events: Ir' fl=accounts_payable.c "fn=$name" '1 5' fn=a '2 3' fn=b '3 2' >long
	run -0 proftool summary --width 60 long
	[[ $output == *"$name"$'\n'* && $output =~ \ a\ +accounts_payable.c ]]
}

@test "a name followed by a long path keeps the name" {
	local file=$FIXTURES/faults/name-then-path.out width
	for width in 60 100 200; do
		contains "$(proftool summary --width "$width" "$file")" Row.decode
		contains "$(proftool tree --width "$width" "$file")" Row.decode
	done
	proftool flame "$file" -o flame.svg
	grep -q '<text[^>]*>Row.decode' flame.svg
}

@test "a narrow box of a flame graph cuts a name once" {
	local weight
	for weight in {20..60..2}; do
		echo "main;обработать_входящий_запрос_$weight $weight"
	done >stacks
	proftool flame stacks -o flame.svg
	grep -q '<text[^>]*>об[^<]*\.\.\.<' flame.svg
	run -1 grep '<text[^>]*>[^<]*\.\.\.[^<]*\.\.\.' flame.svg
}

@test "an unnamed function shows as its object and offset, which is a pattern" {
	calls
	local label=libxml2.so+0xb3190
	proftool flame calls -o flame.svg
	proftool report --no-source calls -o page.html
	contains "$(<flame.svg)" ">$label<"
	contains "$(<page.html)" "\"$label\""
	contains "$(proftool tree --format dot calls)" "label=\"$label"
	contains "$(proftool summary --by line calls)" "$label"
	same "$(query '.rows[0].function' tree --function "$label" calls)" 0x00000000000b3190
	same "$(query '.rows[0].function' tree --function 0x00000000000b3190 calls)" 0x00000000000b3190
	says 2 'no function matches' tree --function libxml3.so+0xb3190 calls
}

@test "an unnamed caller in a context loses its padding" {
	printf '%s\n' 'events: Ir' "fn=leaf'0x0000000000020a00'0x0000000000000000" '1 5' >contexts
	contains "$(proftool summary contexts)" " leaf'0x20a00'0x0"
}

@test "files of one name keep the folder that differs" {
	calls
	local text
	proftool report --no-source calls -o page.html
	for text in "$(proftool summary --width 64 calls)" "$(proftool tree calls)" \
		"$(proftool summary --by line --width 64 calls)" "$(proftool tree --format dot calls)"; do
		contains "$text" network/util.cpp
		contains "$text" database/util.cpp
	done
	contains "$(<page.html)" '"network/util.cpp"'
}

@test "--function goes by the function, not by its context" {
	printf '%s\n' 'events: Ir' "fn=leaf'mid'main" '1 5' "fn=mid'main" '1 3' >contexts
	same "$(query '[.rows[].function]' tree --function '^mid$' contexts)" "[\"mid'main\"]"
	same "$(query '[.rows[].function]' tree --function "leaf'mid" contexts)" "[\"leaf'mid'main\"]"
}

@test "--function gives the lines of a call graph's calls, the costliest first" {
	calls
	same "$(sites --function '^parse$' calls)" \
		'caller main 9:2:300 7:1:100; caller parse 21:4:null; callee 0x00000000000b3190 22:7:250; callee parse 21:4:null'
	run -0 proftool tree --function '^parse$' calls
	[[ $output =~ called\ by\ main\ +network/util.cpp:9,7 ]]
	[[ $output =~ calls\ libxml2.so\+0xb3190\ +database/util.cpp:22 ]]
	same "$(proftool tree --function '^parse$' --format csv calls | wc -l)" 6
}

@test "--function gives the lines of stacks, in files of one name" {
	cat >heap <<'END'
desc: (none)
cmd: demo
time_unit: ms
#-----------
snapshot=0
#-----------
time=0
mem_heap_B=900
mem_heap_extra_B=0
mem_stacks_B=0
heap_tree=detailed
n2: 900 (heap allocation functions) malloc/new/new[], --alloc-fns, etc.
 n2: 600 0x1: grow (/p/net/util.c:12)
  n0: 400 0x4: main (/p/demo.c:8)
  n0: 200 0x5: main (/p/demo.c:7)
 n1: 300 0x2: load (/p/db/util.c:5)
  n0: 300 0x6: main (/p/demo.c:9)
END
	same "$(sites --function '^main$' heap)" 'callee grow 8:null:400 7:null:200; callee load 9:null:300'
	same "$(query '[.bands[].place | select(. != "" and . != null)] | sort' graph heap)" '["db/util.c:5","net/util.c:12"]'
}
