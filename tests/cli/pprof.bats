#!/usr/bin/env bats
# pprof's protocol buffers, against Go's own tool.

load helpers

FAULTS=$FIXTURES/faults
GO_HEAP=$FIXTURES/collectors/go-heap.pb.gz
GO_CPU=$FIXTURES/collectors/go-cpu.pb.gz

pprof() {
	HOME=$BATS_TEST_TMPDIR go tool pprof -symbolize=none "$@"
}

# rows FILE EVENT FLAG...: pprof's self cost, inclusive cost and name of each function.
rows() {
	pprof -top -nodefraction=0 -unit=ns -sample_index="$2" "${@:3}" "$1" |
		awk 'body { print $1 + 0, $4 + 0, $6, $7 } /flat%/ { body = 1 }' | sort
}

@test "Go's profiles have their events, units and default" {
	same "$(query '[.default_event, (.events[] | .name, .unit)]' info --strict "$GO_CPU")" \
		'["cpu","samples","","cpu","nanoseconds"]'
	same "$(query '.totals | [.alloc_space, .inuse_space]' summary "$GO_HEAP")" '[233414351,3936766]'
	gzip -dc "$GO_CPU" >bare
	same "$(cost inclusive cpu main.build bare)" 760000000
}

@test "a default that names no type means the last, as in pprof" {
	same "$(query '[.default_event, .peak]' info --strict "$FAULTS/pprof-default-unmatched.pb")" '["cpu",3000]'
}

@test "unknown fields are skipped, even at the start" {
	same "$(cost inclusive cpu g --strict "$FAULTS/pprof-unknown-field-first.pb")" 3000
	# Fields 100 to 103, one of each wire type.
	{
		printf '\xa0\x06\x01\xa9\x0612345678\xb2\x06\x02hi\xbd\x061234'
		gzip -dc "$GO_CPU"
	} >extended
	same "$(cost inclusive cpu main.build --strict extended)" 760000000
}

@test "a profile made with -diff_base is said to be a difference" {
	says 0 'it is the difference of two profiles' summary "$FAULTS/pprof-diff-base.pb"
	same "$(cost self cpu f "$FAULTS/pprof-diff-base.pb")" 1000
	needs go
	pprof -proto -diff_base "$GO_CPU" -output change.pb.gz "$GO_CPU" "$GO_CPU"
	says 0 'it is the difference of two profiles' summary change.pb.gz
	same "$(cost inclusive cpu main.build change.pb.gz)" 760000000
}

@test "joined profiles are refused as that" {
	proftool convert "$CASES/massif-over-4gib.out" -o ours.pb.gz
	for first in "$GO_CPU" "$GO_HEAP" ours.pb.gz; do
		for second in "$GO_CPU" "$GO_HEAP" ours.pb.gz; do
			cat "$first" "$second" >joined
			says 1 'joined: it holds several profiles' summary joined
		done
	done
	cat "$FAULTS"/pprof-{default-unmatched,unknown-field-first}.pb >joined
	says 1 'joined: it holds several profiles' summary joined
}

@test "numbered heaps make a series, and numbered CPU profiles add up" {
	for n in 1 2; do
		cp "$GO_HEAP" "heap.$n.pb.gz"
		cp "$GO_CPU" "cpu.$n.pb.gz"
	done
	same "$(query '[.snapshots[].time]' info heap.*)" '[1,2]'
	same "$(query .totals.inuse_space summary heap.*)" 3936766
	same "$(query .totals.samples summary cpu.*)" 198
}

@test "pprof sees a converted pprof file as it sees the original" {
	needs go
	proftool convert "$GO_CPU" -o out.pb.gz
	for flag in -functions -noinlines -lines -addresses; do
		same "$(rows out.pb.gz samples "$flag")" "$(rows "$GO_CPU" samples "$flag")"
	done
	local facts='^(Period|Time|Duration)|/records '
	same "$(pprof -raw out.pb.gz | grep -E "$facts" | cut -d[ -f1)" \
		"$(pprof -raw "$GO_CPU" | grep -E "$facts" | cut -d[ -f1)"
}

@test "pprof finds our totals in what we write from each kind of input" {
	needs go
	while read -r file event total; do
		proftool convert "$FIXTURES/$file" -o out.pb.gz
		same "$file $(pprof -raw out.pb.gz | awk -v event="$event" '
			/^Locations/ { exit }
			column { sum += $column }
			previous == "Samples:" { for (i = 1; i <= NF; i++) if ($i ~ "^" event "/") column = i }
			{ previous = $0 }
			END { print sum }')" "$file $total"
	done <<-'END'
		collectors/leaks.xml bytes 4674
		collectors/dhat.json tb 1200
		collectors/demo.0001.heap alloc_space 4500
		collectors/go-heap.txt inuse_space 4858
		cases/xdebug-recursion.out Time_.10ns. 650
	END
}

@test "rules, the command and formulas come back from comments" {
	proftool convert "$FIXTURES/collectors/dhat.json" --derive 'mean = tb / tbk' -o out.pb.gz
	same "$(query '[.default_event, .command]' info out.pb.gz)" '["gb","./demo 3"]'
	same "$(cost self gb parse out.pb.gz)" 300
	same "$(query .totals.mean summary out.pb.gz)" 100
}

@test "a line in another file stays with its function" {
	printf '%s\n' 'events: Ir' 'fl=a.c' 'fn=f' '3 10' 'fi=b.h' '7 5' >in
	proftool convert in -o out.pb.gz
	same "$(query '[.rows[] | .function, .file, .self.Ir]' summary out.pb.gz)" '["f","a.c",15]'
	same "$(query '[.rows[] | .file, .line, .self.Ir]' summary --by line out.pb.gz)" \
		'["a.c",3,10,"b.h",7,5]'
}
