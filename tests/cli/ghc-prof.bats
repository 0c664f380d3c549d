# GHC's .prof reports, as text and as JSON. haskell.bats has fresh ones.

load helpers

EXACT=$FIXTURES/samples/exact.prof
JSON=$FIXTURES/samples/json.prof

# rounded TICKS BYTES ROW...: a report of +RTS -p, from before it had sources.
rounded() {
	printf '\t%s\n' 'Mon Jan  4 09:30 2027 Time and Allocation Profiling Report  (Final)' 'p +RTS -p -RTS' \
		"total time  = 1.00 secs   ($1 ticks @ 20 ms)" "total alloc = $2 bytes  (excludes profiling overheads)"
	printf '%s\n' 'COST CENTRE MODULE no. entries %time %alloc %time %alloc' "${@:3}"
}

folded() {
	proftool convert --to folded "$@" 2>/dev/null | grep -v '^#' | sort
}

@test "text and JSON give each stack its own figures" {
	jq -S . "$JSON" >sorted.prof
	for report in "$EXACT" "$JSON" sorted.prof; do
		same "$(query .totals summary --strict "$report")" '{"ticks":10,"alloc":2000,"entries":32}'
		same "$(folded --show alloc "$report")" $'MAIN 100\nMAIN;CAF;main 300\nMAIN;CAF;main;parse 1200\nMAIN;main 400'
		same "$(query '[.rows[0:2][] | [.file, .line, .self.ticks]]' summary --by line "$report")" \
			'[["src/My Syntax.hs",5,7],["Main.hs",11,3]]'
		same "$(query '.rows[0] | [.function, .object, .self.entries]' summary "$report")" '["parse","Syntax",30]'
		contains "$(query .command info "$report")" 'app'
	done
	same "$(query '[.rows[] | select(.status != "same")]' diff "$EXACT" "$JSON")" '[]'
}

@test "percentages are scaled to the header's totals, as an estimate" {
	rounded 3 1,000,000 'MAIN MAIN 1 0 0.0 0.0 100.0 100.0' ' f M 2 5 33.3 12.5 100.0 100.0' \
		'  g M 3 7 66.7 87.5 66.7 87.5' >in
	same "$(folded --strict in)" $'MAIN;f 1\nMAIN;f;g 2'
	same "$(folded --show alloc in)" $'MAIN;f 125000\nMAIN;f;g 875000'
	contains "$(proftool summary in)" '+RTS -P is exact'
}

@test "what many rows of 0.0 add up to stays with their caller" {
	rows=()
	for n in {1..50}; do rows+=("  tiny$n M $n 1 0.0 0.0 0.0 0.0"); done
	rounded 0 1,000,000 'MAIN MAIN 1 0 0.0 0.0 0.0 100.0' ' big M 2 1 0.0 98.0 0.0 98.0' \
		' many M 3 1 0.0 0.0 0.0 2.0' "${rows[@]}" >in
	same "$(folded --strict --show alloc in)" $'MAIN;big 980000\nMAIN;many;(lost in rounding) 20000'
}

@test "what is lost in rounding does not take the total past the header's" {
	rounded 1000 0 'MAIN MAIN 1 0 99.9 0.0 100.0 0.0' ' '{f,g,h}' M 2 1 0.0 0.0 0.1 0.0' >in
	same "$(query .totals.ticks summary --strict in)" 1000
}

@test "a report that is cut between two rows says so" {
	head -n -1 "$EXACT" >exact
	says 0 "the tree's ticks come to 9, but the header says 10" summary exact
	rounded 10 10 'MAIN MAIN 1 0 0.0 0.0 100.0 100.0' ' f M 2 1 60.0 60.0 60.0 60.0' >estimate
	says 1 'rows of the tree are missing' summary --strict estimate
	head -n 8 "$EXACT" >header
	says 1 'ends before its tree' summary header
}

@test "damage is refused with its line" {
	while IFS='|' read -r file edit message; do
		sed "$edit" "${!file}" >in
		says 1 "$message" summary in
	done <<-'END'
		EXACT|20s/1200$/12x0/|in:20: expected a count of bytes, found "12x0"
		EXACT|20s/1200$/99999999999999999999/|in:20: the number 99999999999999999999 does not fit
		EXACT|20s/1200$/9223372036854775807/|in:20: a sum of costs does not fit
		EXACT|20s/70.0/170.0/|in:20: expected a percentage
		EXACT|6s/2,000/lots/|in:6: expected a total
		JSON|14s/1200/-1/|in:14: expected a count, found "-1"
		JSON|14s/1200/18446744073709551616/|in:14: the number 18446744073709551616 does not fit
		JSON|14s/"ticks":/"ticks"/|in:14: damaged JSON
		JSON|14s/\[\]/7/|in:14: expected a list of children, found "7"
		JSON|3s/"3"/"{"a":1}"/|in:3: damaged JSON: expected a comma or a closing bracket. GHC 9.0 does not escape
		JSON|s/"profile"/"other"/|there is no tree
	END
	sed '14s/"id": 4/"id": 9/' "$JSON" >in
	says 0 'node 4 of the tree names no known cost centre' summary in
}

@test "a tree in JSON may be as deep as a stack" {
	nested() {
		echo '{"cost_centres":[{"id":1,"label":"f"}],"total_ticks":1,"profile":'
		yes '{"id":1,"children":[' | head -n $(($1 - 1))
		echo '{"id":1,"ticks":1}'
		yes ']}' | head -n $(($1 - 1))
		echo '}'
	}
	nested 5000 >deep
	same "$(folded --strict deep | tr -cd f | wc -c)" 5000
	nested 1000001 >deeper
	says 1 'deeper:1000002: a stack is deeper than the limit' summary deeper
}

@test "a cost centre may be named as another format's key is" {
	sed 's/"parse"/"traceEvents"/' "$JSON" >in
	same "$(cost self ticks traceEvents in)" 7
}
