#!/usr/bin/env bats
# Go's goroutine, mutex and block profiles, as text and as protobuf.

load helpers

GOROUTINES=$FIXTURES/samples/go.goroutines
MUTEX=$FIXTURES/samples/go.mutex

setup_file() {
	command -v go >/dev/null || return 0
	cd "$BATS_FILE_TMPDIR" || return
	GOCACHE=$PWD/cache go build -o waits "$PROGRAMS/waits.go"
	./waits
}

@test "goroutines have their frames and labels" {
	same "$(cost inclusive goroutine main.serve --strict "$GOROUTINES")" 40
	same "$(query '.rows[0] | [.file, .line]' summary --by line "$GOROUTINES")" '["/app/main.go",74]'
	same "$(query .totals.goroutine summary --label 'tenant=^north "1"$' --label zone=b "$GOROUTINES")" 40
}

# 4,000 and 600 cycles at 2 GHz, in 14 and 1 contentions, of which one in 5 is sampled.
@test "cycles become nanoseconds, scaled by the sampling period" {
	same "$(query '[.totals.contentions, .totals.delay, .estimated]' summary --strict "$MUTEX")" '[75,11500,true]'
	sed 's/mutex:/contention:/; /^sampling/d' "$MUTEX" >block
	same "$(query '[.totals.contentions, .totals.delay, .estimated]' summary block)" '[15,2300,null]'
	head -n 3 "$MUTEX" >idle
	same "$(query .totals.delay summary --strict idle)" 0
}

@test "damage is reported with its line" {
	while IFS='|' read -r file edit status message; do
		sed "$edit" "${!file}" >in
		says "$status" "$message" summary in
	done <<-'END'
		GOROUTINES|1s/41/many/|1|in:1: expected a count
		GOROUTINES|2s/@/at/|1|in:2: expected "@"
		GOROUTINES|2s/40/9223372036854775807/|1|64 bits
		GOROUTINES|3s/:"b"//|1|in:3: expected labels
		GOROUTINES|1s/41/4/|0|add up to 41, but the header says 4
		GOROUTINES|7,$d|0|cut short
		GOROUTINES|/^#/d|0|addresses stand for names
		MUTEX|2d|1|in:3: a row comes before
		MUTEX|4s/14/-14/|1|in:4:
		MUTEX|4s/4000/9223372036854775807/|1|in:4: a sum
	END
	printf '%s\n' 'goroutine 1 [running]:' 'main.main()' $'\t/app/main.go:21 +0x20' >in
	says 1 'not debug=2' summary in
}

@test "live text has the totals that Go's protobuf and go tool pprof have" {
	needs go
	cd "$BATS_FILE_TMPDIR"
	for kind in mutex block; do
		same "$kind $(query '.totals | "\(.contentions) \(.delay)"' summary --strict $kind.1.txt)" \
			"$kind $(GOCACHE=$PWD/cache go tool pprof -raw $kind.1.txt 2>/dev/null |
				awk '$2 ~ /^[0-9]+:$/ { n += $1; ns += $2 } END { printf "%d %.0f", n, ns }')"
	done
	for kind in block threadcreate; do
		same "$(query '.totals | keys' summary --strict $kind.1.txt)" "$(query '.totals | keys' summary $kind.1.pb.gz)"
	done
}

@test "numbered counts of goroutines are a series, which shows their leak" {
	needs go
	cd "$BATS_FILE_TMPDIR"
	for suffix in txt pb.gz; do
		same "$(query '.bands[] | select(.name == "main.wait") | [.values, .trend]' graph goroutine.*.$suffix)" \
			'[[11,22,33,44],"growing"]'
		same "$(query .totals.goroutine summary --label tenant=south goroutine.*.$suffix)" 4
	done
}

@test "a sampled heap is an estimate in both forms" {
	needs go
	for suffix in txt pb.gz; do
		same "$(query .estimated summary "$BATS_FILE_TMPDIR/heap.1.$suffix")" true
	done
	same "$(query .estimated summary "$BATS_FILE_TMPDIR/goroutine.1.pb.gz")" null
}
