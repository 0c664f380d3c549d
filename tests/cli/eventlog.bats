# GHC's event log, on logs that are written here. haskell.bats has fresh ones.

load helpers
load eventlog

definitions() {
	cost_centre 1 main Main 'app/Main.hs:(11,1)-(18,28)'
	cost_centre 2 parse Syntax 'src/My Syntax.hs:5:1-43'
	cost_centre 3 CAF Main '<entire-module>'
	cost_centre 4 malloc Syntax 'src/My Syntax.hs:9:7'
}

two_censuses() {
	begin 100 && band 300 2 1 && band 20 1 && band 1 && end
	begin 200 && band 500 2 1 && band 40 3 && band 60 4 1 && end
}

folded() {
	proftool convert --to folded "$@" 2>/dev/null | grep -v '^#' | sort
}

@test "a cost centre is a function in its module, at the first line of its source" {
	{ definitions && two_censuses; } | eventlog >early
	{ two_censuses && definitions; } | eventlog >late
	for log in early late; do
		same "$(query '[.rows[] | [.function, .object, .file, .self.bytes]]' summary --strict $log)" \
			'[["parse","Syntax","src/My Syntax.hs",500],["malloc","Syntax","src/My Syntax.hs",60],["CAF","Main",null,40]]'
		same "$(query '[.rows[].line]' summary --by line --snapshot 1 $log)" '[5,11,null]'
		same "$(folded --snapshot 1 $log)" $'MAIN 1\nmain 20\nmain;parse 300'
	done
}

@test "as in a .hp file, the heap starts empty, and its closing sample is not the last" {
	{ definitions && two_censuses && marker 250 bye; } | eventlog >log
	same "$(query '[.snapshots[] | [.time, .totals.bytes]]' info log)" '[[0,0],[0.1,321],[0.2,600],[0.25,0]]'
	same "$(query .totals.bytes summary --snapshot last log)" 600
}

@test "a biography stands at its true time, and an old log ends no census" {
	{
		event 166 900 "$(number 8 2 200000000)" && labelled 7 DRAG
		event 166 901 "$(number 8 1 100000000)" && labelled 5 LAG
	} | eventlog >log
	same "$(query '[.snapshots[1:3][] | [.time, .totals.bytes]]' info --strict log)" '[[0.1,5],[0.2,7]]'
}

@test "an info table gives its band a binding, a type, a module and a line" {
	{
		event 160 0 00 "$(number 8 1)" "$(number 4 8)"
		begin 1 && labelled 900 0xa0 && labelled 500 0xb0 && labelled 300 0xc0 && labelled 200 0xd0 && end
		info_table 0xa0 sat_info 18 Integer post Ledger Ledger.hs:5:22-43
		info_table 0xb0 Entry_con_info 4 Entry post Ledger Ledger.hs:6:1
		info_table 0xc0 block_info 53 '' '' Ledger :
	} | eventlog >log
	same "$(query '[.bands[] | [.name, .place, .at_peak]] | sort_by(-.[2])' graph log)" \
		'[["post <- Integer <- THUNK","Ledger.hs:5 in Ledger",900],["post <- Entry <- CONSTR","Ledger.hs:6 in Ledger",500],["block_info","Ledger",300],["0xd0",null,200]]'
	same "$(query '.bands[] | select(.name == "post").at_peak' graph --depth 1 log)" 1400
	same "$(query .totals.bytes summary --focus THUNK log) $(cost inclusive bytes Entry log)" '900 500'
}

@test "addresses with no info tables get advice" {
	{ event 160 0 00 "$(number 8 1)" "$(number 4 8)" && begin 1 && labelled 9 0xa0 && end; } | eventlog >log
	says 0 -finfo-table-map summary --strict log
}

@test "retainer sets get the advice that gives each one band" {
	{
		event 160 0 00 "$(number 8 1)" "$(number 4 5)"
		begin 1 && labelled 1 '(5)main' && end && begin 2 && labelled 2 '(96)main' && end
	} | eventlog >log
	says 0 "--rename 's/^\([0-9]+\)//'" graph log
	same "$(query '[.bands[] | [.name, .values]]' graph --rename 's/^\([0-9]+\)//' log)" '[["main",[0,1,2,0]]]'
}

@test "an info table may be a byte shorter than it says, or have a byte more" {
	table=$(info_table 0xa0 t 15 Int go M M.hs:1:1)
	longer=$(event 169 0 "${table:24}" 00)
	census=$(begin 1 && labelled 9 0xa0 && end)
	for events in "$longer$census" "$census$longer" "${longer%00}$census" "$census${longer%00}"; do
		eventlog <<<"$events" >log
		same "$(folded --strict log)" 'THUNK;Int;go 9'
	done
}

@test "GHC 9.10's census by info table has the bands of its .hp file" {
	run=$FIXTURES/collectors/visits-hi
	same "$(query '[.snapshots[].totals.bytes]' info --strict "$run.eventlog.zst")" \
		"$(zstd -dc "$run.hp.zst" | awk '/^BEGIN/ { n = 0 } /^0x/ { n += $2 } /^END/ { print n }' | jq -sc .)"
	same "$(query '.bands[] | select(.trend == "growing") | [.name, .place]' graph "$run.eventlog.zst")" \
		'["addVisit <- Int <- THUNK","Visits.hs:18 in Main"]'
}

@test "a tick weighs one, and keeps its time" {
	{ definitions && tick 100 2 1 && tick 200 2 1 && tick 900 1 && size 51 500 77; } | eventlog >log
	same "$(folded log)" $'main 1\nmain;parse 2'
	same "$(query .totals summary --end 0.5 log)" '{"ticks":2}'
	same "$(query .totals summary --start 0.101 --end 0.201 log)" '{"ticks":1}'
	same "$(query .totals summary --start 0.099 --end 0.199 log)" '{"ticks":1}'
}

@test "ticks add up beside a census" {
	{ definitions && tick 50 2 1 && two_censuses && tick 150 1 && tick 300 1; } | eventlog >log
	same "$(query '.totals | [.bytes, .ticks]' summary log)" '[600,3]'
	same "$(query '[.snapshots[].totals.ticks]' info log)" '[0,1,2,0]'
	same "$(query .totals.ticks summary --start 0.15 log)" 2
	proftool graph --show ticks log -o ticks.svg
	lacks "$(<ticks.svg)" '>0.5 s<'
	same "$(query .totals.bytes summary --snapshot last log)" 600
}

@test "with no census, the heap is the live data, in order of time" {
	{ size 51 30 700 && size 51 10 100 && size 51 20 900 && size 50 20 5000; } | eventlog >log
	same "$(query '[.snapshots[1:4][].totals.bytes]' info log)" '[100,900,700]'
	says 0 'run with +RTS -l -hT' summary --strict log
	marker 1 alone | eventlog >log
	says 1 'no census, time sample or major collection' summary log
}

@test "a stack of 255 cost centres has unknown callers" {
	# shellcheck disable=SC2046
	{ definitions && begin 1 && band 8 $(yes 2 | head -n 255) && end; } | eventlog >log
	same "$(cost inclusive bytes '(unknown callers)' log)" 8
}

@test "unknown events, and new fields of known ones, are passed over" {
	{ event 999 1 abcdef && begin 1 && event 164 1 00 "$(number 8 6)" "$(strings Int)" abcd && end; } | eventlog >log
	same "$(folded --strict log)" 'Int 6'
}

@test "a cut log gives its whole censuses" {
	{ definitions && two_censuses; } | eventlog >whole
	head -c -2 whole >unmarked
	head -c -25 whole >inside
	same "$(query .peak info unmarked) $(query .peak info inside)" '600 321'
	says 0 "cut short: the log ends at byte $(wc -c <unmarked)." summary unmarked
	says 1 'in a census that is left out' summary --strict inside
	size 51 1 100 | eventlog | head -c -2 >unflushed
	says 0 'GHC holds events back' summary unflushed
	head -c 50 whole >header
	says 1 'header: byte 48: cut short' summary header
}

@test "damage is refused with its byte" {
	start=$(($(begin 1 | eventlog | wc -c) - 2))
	while IFS='|' read -r events message; do
		{ begin 1 && eval "$events"; } | eventlog >log
		says 1 "log: byte $start: $message" summary log
	done <<-'END'
		event 77 1|the log is damaged: its header has no event 77
		event 163 1 0000|event 163 has 2 of the 10 bytes
		event 163 1 00 "$(number 8 1)" 02 00000001|a stack has 1 of its 2 cost centres
		event 161 1 00000001 "$(strings f M)"|a definition has 2 of the 3 strings
		labelled -1 f|the size 18446744073709551615 does not fit
	END
	{ begin 1 && labelled 0x7fffffffffffffff f && labelled 1 g; } | eventlog >log
	says 1 'a sum of costs does not fit' summary log
	labelled 1 f | eventlog >log
	says 1 'outside any census' summary log
	{ begin 1 && band 5 42 && end; } | eventlog >log
	says 0 'cost centre 42 is never defined' summary log
	cat "$FIXTURES/samples/census.eventlog"{,} >twice
	says 0 'what follows the end of the log is left out' summary twice
}

@test "only the first 10,000 markers are kept" {
	{ begin 1 && labelled 1 f && end && yes "$(marker 1 m)" | head -n 10001 | tr -d '\n'; } | eventlog >log
	says 0 'only the first 10000 of 10001 markers' summary log
}

@test "a conversion to .hp owns up to the callers that it drops" {
	{ definitions && two_censuses; } | eventlog >log
	says 0 callers convert log -o out.hp
	same "$(cost self bytes parse out.hp)" 500
}
