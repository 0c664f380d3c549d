# A program whose heap the collector cannot see must not look like one that has no leak.

load helpers

# no_leaks COMMAND [ELEMENTS]: Memcheck's XML of a run that lists no leak.
no_leaks() {
	printf '%s\n' '<?xml version="1.0"?>' '<valgrindoutput>' '<pid>7</pid>' \
		"<args><argv><exe>$1</exe></argv></args>" '<status><state>FINISHED</state></status>' \
		"${2-}" '<errorcounts></errorcounts>' '</valgrindoutput>'
}

# one_block COMMAND [ROOT]: a Massif file with a block of 288 bytes.
one_block() {
	printf '%s\n' 'desc: (none)' "cmd: $1" 'time_unit: i' snapshot=0 time=1 mem_heap_B=288 \
		mem_heap_extra_B=0 mem_stacks_B=0 heap_tree=detailed \
		"n1: 288 (${2-heap allocation functions})" ' n0: 288 0x1: start_thread (a.c:1)'
}

@test "a static program passes no gate, under any of Valgrind's tools" {
	needs valgrind
	cc -static "$PROGRAMS/three-leaks.c" -o static
	local tool cause='./static is linked statically'
	for tool in leaks dhat xtree massif; do
		proftool record --tool $tool -o $tool -- ./static 2>err
		contains "$(cat err)" "$cause"
		lacks "$(cat err)" 'no leaks'
		says 0 "$cause" tree $tool
		says 1 "$cause" summary --fail-above 1MiB $tool
	done
	valgrind -q --tool=massif --stacks=yes --massif-out-file=stacks ./static
	says 1 "$cause" summary --fail-leak 1MiB stacks
	valgrind -q --undef-value-errors=no --xtree-memory=full --xtree-memory-file=x.kcg ./static
	says 1 "$cause" diff --fail-growth 1% x.kcg x.kcg
	cd dhat
	says 1 "$cause" summary --fail-above 1MiB .
}

@test "a program that allocates nothing passes in silence" {
	needs valgrind
	echo 'int main(void) { return 0; }' | cc -x c - -o idle
	proftool record --tool dhat -o run -- ./idle
	same "$(proftool summary --fail-above 0 run 2>&1 >/dev/null; echo $?)" 0
	rm idle
	says 0 './idle made no allocation that the collector saw' summary --fail-above 0 run
}

@test "the program is sought on the PATH or at --binary, and not believed once rebuilt" {
	mkdir bin
	cc -static "$PROGRAMS/three-leaks.c" -o bin/app
	no_leaks app >in.xml
	same "$(proftool summary --fail-above 0 in.xml 2>&1 >/dev/null; echo $?)" 0
	PATH=$PWD/bin:$PATH says 1 'app is linked statically' summary --fail-above 0 in.xml
	touch -d '1 hour ago' in.xml
	PATH=$PWD/bin:$PATH proftool summary --fail-above 0 in.xml
	says 1 'app is linked statically' summary --fail-above 0 --binary bin/app in.xml
}

@test "a newer Memcheck says by itself that it saw no allocation" {
	local usage='<heap_summary><total_heap_usage><allocs>N</allocs></total_heap_usage></heap_summary>'
	no_leaks ./gone "${usage/N/0}" >none.xml
	no_leaks ./gone "${usage/N/10}" >freed.xml
	says 0 'made no allocation' summary none.xml
	same "$(proftool summary freed.xml 2>&1 >/dev/null)" ''
}

@test "only the process that is picked need have been seen" {
	cc -static "$PROGRAMS/three-leaks.c" -o helper
	mkdir run
	no_leaks ./helper >run/memcheck.xml.7
	no_leaks ./main | sed 's/>7</>8</' >run/memcheck.xml.8
	says 1 'memcheck.xml.7: ./helper is linked statically' summary --fail-above 0 run
	proftool summary --fail-above 0 --pid 8 run
}

@test "Go's heap is not seen, even where its threads call malloc" {
	needs go
	printf '%s\n' 'package main' 'func main() {}' >pure.go
	printf '%s\n' 'package main' 'import _ "runtime/cgo"' 'func main() {}' >dynamic.go
	printf '%s\n' 'package main' '// int one(void) { return 1; }' 'import "C"' 'func main() { C.one() }' >mixed.go
	local name
	for name in pure dynamic mixed; do
		GOCACHE=$PWD/cache go build -o $name $name.go
		one_block ./$name >$name.out
	done
	says 1 './pure is written in Go' summary --fail-above 1MiB pure.out
	says 1 './dynamic is written in Go' summary --fail-above 1MiB dynamic.out
	says 0 './mixed has a Go heap too' summary --fail-above 1MiB mixed.out
	one_block ./pure 'page allocation syscalls' >pages.out
	proftool summary --fail-above 1MiB pages.out
	sed 's/^desc:.*/desc: libprof: event inuse_space level bytes/' pure.out >converted.out
	proftool summary --fail-above 1MiB converted.out
}
