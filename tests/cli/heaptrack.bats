#!/usr/bin/env bats
# heaptrack's log, and `record --tool heaptrack`.

load helpers

SAMPLE=$FIXTURES/samples/heaptrack.log
SHOP=$FIXTURES/collectors/heaptrack.shop.zst
LEAKY=$PROGRAMS/slow-leak.c

# record_leaky: build ./leaky, and record it in ./run.
record_leaky() {
	needs cc heaptrack
	cc -g -O2 "$LEAKY" -o leaky
	proftool record --tool heaptrack -o run -- ./leaky
}

# peer_costs LOG COST: heaptrack_print's sum for each function that a stack ends in.
peer_costs() {
	heaptrack_print -f "$1" -F peer --flamegraph-cost-type "$2" \
		--disable-builtin-suppressions --disable-embedded-suppressions >/dev/null
	awk -v name="$3" 'index($0, name) { sum += $NF } END { print sum + 0 }' peer
}

@test "the peak between two readings of the clock is exact, and so is the end" {
	same "$(query '[.rows[] | .function, .self.bytes]' summary --strict "$SAMPLE" --show bytes)" \
		'["main",4096,"take",2048]'
	same "$(query .totals summary --snapshot last "$SAMPLE")" \
		'{"bytes":1024,"blocks":1,"allocations":4,"temporary":1,"allocated":6168}'
	# The peak is the third of five changes between 10 and 20 ms.
	same "$(query .snapshot.time summary "$SAMPLE")" 16
	same "$(query .command info "$SAMPLE")" './demo --fast'
}

@test "a real log has heaptrack_print's figures, from a file or a pipe" {
	same "$(cost inclusive bytes 'export_orders(int)' --strict "$SHOP")" 2798304
	same "$(cost self bytes 'lose_receipt(int)' --snapshot last "$SHOP")" 18000
	same "$(cost self temporary 'format_price(int)' "$SHOP")" 6000
	same "$(zstd -dc "$SHOP" | query '[.totals.bytes, .totals.allocations]' summary -)" \
		'[3222991,21077]'
}

@test "resident size is a curve over the bytes, and over nothing else" {
	same "$(query .curves graph "$SAMPLE")" \
		"[{\"name\":\"resident size\",\"peak\":$((0x430000)),\"times\":[10,20],\"values\":[$((0x41c000)),$((0x430000))]}]"
	same "$(query '.curves[0].times' graph --end 15 "$SAMPLE")" '[10]'
	same "$(query .curves graph --show allocated "$SAMPLE")" null
}

@test "every conversion keeps the peak" {
	for format in massif hp callgrind cachegrind pprof folded; do
		proftool convert "$SHOP" --to $format -o out
		same "$format $(query .totals.bytes summary --strict out)" "$format 3222991"
	done
}

@test "a million changes make a few hundred snapshots, and a spike of one block is among them" {
	{
		printf '%s\n' 'v 10400 3' 's 1 f' 's 5 spike' 'i 1 0 1' 'i 2 0 2' 't 1 0' 't 2 0' 'a 10 1' 'a 1000000 2'
		awk 'BEGIN {
			for (i = 1; i <= 333333; i++) {
				print "+ 0\n+ 0\n- 0"
				if (i == 123456) print "+ 1\n- 1"
				if (i % 100 == 0) printf "c %x\n", i / 10
			}
		}'
		echo '# strings: 2'
	} >in
	same "$(query '[.peak, (.snapshots | length | 64 < . and . < 640)]' info --strict in)" \
		"[$((123456 * 16 + 0x1000000)),true]"
	same "$(query '[.rows[] | .function, .trend]' summary --growth in)" '["f","growing","spike","transient"]'
}

# heaptrack holds the program up while it reads debug information, and reads no clock meanwhile.
@test "a cache that fills across a stall of the collector is no leak" {
	{
		printf '%s\n' 'v 10400 3' 's 5 cache' 's 4 leak' 'i 1 0 1' 'i 2 0 2' 't 1 0' 't 2 0' 'a 400 1' 'a 10 2'
		awk 'BEGIN {
			for (i = 1; i <= 10000; i++) {
				print (i > 3000 ? "- 0\n" : "") "+ 0\n+ 1"
				if (i % 1000 == 0) printf "c %x\n", i / 100 + (i > 1000) * 400
			}
		}'
		echo '# strings: 2'
	} >in
	same "$(query '[.rows[] | .function, .trend]' summary --growth in)" '["leak","growing","cache","steady"]'
}

@test "an attached run says so, and a stack past the limit is refused" {
	sed '2i A' "$SAMPLE" >in
	says 0 'earlier blocks are not counted' summary --strict in
	{
		printf '%s\n' 'v 10400 3' 'X x' 'i 1 0'
		awk 'BEGIN { for (i = 0; i <= 1000000; i++) printf "t 1 %x\n", i }'
	} >in
	says 1 'in:1000004: a stack is deeper than the limit' summary in
}

@test "a live C++ run agrees with heaptrack_print" {
	needs c++ heaptrack
	c++ -g -O2 "$PROGRAMS/containers.cpp" -o containers
	proftool record --tool heaptrack -o run -- ./containers
	while read -r kind snapshot event; do
		same "$kind $(query ".totals.$event" summary --strict --snapshot "$snapshot" run)" \
			"$kind $(peer_costs run/heaptrack.zst "$kind" ' ')"
		same "$kind $(cost inclusive "$event" main --snapshot "$snapshot" run)" \
			"$kind $(peer_costs run/heaptrack.zst "$kind" 'main (containers.cpp)')"
	done <<-'END'
		peak peak bytes
		leaked last bytes
		allocations last allocations
	END
}

@test "a live leak is found in inlined code, and annotate shows its line" {
	record_leaky
	same "$(query '[.rows[] | select(.trend == "growing").function]' summary --growth run)" \
		'["copy_header"]'
	same "$(cost self temporary serve run)" "$(peer_costs run/heaptrack.zst temporary serve)"
	same "$(query '.files[].lines[] | select(.text | contains("/* leaks */")).self.bytes' \
		annotate --snapshot last run)" $((200 * 4096))
	says 3 copy_header summary --fail-leak 100k run
}

@test "record leaves the program its streams and status, and a folder that is the default input" {
	needs heaptrack
	local status=0
	# shellcheck disable=SC2016 # Perl expands it.
	echo in | proftool record --tool heaptrack -o 'my $$ run' -- \
		perl -e 'print scalar <STDIN>, $ARGV[0]; exit 7' 'a  b' >out 2>err || status=$?
	same "$status $(cat out)" $'7 in\na  b'
	same "$(ls 'my $$ run')" $'heaptrack.log\nheaptrack.zst'
	eval "$(tail -n 1 err)"
	same "$(query .format info --strict)" heaptrack
}

@test "Ctrl-C ends the program, and the log is still whole" {
	needs heaptrack setsid
	# shellcheck disable=SC2016 # Perl expands it.
	run -130 setsid -w env --default-signal=INT proftool record --tool heaptrack -o run -- \
		perl -e '$h{$_} = "x" x 100 for 1..5000; kill INT => 0; sleep 9'
	(($(query .totals.allocations summary --strict run) > 5000))
}

@test "record says what to do when heaptrack or the program cannot be run" {
	local proftool
	proftool=$(command -v proftool)
	PATH=/no/such run -1 "$proftool" record --tool heaptrack -- true
	contains "$output" 'apt install heaptrack'
	needs heaptrack cc
	says 1 'cannot run ./missing' record --tool heaptrack -- ./missing
	says 2 'does not follow' record --tool heaptrack --trace-children -- true
	says 2 'takes no options' record --tool heaptrack --raw -- true
	same "$(ls)" ''
	printf '%s\n' '#!/usr/bin/env perl' 'print 1' >script && chmod +x script
	says 0 './script is a script' record --tool heaptrack -- ./script
	cc -static "$LEAKY" -o static
	says 0 'linked statically' record --tool heaptrack -- ./static
}

@test "GLib is told to use malloc, unless the user has said otherwise" {
	needs heaptrack
	unset G_SLICE
	same "$(proftool record --tool heaptrack -- printenv G_SLICE)" always-malloc
	same "$(G_SLICE=debug-blocks proftool record --tool heaptrack -- printenv G_SLICE)" debug-blocks
}

@test "the line of a dry run records the same" {
	record_leaky
	bash -c "$(proftool record --tool heaptrack --dry-run -o dry -- ./leaky | sed 's/^/mkdir dry; /'); wait \$!"
	same "$(query .totals summary --strict dry)" "$(query .totals summary run)"
}
