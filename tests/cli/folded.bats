#!/usr/bin/env bats
# Folded stacks, read and written.

load helpers

@test "equal stacks add up, and recursion counts once" {
	printf '%s\n' 'main;walk;walk 5' 'main;operator new(unsigned long) 2' 'main;walk;walk 1' \
		'main (t.c);mk (t.c); 20' ' 3' >in
	same "$(query .totals.samples summary in)" 31
	same "$(cost inclusive samples walk in)" 6
	same "$(cost self samples 'operator new(unsigned long)' in)" 2
	same "$(cost self samples 'mk (t.c)' in)" 20
	same "$(cost self samples '???' in)" 3
}

@test "a line with no count is skipped with a warning, and comments in silence" {
	printf '%s\n' '# made in 2020' '// run 7' 'a;b 1' 'junk' 'a;c 2' >in
	same "$(query .totals.samples summary in)" 3
	says 0 'in:4: the line "junk"' summary in
	says 1 'in:4:' summary --strict in
}

@test "a name that would read as a comment is written so that its count stays" {
	printf ' # a 1\n#\001b 2\n//\215c 4\n#<d> 8\n' >in
	proftool convert --from folded --to folded -o out in
	same "$(query .totals.samples summary --from folded --strict out)" 15
}

@test "lines may end in any way" {
	printf 'a;b 1\r\na;c 2 \ra;d\t4' >in
	same "$(query .totals.samples summary --strict in)" 7
}

@test "a cut last line is left out" {
	printf 'a;b 1\na;c 2\na;lo' >in
	same "$(query .totals.samples summary in)" 3
	says 0 'cut short' summary in
}

@test "fractions are rounded aloud, and counts past 64 bits refused" {
	printf 'a;b 2.0\na;c 2.6\n' >in
	same "$(query .totals.samples summary in)" 5
	says 0 'in:2: the count 2.6 has a fraction' summary in
	printf 'a;b 1\na;c 9223372036854775808\n' >in
	says 1 'in:2:' summary in
	printf 'a;b 1\na;c 9223372036854775807\n' >in
	says 1 'in:2:' summary in
}

@test "other text is not taken for stacks" {
	mkdir run
	printf 'a;b 7\n' >run/stacks
	printf 'step 1\nstep 2\n' >run/steps.log
	printf 'started; pid 7\nexit status 0\n' >run/service.log
	printf '1 20\n2 40\n' >run/table.dat
	printf 'total: 12\n' >run/result
	printf '#define N 1\nint f(void) {\n\tfor (;;) n += 1\n\t;\n}\n' >run/f.c
	same "$(query .totals.samples summary run)" 7
	says 1 'not a profile' summary run/steps.log
	says 1 'no line is a stack' summary --from folded "$FIXTURES/collectors/leaks.xml"
}

@test "plain samples are written as they were read" {
	printf '%s\n' 'main;a 5' 'main;b c 2' 'main 1' >in
	same "$(proftool convert --to folded in)" "$(cat in)"
}

@test "another event is declared by a line that other tools take for a weightless stack" {
	proftool convert --to folded --show tb "$FIXTURES/collectors/dhat.json" >out
	same "$(cat out)" "# libprof: event tb running-total bytes 0
main;parse;malloc 1000
main;render;malloc 200"
	same "$(cost self tb parse out)" 1000
}

@test "writing says what it drops, and refuses what it cannot hold" {
	says 0 'only the event gb is written' convert --to folded "$FIXTURES/collectors/dhat.json"
	says 2 'did you mean "tbk"' convert --to folded --show tbkk "$FIXTURES/collectors/dhat.json"
	printf 'a;b -4\n' >in
	says 1 'negative costs' convert --to folded in
}

@test "a call graph is written as an estimate with exact self costs" {
	printf '%s\n' 'events: Ir' 'fn=main' '1 10' 'cfn=a;b' 'calls=1 1' '1 30' 'fn=a;b' '1 30' >in
	says 0 'estimate' convert in -o out.folded
	same "$(grep -v '^# ' out.folded | sort)" $'main 10\nmain;a:b 30'
	same "$(query .estimated summary out.folded)" true
}

@test "a frame's place is its file and line" {
	local file=$FIXTURES/faults/folded-frames-with-places.folded
	same "$(query '[.rows[] | [.function, .file, .self.samples]]' summary "$file")" \
		'[["decode","json/decoder.py",66],["render","app.py",34]]'
	same "$(query '[.rows[] | [.file, .self.samples]]' summary --by file "$file")" \
		'[["json/decoder.py",66],["app.py",34]]'
	seq -f 'line %g' 40 >app.py
	same "$(query '[.files[] | select(.found) | .lines[] | select(.self.samples > 0) | [.line, .self.samples]]' \
		annotate "$file")" '[[20,34]]'
	same "$(proftool convert --to folded "$file" 2>&1)" "$(cat "$file")"
}

@test "each producer's places are known, and nothing else is taken for one" {
	while IFS='|' read -r frame want; do
		echo "main;$frame 1" >one.folded
		same "$(query '.rows[0] | "\(.function)|\(.file // "")|\(.line // 0)"' summary --by line one.folded)" \
			"${want:-$frame||0}"
		same "$(proftool convert --to folded one.folded 2>&1)" "main;$frame 1"
	done <<-'TABLE'
		<module> (my app (2)/a.py:3)|<module>|my app (2)/a.py|3
		_load (<frozen importlib._bootstrap>:1176)|_load|<frozen importlib._bootstrap>|1176
		mk(int) (t.cpp:4)|mk(int)|t.cpp|4
		block in each - /srv/a.rb:12|block in each|/srv/a.rb|12
		block (2 levels) in <main> - lib/a.rb:7|block (2 levels) in <main>|lib/a.rb|7
		JS:*parse /srv/a.js:10:25|JS:*parse|/srv/a.js|10
		shop::load:src/load.rs:10|shop::load|src/load.rs|10
		sleep [c function] - (unknown)
		java/util/HashMap.get_[j]
		java/util/HashMap.get:12
		f (inlined)
		f (libc.so.6)
		f (/usr/lib/libc.so.6)
		void f (java.io.File)
		thread (0x7F3A)
		GET /users/list
		connect 10.0.0.1:80
		worker (pool:3)
		std::function<void (int)>::operator()(int) const
		operator/ (a::b, c::d)
		main::{lambda(int)#1}::operator() (int)
	TABLE
}

@test "a file with remarks tells places from names that look like them" {
	echo 'f (a.py:3) 5' >lone.folded
	proftool convert --from folded lone.folded -o copy.folded
	same "$(query '.rows[0] | [.function, .file]' summary copy.folded)" '["f","a.py"]'
	printf '%s\n' 'events: Ir' 'fl=a.c' 'fn=f (a.py:3)' '1 5' >named.out
	proftool convert named.out -o named.folded
	same "$(cost self Ir 'f (a.py:3)' named.folded)" 5
}

@test "tracing-flame's stacks are recognised, though blanks follow their semicolons" {
	local file=$FIXTURES/faults/folded-spaced-frames.folded
	same "$(query .totals.samples summary "$file") $(cost inclusive samples shop::load "$file")" '4900 4500'
	printf '%s\n' 'all-threads; a 1' 'all-threads; a; b 2' >in
	same "$(cost inclusive samples a in)" 3
}

@test "small fractions keep their proportions" {
	local file=$FIXTURES/faults/folded-small-fractions.folded
	same "$(query '[.rows[] | [.function, .self.samples, .self.microsamples]]' summary "$file")" \
		'[["read",2,2000000],["sort",1,1000000]]'
	printf '%s\n' 'a;b 1' 'a;c 0.001' 'a;d 0.499' 'a;c 0.499' 'a;b 2' 'a;d 0.001' >in
	same "$(query '[.event, .rows[].share]' summary in)" '["microsamples",0.75,0.125,0.125]'
	echo 'a;b 4' >whole
	same "$(query .totals summary whole)" '{"samples":4}'
}

@test "fractions count the same in any order of the inputs" {
	printf '%s\n' 'a;b 4' 'a;c 1' >whole
	printf '%s\n' 'a;c 0.25' 'a;d 0.5' >quarters
	printf '%s\n' 'a;c 0.4' 'a;b 2' >tenths
	for order in 'whole quarters tenths' 'quarters whole tenths' 'tenths quarters whole'; do
		read -ra inputs <<<"$order"
		# With --by part each input stays a snapshot of its own.
		for by in function part; do
			same "$(query '[.event, .totals]' summary --by $by "${inputs[@]}")" \
				'["microsamples",{"samples":8,"microsamples":8150000}]'
		done
		same "$(query '[.rows[].self.microsamples]' summary "${inputs[@]}")" '[6000000,1650000,500000]'
		proftool convert "${inputs[@]}" -o all.pb.gz
		same "$(cost self microsamples c all.pb.gz)" 1650000
	done
	same "$(query .totals.microsamples summary all.pb.gz quarters whole)" 13900000
	same "$(query .totals.microsamples summary whole quarters all.pb.gz)" 13900000
}

@test "a long count after a number is no perf sample" {
	echo 'main;worker 12 1054153755561597' >in
	same "$(query .format info in) $(query .totals.samples summary in)" 'folded 1054153755561597'
}
