#!/usr/bin/env bats
# Which function a heap's memory is charged to, and what that function is called.

load helpers

CUT="in 3 places, all below massif's threshold (1.00%)"

# heap STACK...: a Massif file. Each stack is its frames, innermost first, between bars. The first
# holds 100 bytes, the second 200, and so on.
heap() {
	local stack frames frame i bytes=0 address=0
	printf 'desc: (none)\ncmd: ./app\ntime_unit: i\n#-----------\nsnapshot=0\n#-----------\ntime=0\n'
	printf 'mem_heap_B=%d\nmem_heap_extra_B=0\nmem_stacks_B=0\nheap_tree=peak\n' $((50 * $# * ($# + 1)))
	echo "n$#: $((50 * $# * ($# + 1))) (heap allocation functions) malloc/new/new[], --alloc-fns, etc."
	for stack; do
		IFS='|' read -ra frames <<<"$stack"
		bytes=$((bytes + 100))
		for i in "${!frames[@]}"; do
			frame=${frames[i]}
			[[ $frame == "$CUT" ]] || printf -v frame '0x%X: %s' $((++address)) "$frame"
			printf '%*sn%d: %d %s\n' $((i + 1)) '' $((i + 1 < ${#frames[@]})) $bytes "$frame"
		done
	done
}

# charged ARGUMENT...: "function=bytes" for each row of the summary, from the least.
charged() {
	query '[.rows[] | "\(.function)=\(.self | .gb // .bytes // .curB)"] | reverse | join(" ")' summary "$@"
}

GLIB='(in /usr/lib/libglib-2.0.so.0)'
SQLITE='(in /usr/lib/libsqlite3.so.0)'

@test "a library's memory goes to the user's code that called it, which may be a callback" {
	heap "g_realloc $GLIB|??? $GLIB|g_string_new $GLIB|on_idle (app.c:4)|g_main_loop_run $GLIB|main (app.c:9)" \
		"??? $SQLITE|sqlite3_step $SQLITE|lookup (in /home/me/libstore.so)|main (app.c:8)" \
		"??? (in /opt/vendor/libblob.so)|load (app.c:2)|main (app.c:7)" >in
	same "$(charged in)" "on_idle=100 lookup=200 load=300"
	same "$(charged in --no-default-alloc-fns)" "g_realloc=100 ???=200 ???=300"
}

@test "a program of the system is charged to the first frame that has a name" {
	heap "??? $SQLITE|sqlite3Malloc $SQLITE|??? $SQLITE|sqlite3BtreeInsert $SQLITE|sqlite3_step $SQLITE|??? (in /usr/bin/sqlite3)" \
		"??? $SQLITE|sqlite3VdbeCreate $SQLITE|$CUT" \
		"sqlite3_open $SQLITE|main (in /usr/bin/sqlite3)" \
		"sqlite3_exec $SQLITE|run_script (in /usr/bin/sqlite3)" \
		"sqlite3_prepare $SQLITE|??? (in /usr/bin/sqlite3)|run_script (in /usr/bin/sqlite3)" >in
	same "$(charged in)" \
		"sqlite3BtreeInsert=100 sqlite3VdbeCreate=200 sqlite3_open=300 run_script=400 sqlite3_prepare=500"
}

@test "a stack that is cut off in a library is below the threshold" {
	heap "keep (app.c:3)|$CUT" "??? $SQLITE|sqlite3VdbeCreate $SQLITE|$CUT" \
		"QString::append(QChar) (in /usr/lib/libQt5Core.so.5)|$CUT" >in
	same "$(charged in)" "keep=100 (below threshold)=500"
}

@test "a header that only library code calls is the library's" {
	heap 'grow (table.hpp:7)|insert (unordered_map.hpp:9)|index (app.cpp:3)' \
		'grow (stack.hpp:7)|parse (app.cpp:5)' \
		'Session (session.h:2)|construct<Session> (new_allocator.h:9)|main (app.cpp:9)' >in
	same "$(charged in)" "index=100 grow=200 Session=300"
}

@test "--alloc-fn drops everything beneath its match" {
	heap 'new_chunk (pool.c:3)|pool_get (pool.c:9)|parse (app.c:4)|main (app.c:9)' \
		'new_chunk (pool.c:3)|main (app.c:8)' >in
	same "$(charged in --alloc-fn pool_get)" "parse=100 new_chunk=200"
	same "$(charged in --alloc-fn pool_get --no-default-alloc-fns)" "parse=100 new_chunk=200"
}

@test "a call graph is charged like stacks" {
	heap "??? $SQLITE|sqlite3_step $SQLITE|lookup (app.c:2)|main (app.c:8)" \
		'new_chunk (pool.c:3)|pool_get (pool.c:9)|parse (app.c:4)|main (app.c:9)' >in
	proftool convert in -o in.kcg
	same "$(charged in.kcg --alloc-fn pool_get)" "lookup=100 parse=200"
}

@test "the bands of a .hp file are the charged functions" {
	heap "g_string_new $GLIB|park (app.c:4)|main (app.c:9)" >in
	contains "$(proftool convert in --to hp)" $'\npark'
	contains "$(proftool convert in --to hp --no-default-alloc-fns)" $'\ng_string_new'
	contains "$(proftool convert in --to hp --alloc-fn park)" $'\nmain'
}

@test "a lambda is named after the function in which it is written" {
	heap 'operator() (app.cpp:4)|__invoke_impl<void, make_log(Log&)::<lambda(int)>&> (invoke.h:61)|main (app.cpp:30)' \
		'operator() (app.cpp:9)|std::_Function_handler<void (int), net::Server::handler() const::{lambda(int)#1}>::_M_invoke(int) (std_function.h:2)|main (app.cpp:30)' \
		'operator() (app.cpp:14)|load(char const*) (app.cpp:15)|main (app.cpp:31)' \
		'{closure#1} (main.rs:3)|fold<app::a::{closure_env#0}, app::b::{closure_env#1}> (/rustc/1/library/core/src/iter.rs:9)|app::main (main.rs:9)' >in
	same "$(charged in)" \
		"make_log::operator()=100 net::Server::handler::operator()=200 load::operator()=300 app::b::{closure#1}=400"
}

@test "two lambdas of one function are two, and one with two lines is one" {
	heap 'operator() (app.cpp:4)|main (app.cpp:20)' 'operator() (app.cpp:5)|main (app.cpp:20)' \
		'operator() (app.cpp:5)|main (app.cpp:21)' 'operator() (app.cpp:9)|main (app.cpp:22)' >in
	same "$(charged in)" "main::operator() [line 9]=400 main::operator() [line 4]=600"
}

@test "an inlined function has one row, however many call it; its namesake has another" {
	heap 'keep (app.cpp:4)|f() (app.cpp:20)' 'keep (app.cpp:4)|g() (app.cpp:30)' \
		'keep (app.cpp:5)|g() (app.cpp:30)' 'add (app.cpp:8)|f() (app.cpp:21)' \
		'add (app.cpp:12)|g() (app.cpp:31)' >in
	same "$(charged in)" "add [in f]=400 add [in g]=500 keep=600"
	same "$(charged in --focus '^add$')" "add [in f]=400 add [in g]=500"
	heap 'add (list.h:8)|f (app.c:21)' 'add (list.h:12)|g (app.c:31)' >in
	same "$(charged in)" "add=300"
}

@test "Massif's own format keeps the recorded names" {
	heap 'add (app.cpp:8)|f() (app.cpp:21)' 'add (app.cpp:12)|g() (app.cpp:31)' \
		'operator() (app.cpp:4)|main (app.cpp:20)' >in
	same "$(proftool convert in --to massif | grep '^ ' | sort)" "$(grep '^ ' in | sort)"
}

@test "every Valgrind tool tells the lambdas of an optimised program apart" {
	needs valgrind c++
	local tool
	c++ -g -O2 "$PROGRAMS/lambdas.cpp" -o lambdas
	for tool in massif dhat leaks xtree; do
		proftool record --tool $tool -o $tool -- ./lambdas
		contains " $(charged $tool) " " small_handler::operator()=30000 large_handler::operator()=50000 "
	done
}

@test "Rust's dhat crate: a column is no line, and its allocator is not charged" {
	same "$(charged "$FIXTURES/faults/dhat-rust-columns.json")" "ledger::report=900 ledger::parse=1200"
	same "$(query '.rows[0].file' summary "$FIXTURES/faults/dhat-rust-columns.json")" src/parse.rs
	same "$(charged "$FIXTURES/faults/dhat-rust-allocators.json")" \
		"ledger::build_index=1500 ledger::load_rows=6000"
	same "$(charged "$FIXTURES/faults/dhat-rust-allocators.json" --no-default-alloc-fns)" \
		"ledger::build_index=1500 ledger::load_rows=6000"
}

@test "a system's program has the libraries that are named after it" {
	local own='(in /usr/lib/libeditorcore.so.1)' qt='(in /usr/lib/libQt5Gui.so.5)'
	heap "QImage::copy() $qt|??? $qt|Editor::paint() $own|QWidget::event() $qt" \
		"??? $own|QMetaObject::activate() $qt|Editor::run() $own" \
		"QFont::load() $qt|??? $own|QWidget::event() $qt|Editor::run() $own" \
		"QFont::load() $qt|??? $own|Editor::open() $own" |
		sed 's|^cmd: .*|cmd: /usr/bin/editor a.txt|' >in
	same "$(charged in)" \
		"Editor::paint()=100 ??? [at 0x5]=200 ??? [at 0x9]=300 Editor::open()=400"
	sed -i 's|^cmd: .*|cmd: ./editor|' in
	lacks "$(charged in)" '???'
}

@test "an inlined function whose name Valgrind lost is known by its line" {
	heap 'UnknownInlinedFun (main.rs:4)|app::main (main.rs:9)' \
		'UnknownInlinedFun (main.rs:6)|collect<app::load::{closure_env#0}> (/rustc/1/library/core/src/iter.rs:9)' \
		'UnknownInlinedFun (mod.rs:2345)|app::save (main.rs:20)' \
		'UnknownInlinedFun (/usr/src/debug/zlib/zutil.c:7)|deflateInit (/usr/src/debug/zlib/deflate.c:5)' >in
	same "$(charged in)" "app::main [line 4]=100 app::load [line 6]=200 app::save=300 deflateInit=400"
}

@test "a Rust thread without debug information is not charged to what started it" {
	local app='(in /home/me/app)'
	heap "alloc::raw_vec::finish_grow $app|alloc::fmt::format $app|std::sys::backtrace::__rust_begin_short_backtrace $app|std::sys::thread::Thread::new::thread_start (unix.rs:118)" >in
	same "$(charged in)" "alloc::fmt::format=100"
}

@test "a band's place tells its file from a namesake that is not drawn" {
	heap 'pad (/src/net/util.cpp:2)' 'grow (/src/main.cpp:9)' 'pad (/src/db/util.cpp:4)' >in
	same "$(query '[.bands[].place | values] | sort' graph in --focus grow --focus /db/)" '["db/util.cpp:4","main.cpp:9"]'
}

# names ARGUMENT...: the function of each row of the tree that people see.
names() {
	proftool tree "$@" --width 200 | sed -n '/(total)/,/^$/p' | sed -E 's/^.*(%|─|│) +//; s/  .*//' | paste -sd'|'
}

@test "a tree has one row for a run of start-up or library frames" {
	local start='call_once<fn(), ()> (function.rs:2)|std::rt::lang_start_internal (rt.rs:1)|main (in /home/me/app)'
	heap "load (main.rs:3)|app::main (main.rs:9)|$start" >in
	same "$(names in)" "(total)|load|app::main|(3 start-up frames)|"
	same "$(names in --top-down)" "(total)|(3 start-up frames)|app::main|load|"
	same "$(query '.rows | length' tree in)" 5
	contains "$(names in --no-default-alloc-fns)" "lang_start_internal|main"

	heap "Job (job.h:3)|construct<Job> (new_allocator.h:1)|make_shared<Job> (shared_ptr.h:2)|work (app.cpp:4)|??? (in /usr/lib/libstdc++.so.6)|start_thread (pthread_create.c:442)|clone (clone.S:100)" >in
	same "$(names in)" "(total)|Job|(2 library frames)|work|(3 start-up frames)|"

	heap 'setup (app.c:3)|call_init (dl-init.c:74)|_dl_init (dl-init.c:121)|???|???' 'jitted (app.c:5)|???|???' >in
	same "$(names in)" "(total)|jitted|???|???|setup|(4 start-up frames)|"
}

@test "a flame graph has the program in warm colours and libraries in cool ones" {
	local theme
	heap "on_idle (app.c:4)|g_main_loop_run $GLIB|main (app.c:9)" >in
	for theme in light dark; do
		# From the root up: main, g_main_loop_run, on_idle. Warm has more red than blue.
		proftool flame in --theme $theme -o out.svg
		same "$(grep -o '<rect[^>]*fill="#[0-9a-f]*' out.svg | tail -3 |
			awk -F'#' '{ print (substr($2, 1, 2) "" > substr($2, 5, 2) "" ? "warm" : "cool") }' | xargs)" \
			"warm cool warm"
	done
	proftool report in --no-source -o out.html
	grep -qE '"libraries":\[[0-9]+\]' out.html
}
