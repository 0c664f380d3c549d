# Files that are not profiles: the refusal names each, and its advice works.

load helpers

HEAP=$CASES/massif-over-4gib.out

# advice FILE NAME: the first command that the refusal quotes, if it calls the file so.
advice() {
	local message
	! message=$(proftool summary "$1" 2>&1) && contains "$message" "$1: not a profile: it looks like $2" &&
		cut -s -d '`' -f 2 <<<"$message"
}

# follow FILE NAME [PLACEHOLDER VALUE]: run the advised command.
follow() {
	local command
	command=$(advice "$1" "$2") || return
	command=${command//FILE/$1}
	eval "${command//${3:-FILE}/${4:-}}"
}

build() {
	needs "${COMPILER:=gcc}"
	echo 'int work(void) { return 0; } int main(void) { return work(); }' >tiny.c
	"$COMPILER" -g "$@" tiny.c -o tiny
}

# is_covered FILE: it has one line, which ran.
is_covered() {
	same "$(query '.totals | [.DebugInfo, .Executed]' coverage --strict "$1")" '[1,1]'
}

@test "unknown text is refused" {
	echo 'Dear diary,' >letter
	says 1 'letter: not a profile: it is text in no format that is known' summary letter
}

@test "reports and pictures point to their profile" {
	needs ms_print
	ms_print "$HEAP" >report
	says 1 'printed by ms_print; pass the profile that it was made from' summary report
	proftool report "$HEAP" -o page.html
	for file in picture.{svg,png,pdf,ps}; do
		proftool graph "$HEAP" -o "$file"
	done
	proftool summary "$HEAP" -o answer.json
	proftool summary "$HEAP" -o answer.txt
	for file in page.html picture.* answer.*; do
		says 1 'pass the profile that it was made from' summary "$file"
	done
}

@test "so do the reports of other collectors' tools" {
	needs heaptrack_print ghc-events google-pprof go
	heaptrack_print -f "$FIXTURES/collectors/heaptrack.shop.zst" -M export >heaptrack_print.txt
	zstd -qd "$FIXTURES/collectors/visits-hi.eventlog.zst" -o eventlog
	ghc-events show eventlog >ghc-events.txt
	google-pprof --text "$FIXTURES/faults/pprof-symbolized.prof" >jeprof.txt
	for form in top raw; do
		GOCACHE=$PWD/cache go tool pprof "-$form" "$FIXTURES/collectors/tenants.cpu.pb.gz" >pprof.$form
	done
	for file in *.txt pprof.*; do
		says 1 "a report printed by ${file%.*}" summary "$file"
	done
	says 0 'its own .zst or .gz file has them all' summary export
}

@test "other compression, and old line ends, are piped through a tool" {
	needs xz lz4
	local peak command
	peak=$(query .peak info "$HEAP")
	xz -c "$HEAP" >heap.xz
	lz4 -c "$HEAP" >heap.LZ4
	tr '\n' '\r' <"$HEAP" >heap.text
	for file in heap.*; do
		command=$(advice "$file" "${file#*.}")
		eval "$command" <"$file" >plain
		same "$file $(query .peak info plain)" "$file $peak"
	done
}

@test "archives are to be unpacked" {
	needs python3
	cp "$HEAP" heap
	tar -czf heap.tgz heap
	python3 -m zipfile -c heap.zip heap
	says 1 'a tar archive; unpack it first' summary heap.tgz
	says 1 'a zip archive; unpack it first' summary heap.zip
}

@test "a program is recorded, and so is one that left gprof's data" {
	needs valgrind
	build -pg
	./tiny
	build
	follow gmon.out "gprof's data" PROGRAM ./tiny
	(($(cost self Ir work tiny.callgrind.1) > 0))
	follow tiny 'a program' PROGRAM ./tiny
	same "$(query .command info tiny.massif.1)" ./tiny
}

@test "cProfile's data is converted" {
	needs python3 pyprof2calltree
	printf 'def work():\n    pass\nfor _ in range(7):\n    work()\n' >script.py
	python3 -m cProfile -o script.prof script.py
	follow script.prof "the data of Python's cProfile"
	same "$(query '.rows[] | select(.function == "work") | .calls' summary --inclusive callgrind.out)" 7
}

@test "gcov's data is converted" {
	needs lcov
	build --coverage
	./tiny
	gcov tiny.c && gcov --json-format tiny.c
	follow tiny.gcda "gcov's data" DIR .
	is_covered tiny.gcda.info
	for file in tiny.{gcno,c.gcov,gcov.json.gz}; do
		same "$(advice "$file" "gcov's data")" "$(advice tiny.gcda "gcov's data")"
	done
}

@test "gcovr's JSON is converted, and its XML for SonarQube is not taken for Cobertura's" {
	needs gcovr
	build --coverage
	./tiny
	gcovr --json tiny.json --sonarqube sonar.xml
	follow tiny.json "gcovr's JSON"
	is_covered tiny.json.xml
	says 1 "this is SonarQube's XML" coverage sonar.xml
}

@test "LLVM's counts are converted" {
	needs llvm-profdata llvm-cov
	COMPILER=clang build -fprofile-instr-generate -fcoverage-mapping
	./tiny
	for file in default.profraw{,.merged}; do
		follow "$file" "LLVM's counts" PROGRAM tiny
		is_covered "$file.info"
	done
	llvm-cov export tiny -instr-profile default.profraw.merged >tiny.json
	says 1 "llvm-cov's JSON; export it again with -format=lcov" coverage tiny.json
}

@test "coverage.py's data is converted" {
	needs python3-coverage
	mkdir bin && ln -s "$(command -v python3-coverage)" bin/coverage
	PATH=$PWD/bin:$PATH
	echo pass >tiny.py
	coverage run tiny.py
	coverage json
	follow .coverage "coverage.py's data"
	is_covered .coverage.xml
	follow coverage.json "coverage.py's JSON"
	is_covered coverage.xml
}

@test "Go's trace is converted, and its coverage is not taken for folded stacks" {
	needs go
	export GOCACHE=$PWD/cache
	echo 'module tiny' >go.mod
	printf 'package tiny\nfunc Work() {\n}\n' >tiny.go
	printf 'package tiny\nimport "testing"\nfunc TestWork(*testing.T) { Work() }\n' >tiny_test.go
	go test -vet=off -coverprofile cover.out -trace trace.out
	follow trace.out "Go's execution trace" >waits.pb
	same "$(query .default_event info waits.pb)" delay
	says 1 "Go's coverage profile" summary cover.out
}

@test "the JSON and XML of other tools are named" {
	while IFS='|' read -r name text; do
		echo "$text" >in
		says 1 "it looks like $name" summary in
	done <<-'END'
		Istanbul's JSON|{"/a.js": {"path":"/a.js","statementMap":{},"s":{}}}
		speedscope's JSON|{"$schema":"https://www.speedscope.app/file-format-schema.json","profiles":[]}
		JaCoCo's XML|<?xml version="1.0"?><!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd"><report/>
	END
}

@test "V8's files are named" {
	needs node
	NODE_V8_COVERAGE=. node -e 1
	contains "$(advice ./coverage-*.json "V8's coverage")" 'npx c8 report'
	node --cpu-prof --heap-prof --prof --trace-events-enabled -e 'require("v8").writeHeapSnapshot()'
	same "$(advice ./*.cpuprofile "V8's CPU profile")" 'npx pprof-it SCRIPT'
	same "$(advice ./*.heapprofile "V8's heap profile")" 'npx pprof-it SCRIPT'
	same "$(advice ./*.heapsnapshot "V8's heap snapshot")" 'npx pprof-it SCRIPT'
	same "$(advice ./*v8.log "V8's log")" 'npx pprof-it SCRIPT'
	same "$(advice node_trace.1.log "Chrome's trace")" 'npx pprof-it SCRIPT'
}
