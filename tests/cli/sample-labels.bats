#!/usr/bin/env bats
# The labels of samples, against Go's own tool. In TENANTS, `go tool pprof -tags` finds 20 samples
# of north and 40 of south, among 66.

load helpers

TENANTS=$FIXTURES/collectors/tenants.cpu.pb.gz
GO_HEAP=$FIXTURES/collectors/go-heap.pb.gz

tags() {
	HOME=$BATS_TEST_TMPDIR go tool pprof -symbolize=none -tags "$@" | sed 's/^ *//' | sort
}

@test "info lists the labels" {
	same "$(query .labels info "$TENANTS")" \
		'[{"key":"tenant","value":"south","total":400000000},{"key":"tenant","value":"north","total":200000000}]'
	same "$(query .labels info "$FIXTURES/collectors/go-cpu.pb.gz")" null
}

@test "--label keeps the matching samples in every command" {
	local north=(--label tenant=north "$TENANTS")

	for command in summary tree annotate; do
		same "$(query .totals.samples "$command" "${north[@]}")" 20
	done
	same "$(query '.snapshots[0].totals.samples' info "${north[@]}")" 20
	same "$(query '.totals | [.old.samples, .new.samples]' diff "${north[@]}" "$TENANTS")" '[20,20]'
	same "$(proftool convert --to folded --show samples "${north[@]}" |
		awk '{ sum += $NF } END { print sum }')" 20
	contains "$(proftool flame --show samples -o - "${north[@]}")" 'samples: 20'
	contains "$(proftool report --no-source -o - "${north[@]}")" 'tenant=north'
}

@test "a sample must match every --label, and one without the label matches none" {
	same "$(query .totals.samples summary --label 'tenant=.*' "$TENANTS")" 60
	same "$(query .totals.samples summary --label tenant=th --label tenant=^s "$TENANTS")" 40
}

@test "--by label adds up to the total, whatever is hidden" {
	local rows='[.rows[] | .label, .self.samples]' want='["south",40,"north",20,null,6]'

	same "$(query "$rows" summary --by label:tenant "$TENANTS")" "$want"
	same "$(query "$rows" summary --by label:tenant --inclusive --hide . "$TENANTS")" "$want"
	same "$(query "$rows" summary --by label:tenant --focus pprof.Do "$TENANTS")" '["south",40,"north",20]'
}

@test "diff lines labels up by their values" {
	proftool convert --label tenant=south "$TENANTS" -o south.pb.gz
	proftool convert --label tenant=north "$TENANTS" -o north.pb.gz
	same "$(query '[.rows[] | .label, .status, .change.samples]' diff --by label:tenant {north,south}.pb.gz)" \
		'["south","new",40,"north","gone",-20]'
}

@test "a heap's labels stay with its memory when that is charged to a caller" {
	needs go
	cp "$GO_HEAP" heap.1.pb.gz
	cp "$GO_HEAP" heap.2.pb.gz

	local size objects

	read -r size objects < <(HOME=$PWD go tool pprof -symbolize=none -raw "$GO_HEAP" | awk '
		/: / { objects = $3 } /bytes:\[/ { gsub(/[^0-9]/, ""); sum[$0] += objects }
		END { for (size in sum) print size, sum[size] }' | sort -k2,2nr | head -1)
	same "$(query ".rows[] | select(.label == \"$size\") | .self.inuse_objects" \
		summary --by label:bytes "$GO_HEAP")" "$objects"
	same "$(query ".bands[] | select(.name == \"$size\") | .values" \
		graph --by label:bytes --top 0 --show inuse_objects heap.*)" "[$objects,$objects]"
	same "$(query .totals graph --label "bytes=^$size\$" --show inuse_objects heap.*)" "[$objects,$objects]"
}

@test "a gate never passes on a label that matches nothing" {
	says 0 'matches no sample' summary --label tenant=west "$TENANTS"
	says 2 'while --label matches nothing' summary --label tenant=west --fail-above samples=1 "$TENANTS"
	says 2 'while --label matches nothing' diff --label tenant=west --fail-growth 1% "$TENANTS" "$TENANTS"
	says 2 'while --focus' summary --label tenant=north --focus nowhere --fail-above samples=1 "$TENANTS"
	says 0 '' summary --label tenant=north --fail-above samples=20 "$TENANTS"
	says 3 '' summary --label tenant=north --fail-above samples=19 "$TENANTS"
}

@test "a label that is mistyped or missing is refused" {
	says 2 'did you mean "tenant"?' summary --label tennant=north "$TENANTS"
	says 2 'did you mean "tenant"?' summary --by label:tennant "$TENANTS"
	says 2 'expected KEY=REGEX' summary --label north "$TENANTS"
	says 2 'bad regular expression' summary --label 'tenant=(' "$TENANTS"
	says 2 'label:KEY' summary --by label: "$TENANTS"
	says 1 'records no labels' summary --label a=b "$FIXTURES/samples/massif.out"
}

@test "pprof to pprof keeps text and numbers, as pprof sees them" {
	needs go
	for file in "$TENANTS" "$GO_HEAP"; do
		lacks "$(proftool convert "$file" -o out.pb.gz 2>&1)" labels
		contains "$(tags out.pb.gz)" Total
		same "$(tags out.pb.gz)" "$(tags "$file")"
	done
}

@test "every other conversion says that it drops them" {
	for format in callgrind cachegrind folded massif; do
		says 0 'drops the labels of samples ("bytes")' convert --to "$format" "$GO_HEAP"
	done
}
