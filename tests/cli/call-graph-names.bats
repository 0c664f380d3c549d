#!/usr/bin/env bats
# Which function a call graph's costs go to: its file, its object and its context.

load helpers

FAULTS=$FIXTURES/faults

@test "a pattern goes by the function of a context, and not by its callers" {
	local file=$FAULTS/callgrind-caller-contexts.out
	same "$(query .totals.Ir summary --focus 'checksum.long.$' "$file")" 900
	same "$(query '[.rows[].self.Ir]' summary --hide write_page "$file")" '[900,6]'
	same "$(query .totals.Ir summary --focus "checksum.*'.*write_page" "$file")" 900
}

@test "a shortened context keeps its function" {
	run -0 proftool summary --width 60 "$FAULTS/callgrind-caller-contexts.out"
	contains "$(grep '^ *900 ' <<<"$output")" checksum
}

@test "pprof's calls across objects make one chain" {
	local file=$FAULTS/pprof-two-objects.callgrind
	same "$(query '[.rows[] | [.depth, .function, .costs["cpu(ms)"]]] | flatten | join(" ")' tree "$file")" \
		"1 _start 100 2 __libc_start_main 100 3 __libc_start_call_main 100 4 main 100 5 outer 100 6 inner 100"
	same "$(cost inclusive 'cpu(ms)' inner --focus outer "$file")" 100
	contains "$(proftool convert --to folded "$file" 2>/dev/null)" "main;outer;inner 100"
}

@test "a callee's object is not guessed where there is a choice, or where the file names objects" {
	printf '%s\n' 'events: Ir' ob=a fn=f '1 5' ob=b fn=f '1 7' ob=p fn=main cfn=f 'calls=1 1' '1 5' >two
	same "$(query '[.rows[] | select(.calls == 1).object]' summary --inclusive two)" '["p"]'
	printf '%s\n' 'events: Ir' ob=a fn=f '1 5' ob=p fn=main cob=b cfn=f 'calls=1 1' '1 5' >named
	same "$(query '[.rows[] | select(.calls == 1).object]' summary --inclusive named)" '["b"]'
}

# own_file NAME FILE...: the file of a function that is recorded in the first, with lines in all.
own_file() {
	{
		printf 'events: Ir\nfl=%s\nfn=%s\n1 1\n' "$2" "$1"
		printf 'fi=%s\n1 1\n' "${@:3}"
	} >inlined
	query '.rows[0].file' summary inlined
}

@test "a function that begins inlined belongs to its own file" {
	local file=$FAULTS/callgrind-starts-inlined.out
	same "$(query .totals.Ir summary --focus hot.cpp "$file")" 4002
	says 3 "" summary --focus hot.cpp --fail-above 100 "$file"
	same "$(cost self Ir checksum --hide /usr/include "$file")" 4002
	same "$(query '[.rows[].self.Ir]' summary --by file "$file")" '[4000,10,2]'
	proftool convert "$file" --to callgrind -o copy
	same "$(query '[.rows[] | [.file, .calls]]' summary --inclusive "$file" copy)" \
		'[["main.cpp",0],["/home/dev/demo/hot.cpp",2]]'
}

@test "a function goes to the most specific of its files, unless it is a library's template" {
	local std=/usr/include/c++/12/bits/stl_algo.h core=/rustc/1a2b/library/core/src/cmp.rs
	local rayon=/home/dev/.cargo/registry/src/index/rayon-core-1.12.1/src/job.rs
	local boost=/usr/include/boost/any.hpp
	same "$(own_file 'Shape::area()' shape.h shape.cpp)" shape.cpp
	same "$(own_file 'Shape::area()' "$std" util.h shape.h shape.cpp)" shape.cpp
	same "$(own_file 'Shape::area()' shape.cpp shape.h "$std")" shape.cpp
	same "$(own_file check sysdeps/x86/cache.h bits/bsearch.h)" sysdeps/x86/cache.h
	same "$(own_file 'int sum<int>(int*)' "$std" sum.h)" sum.h
	same "$(own_file 'void each<Draw>(Draw)' each.h main.cpp)" each.h
	same "$(own_file 'void std::sort<Less>(Less)' "$std" main.cpp)" "$std"
	same "$(own_file 'boost::any::clear()' "$std" "$boost" main.cpp)" "$boost"
	same "$(own_file 'app::parse::row' "$core" src/util.rs src/parse.rs)" src/parse.rs
	same "$(own_file '<app::Row as core::fmt::Debug>::fmt' "$core" src/row.rs)" src/row.rs
	same "$(own_file '<&T as core::fmt::Debug>::fmt' "$core" src/row.rs)" "$core"
	same "$(own_file 'core::slice::sort::merge' "$core" src/main.rs)" "$core"
	same "$(own_file 'rayon_core::job::run' "$rayon" src/main.rs)" "$rayon"
}

@test "the levels of a recursion move to their own file together" {
	printf '%s\n' 'events: Ir' fl=tree.h fn=walk '1 1' "cfn=walk'2" 'calls=1 1' '1 6' \
		"fn=walk'2" '1 2' fi=tree.c '1 4' >levels
	same "$(query '[.rows[] | [.file, .self.Ir, .inclusive.Ir]]' summary --inclusive levels)" \
		'[["tree.c",7,7]]'
}

@test "a pattern finds an inlined frame by its recorded name too" {
	printf '%s\n' 'desc: (none)' 'cmd: p' 'time_unit: i' snapshot=0 time=0 mem_heap_B=900 \
		mem_heap_extra_B=0 mem_stacks_B=0 heap_tree=peak 'n2: 900 (heap allocation functions) malloc' \
		' n1: 400 0x10: add (a.cpp:3)' '  n0: 400 0x10: f() (a.cpp:9)' \
		' n1: 500 0x20: add (a.cpp:5)' '  n0: 500 0x20: g() (a.cpp:12)' >massif.out
	contains "$(proftool summary massif.out)" "add [in f]"
	same "$(query .totals.bytes summary --focus '^add$' massif.out)" 900
}
