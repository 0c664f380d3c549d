# Fresh event logs and reports of GHC's, beside `ghc-events show` and the other files of each run.

load helpers

setup_file() {
	needs ghc ghc-events
	cd "$BATS_FILE_TMPDIR" || return
	cp "$PROGRAMS/Stock.hs" .
	ghc -v0 -prof -fprof-auto -eventlog -rtsopts -o stock Stock.hs
}

# stock FLAG...: leaves its files here. -i0 takes a census at each collection, whatever the clock.
# With the default allocation area, GHC 9.0.2 crashes under -hb.
stock() {
	"$BATS_FILE_TMPDIR/stock" +RTS -l -i0 -A4m -L200 "$@" >/dev/null
	ghc-events show stock.eventlog >events
}

totals() {
	query '[.snapshots[].totals.bytes | select(. > 0)]' info --strict "$1"
}

rows() {
	query '[.rows[] | [.function, .self.bytes]] | sort' summary --strict --top 0 "$1"
}

# folded EVENT FILE: without the root, which a .prof report alone has.
folded() {
	proftool convert --strict --to folded --show "$@" 2>/dev/null | grep -v '^#' | sed 's/^MAIN;//' | sort
}

@test "every kind of census agrees with ghc-events, and with the .hp file" {
	for kind in c m d y r b T; do
		stock -h$kind
		want=$(awk '/start heap prof sample/ { n = 0 } /residency/ { n += $7 } /end prof sample/ && n { print n }' events | jq -sc .)
		[[ $want != '[]' ]]
		same "-h$kind $(totals stock.eventlog)" "-h$kind $want"
		same "-h$kind $(totals stock.hp)" "-h$kind $want"
		[[ $kind == [cr] ]] || same "$(rows stock.eventlog)" "$(rows stock.hp)"
	done
}

@test "cost centres hold what the .hp file says, and lead to their lines" {
	stock -hc
	for name in '</>' lots main.stock main; do
		same "$name $(cost inclusive bytes "$name" stock.eventlog)" "$name $(cost inclusive bytes "$name" stock.hp)"
	done
	(($(cost self bytes lots stock.eventlog) > 0))
	contains "$(proftool annotate --src-root "$PROGRAMS" stock.eventlog)" 'lots n ='
}

@test "markers and the heap's size are drawn" {
	stock -hT
	for format in svg ps pdf png; do
		proftool graph stock.eventlog -o graph.$format
	done
	for text in 'filling &lt;stock&gt;' counting 'heap size'; do
		contains "$(<graph.svg)" "$text"
	done
}

@test "with no census, the peak is the greatest live data" {
	stock
	same "$(query .peak info stock.eventlog)" \
		"$(awk '/live data in heap/ { print $(NF - 1) }' events | sort -n | tail -n 1)"
}

@test "ticks agree with ghc-events, and with the report" {
	stock -pa
	same "$(query .totals.ticks summary --strict stock.eventlog)" "$(grep -c 'cap no .*prof sample' events)"
	same "$(folded ticks stock.eventlog)" "$(folded ticks stock.prof)"
}

@test "the reports of three runs allocate and enter alike" {
	for flag in P pj p; do
		stock -$flag
		mv stock.prof $flag.prof
	done
	read -r entries bytes < <(awk '$1 == "</>" && NF == 11 { print $5, $11 }' P.prof)
	same "$entries" 30000
	for report in P.prof pj.prof; do
		same "$(cost self entries '</>' --strict $report) $(cost self alloc '</>' $report)" "30000 $bytes"
	done
	same "$(folded entries pj.prof)" "$(folded entries p.prof)"
	total=$(query .totals.alloc summary P.prof)
	error=$(($(cost self alloc '</>' --strict p.prof) - bytes))
	((${error#-} <= total / 1000))
	proftool flame P.prof -o flame.svg
	contains "$(<flame.svg)" '&lt;/&gt;'
}
