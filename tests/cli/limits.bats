# Inputs at and past the limits, under a cap on memory and processor time.

load helpers

# Far above what any run here needs, but below what a quadratic or unbounded one would take.
capped() {
	(
		ulimit -t 60 -s 1024
		# AddressSanitizer reserves terabytes of addresses, and has a cap of its own.
		grep -q __asan_init "$BUILD_DIR/proftool" || ulimit -v $((2 << 20))
		ASAN_OPTIONS=$ASAN_OPTIONS:hard_rss_limit_mb=4096 "$@"
	)
}

repeat() {
	head -c "$2" /dev/zero | tr '\0' "$1"
}

# through_every_command FILE TOTAL: each succeeds, or declines what has no meaning for the file.
through_every_command() {
	local command status

	contains "$(capped proftool summary "$1" --format json --top 1 | tr -d ' \n')" ":$2}"
	for command in info 'summary --inclusive' 'summary --inclusive --by file --format json' \
		'summary --focus 7 --hide 3' tree 'tree --top-down --format json' 'tree --bottom-up' \
		'tree --format dot' 'tree --function 7' annotate "diff --inclusive $1" graph flame report \
		'convert --to '{callgrind,cachegrind,massif,hp,pprof,folded}; do
		read -ra words <<<"$command"
		status=0
		capped proftool "${words[@]}" "$1" -o /dev/null >/dev/null 2>errors || status=$?
		if [[ $command == graph || $command == *hp ]] && ((status == 1)); then
			contains "$(cat errors)" time
		else
			same "$command: $status" "$command: 0" || { cut -c 1-300 errors; false; }
		fi
	done
}

# calls NEXT: 100,000 functions of cost 1, of which each calls the one that awk's NEXT gives.
calls() {
	awk "BEGIN { n = 100000; print \"events: Ir\"
		for (i = 1; i <= n; i++) {
			printf \"fl=f%d.c\\nfn=f%d\\n1 1\\n\", i % 100, i
			if ((to = $1) <= n) printf \"cfi=f%d.c\\ncfn=f%d\\ncalls=1 1\\n1 %d\\n\", to % 100, to, n - i
		} }"
}

massif_header() {
	printf 'desc: (none)\ncmd: x\ntime_unit: i\n'
	printf 'snapshot=0\ntime=1\nmem_heap_B=%s\nmem_heap_extra_B=0\nmem_stacks_B=0\nheap_tree=peak\n' "$1"
	printf 'n1: %s (heap allocation functions) malloc/new/new[], --alloc-fns, etc.\n' "$1"
}

# deep_tree DEPTH
deep_tree() {
	massif_header 8
	awk -v n="$1" 'BEGIN { for (i = 1; i <= n; i++) printf "n%d: 8 0x1: f%d (a.c:1)\n", (i < n), i }'
}

@test "a line may have 16 MiB, and no more" {
	{ printf 'events: Ir\nfn='; repeat f $(((16 << 20) - 3)); printf '\n1 5\n'; } >longest
	same "$(capped query .peak info longest)" 5
	sed 2s/$/f/ longest >longer
	capped says 1 'longer:2: a line is longer than the limit of 16 MiB' info longer
}

@test "an endless compressed line is refused at the limit" {
	for start in 'events: Ir\nfn=' 'JOB "x"\n' 'cmd: x\ntime_unit: i\n' 'a;b 1\n' 'TN:\nSF:a.c\n' \
		'heap profile: 1: 1 [1: 1] @ heapprofile\n' '{"dhatFileVersion":2,"cmd":"' \
		'<?xml version="1.0"?>\n<valgrindoutput><pid>' '<?xml version="1.0"?>\n<coverage line-rate="'; do
		capped says 1 '16 MiB' info - < <({ printf '%b' "$start"; yes '1 1' | tr -d '\n'; } 2>/dev/null | gzip -1 2>/dev/null)
	done
}

@test "a profile may have 1,024 events, and no more" {
	printf 'events: %s\nfn=f\n1 %s\n' "$(seq -f 'n%g' -s ' ' 1024)" "$(seq -s ' ' 1024)" >most
	same "$(capped query .totals.n1024 summary most)" 1024
	sed '1s/$/ more/' most >too-many
	says 1 'too-many:1: more than the limit of 1,024 events' info too-many
}

@test "a stack may have 1,000,000 frames, and no more" {
	deep_tree 1000000 >deepest
	same "$(capped query .peak info deepest)" 8
	deep_tree 1000001 >deeper
	capped says 1 'limit of 1,000,000 frames' info deeper
	{ yes 'f;' | head -n 999999 | tr -d '\n'; echo 'f 3'; } >deepest
	same "$(capped query .peak info --from folded deepest)" 3
	sed 's/^/f;/' deepest >deeper
	capped says 1 'limit of 1,000,000 frames' info --from folded deeper
}

@test "a picture may have 16,384 pixels a side, and no more" {
	capped proftool graph "$CASES/hp-address-band.hp" --size 16384x400 -o widest.png
	run ! proftool graph "$CASES/hp-address-band.hp" --size 16385x400 -o wider.png
	contains "$output" 16,384
	[[ -s widest.png && ! -e wider.png ]]
}

@test "a huge id takes no memory" {
	printf 'events: Ir\nfl=(18446744073709551615) a.c\nfn=(4000000000) f7\n1 5\n' >ids
	through_every_command ids 5
}

@test "a chain of 100,000 calls" {
	calls 'i + 1' >chain
	through_every_command chain 100000
	same "$(capped query '.rows[0] | [.function, .inclusive.Ir]' summary --inclusive --top 1 chain)" '["f1",100000]'
}

@test "a cycle of 100,000 functions" {
	calls 'i % n + 1' >cycle
	through_every_command cycle 100000
	same "$(capped query '.rows[0].inclusive.Ir' summary --inclusive --top 1 cycle)" 1
}

@test "a tree 100,000 deep" {
	deep_tree 100000 >deep
	through_every_command deep 8
}

@test "a deep tree that keeps bytes at every level is refused before it fills the memory" {
	{ massif_header 100000; seq 100000 -1 1 | awk '{ printf "n%d: %d 0x1: f%d (a.c:1)\n", ($1 > 1), $1, $1 }'; } >comb
	capped says 1 'limit of 16,000,000 frames' info comb
}

@test "a name of 1 MB" {
	{ massif_header 8; printf ' n0: 8 0x1: f'; repeat '<' 500000; repeat 7 500000; echo ' (a.c:1)'; } >long
	through_every_command long 8
}

@test "counts near 2^63" {
	printf 'events: Ir\nfn=f7\n1 7\ncfn=g\ncalls=9223372036854775807 1\n1 %s\nfn=g\n1 %s\n' \
		9223372036854775800 9223372036854775800 >flow
	through_every_command flow 9223372036854775807
	{ massif_header 9223372036854775807; echo ' n0: 9223372036854775807 0x1: f7 (a.c:1)'; } >level
	through_every_command level 9223372036854775807
	cp flow again
	says 1 'does not fit in 64 bits' summary flow again
}
