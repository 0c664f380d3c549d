# Where profiles come from, and how several combine.

load helpers

FAULTS=$FIXTURES/faults

# dump FILE PID PART COST [HEADER LINE]
dump() {
	printf '# callgrind format\npid: %s\npart: %s\n%s\nevents: Ir\nfn=f\n1 %s\ntotals: %s\n' \
		"$2" "$3" "${5:-}" "$4" "$4" >"$1"
}

total() {
	query .totals.Ir summary "$@"
}

# non_blocking COMMAND...: run it as Node.js and some CI runners do.
non_blocking() {
	python3 -c 'import os, sys
for descriptor in 0, 1:
    os.set_blocking(descriptor, False)
os.execvp(sys.argv[1], sys.argv[1:])' "$@"
}

@test "compression is found by content, in files and pipes, with several members" {
	needs gzip zstd bzip2
	dump plain 1 1 21
	for tool in gzip zstd bzip2; do
		"$tool" -c <plain >packed
		same "$tool $(total packed)" "$tool 21"
		same "$tool $(cat packed packed | total -)" "$tool 42"
	done
}

@test "a cut archive warns, and a damaged one is refused" {
	needs gzip zstd
	{ echo 'events: Ir'; echo fn=f; seq 400000 | sed 's/$/ 1000/'; } >plain
	for tool in gzip zstd; do
		"$tool" -c <plain >packed
		head -c "$(($(wc -c <packed) * 2 / 3))" packed >short
		says 0 'cut short' summary short
		says 1 'cut short' summary --strict short
		same "$(($(total short) % 1000))" 0
		printf 'damage' | dd of=packed bs=1 seek="$(($(wc -c <packed) - 6))" conv=notrunc status=none
		says 1 "$tool data is damaged" summary packed
	done
}

@test "with no input: standard input, or else the newest suitable profile" {
	cp "$CASES/hp-address-band.hp" heap.hp
	dump old 1 1 5
	dump new 2 1 7
	touch -d '3 hours ago' heap.hp
	touch -d '2 hours ago' old
	touch -d '1 hour ago' new
	echo 'requests served 12' >notes.log
	same "$(total <old)" 5
	same "$(total < <(sleep 0.2; cat old))" 5
	same "$(: | total)" 7
	says 0 'reading new' summary
	says 0 'reading heap.hp' graph
}

@test "with no input, a newer folder of record is taken, but no other folder" {
	dump old 1 1 5
	touch -d '2 hours ago' old
	mkdir run other
	dump run/callgrind.out.2 2 1 7
	echo '==2== Callgrind' >run/valgrind.log.2
	touch -d '1 hour ago' run
	dump other/callgrind.out.3 3 1 9
	same "$(total)" 7
	says 1 'no suitable profile' graph
}

@test "with no input and no profile, it says so" {
	says 1 'no suitable profile' summary
}

@test "flows add up, and a directory stands for its profiles" {
	mkdir run
	dump run/a 1 1 5
	dump run/b 2 1 7
	echo '==1== Callgrind, a call-graph generating cache profiler' >run/log
	: >run/empty.log
	cp "$BUILD_DIR/config.status" run/
	same "$(total run/a run/b)" 12
	same "$(total --strict run 2>&1)" 12
	mkdir none
	says 1 'none: no profile' summary none
}

@test "a directory that holds one recording twice gets a warning, and equal processes none" {
	mkdir run
	dump run/a 1 1 5
	dump run/b 2 1 5
	dump run/c 2 2 5
	same "$(total run 2>&1)" 15
	proftool convert run/a --to cachegrind -o run/copy
	says 0 'run/a and run/copy have the same total of Ir' summary --strict run

	mkdir perf
	cp "$FIXTURES/samples/script.perf" perf/text
	gzip -k perf/text
	says 0 'perf/text and perf/text.gz have the same total' summary perf
}

@test "inputs with nothing in common are refused" {
	dump a 1 1 5
	printf 'events: Hits\nfn=f\n1 2\n' >b
	says 1 'b:2: no event in common' summary a b
	says 1 'cannot be combined' summary "$CASES/callgrind-two-parts.out" "$CASES/massif-over-4gib.out"
}

@test "heaps of two processes never add up" {
	cp "$CASES/massif-newline-in-cmd.out" massif.out.11
	sed 's/2400/5400/' massif.out.11 >massif.out.12
	same "$(query .totals.bytes summary massif.out.11 massif.out.12)" 5416
	says 0 11 summary massif.out.11 massif.out.12
	same "$(query .totals.bytes summary --pid 11 massif.out.11 massif.out.12)" 2416
}

@test "an empty file is refused alone, and skipped among others" {
	: >callgrind.out.9
	: >callgrind.out.8
	dump callgrind.out.9-01 9 1 5 'thread: 1'
	says 1 'callgrind.out.9: the file is empty' summary callgrind.out.9
	same "$(total --strict callgrind.out.9* 2>&1)" 5
	says 0 'callgrind.out.8: skipped' summary callgrind.out.*
	says 1 'callgrind.out.8: skipped' summary --strict callgrind.out.*
}

@test "dumps of the same run that are left out get a warning, and other runs do not" {
	dump out.1 9 1 5
	dump out.2 9 2 6
	dump out 9 3 7
	dump out.77 77 1 8
	says 0 '2 sibling dumps' summary --strict out
	says 0 '1 sibling dump' summary out.1 out.2
	same "$(total out out.1 out.2 2>&1)" 18
	same "$(total out.77 2>&1)" 8
}

@test "a missing file is named" {
	says 1 'missing: No such file' summary missing
}

@test "--from overrules detection" {
	dump a 1 1 5
	says 1 'a:2: expected "snapshot="' summary --from massif a
	says 2 'did you mean "massif"' summary --from masif a
}

@test "a zero byte is damage" {
	printf 'events: Ir\nfn=f\n1 2\nfn=g\0\0\0\0\n1 3\n' >holed
	says 1 'holed:4: the text is damaged' summary holed
}

@test "the locale changes nothing" {
	needs localedef
	localedef -i de_DE -f UTF-8 "$PWD/de_DE.UTF-8"
	same "$(LOCPATH=$PWD LC_ALL=de_DE.UTF-8 query '[.snapshots[].time]' info "$CASES/hp-decimal-comma.hp")" \
		'[0,0.25,0.75,1.5]'
}

@test "slow reading shows its progress on a terminal only" {
	needs script
	cat >slow <<-'SCRIPT'
		{ echo 'events: Ir'; yes '1 1' | head -n 30000; sleep 1.3; echo '1 1'; } | proftool summary -
	SCRIPT
	contains "$(script -qec 'sh slow' /dev/null)" 'reading (stdin)'
	lacks "$(sh slow 2>&1)" 'reading'
}

@test "zstd with a long window is read, up to the limit" {
	same "$(total --strict "$FAULTS/zstd-long-window.zst")" 40
	needs zstd
	dump plain 1 1 21
	same "$(zstd -c --long=31 <plain | total -)" 21
	# A frame's header that asks for a window of 2^32 bytes.
	printf '\x28\xb5\x2f\xfd\x00\xb0\x01\x00\x00' >wide
	says 1 'wide: the zstd data needs a window larger than the limit of 2 GiB' summary wide
}

@test "each of zstd's skippable frames may come first" {
	same "$(total --strict "$FAULTS/zstd-skippable-first.zst")" 40
	needs zstd
	dump plain 1 1 21
	for digit in {0..9} {a..f}; do
		{ printf '%b' "\\x5$digit" '\x2a\x4d\x18\x02\x00\x00\x00hi'; zstd -c plain; } >packed
		same "$digit $(total packed)" "$digit 21"
	done
}

@test "a long command does not hide the format" {
	same "$(query '[.format, .peak]' info --strict "$FAULTS/cachegrind-long-command.out.gz")" \
		'["cachegrind",40]'
	needs valgrind
	mapfile -t objects < <(seq -f 'object%g.o' 9000)
	valgrind -q --tool=massif --massif-out-file=heap --xtree-memory=full --xtree-memory-file=tree.ms \
		true "${objects[@]}"
	for file in heap tree.ms; do
		same "$(query '[.format, .command[-12:]]' info --strict - <"$file")" '["massif","object9000.o"]'
	done
}

@test "a command past the limit on a line is refused as that" {
	{ printf 'cmd: '; head -c 17M /dev/zero | tr '\0' x; printf '\nevents: Ir\nfn=f\n1 2\n'; } >long
	says 1 'longer than the limit of 16 MiB' summary long
}

@test "Massif's clock may step back, but two spliced runs are refused" {
	local file=$FAULTS/massif-time-back.out
	same "$(query '[.peak, .snapshots[].time]' info "$file")" '[65536,0,9000,700020,700020]'
	says 0 'massif-time-back.out:33: the time goes back from 700020 to 700004' info "$file"
	says 1 'the time goes back' info --strict "$file"
	sed 's/700004/800000/' "$file" >run
	{ cat run; tail -n +4 run; } >spliced
	says 1 'spliced:41: the time goes back from 800000 to 0' info spliced
	{ cat run; tail -n +12 run; } >spliced
	says 1 'spliced:41: the time goes back from 800000 to 9000' info spliced
}

@test "a non-blocking pipe is waited for" {
	needs python3
	{ echo 'events: Ir'; seq 20000 | sed 's/.*/fn=f&\n1 1/'; } >many
	same "$({ sleep 0.2; head -n 9 many; sleep 0.2; tail -n +10 many; } |
		non_blocking proftool summary - --format csv | { sleep 1; cksum; })" \
		"$(proftool summary many --format csv | cksum)"
}

@test "among many files, each may be large, compressed, cut or a pipe" {
	lines() { echo 'events: A' && echo fn=f && seq "$1" | sed 's/$/ 1/'; }
	lines 10 >1.out
	lines 30000 >2.out
	lines 200000 >3.out
	lines 200000 | gzip >4.out
	lines 10 | head -c -1 >5.out
	same "$(query .totals.A summary [1-5].out - <(lines 7) < <(lines 5))" 430032
	{ lines 30000 && printf '1 \0\n'; } >6.out
	says 1 '6.out:30003: the text is damaged by a zero byte' summary [1-6].out
	lines 30000 | gzip | head -c -4 >6.out
	says 0 '6.out:30002: cut short' summary [1-6].out
}
