#!/usr/bin/env bats
# Fresh recordings, against `perf report`; and `record --tool perf`.

load helpers

setup_file() {
	command -v perf >/dev/null || return 0
	export HOME=$BATS_FILE_TMPDIR DATA=$BATS_FILE_TMPDIR/run/perf.data FLAT=$BATS_FILE_TMPDIR/flat.data
	cd "$BATS_FILE_TMPDIR" || return
	cp "$SOURCE_DIR/examples/programs/ledger.c" .
	cc -g -O2 -pthread ledger.c -o ledger
	proftool record --tool perf -o run -e cpu-clock -- sh -c './ledger; true' </dev/null >out 2>err
	perf record -q -o "$FLAT" --no-bpf-event -e cpu-clock -F 499 sh -c './ledger; true' >/dev/null
}

# reported FILE SORT FLAG...: "PERIOD NAME" for each row of perf's own report.
reported() {
	perf report -i "$1" --stdio -q --no-children --no-inline -g none -t '|' -F "period,$2" "${@:3}" 2>/dev/null |
		awk -F '|' 'NF { sub(/^ *(\[.\] )?/, "", $2); sub(/ *$/, "", $2); sum[$2] += $1 }
			END { for (name in sum) if (name !~ /^0x/) printf "%.0f %s\n", sum[name], name }' | sort
}

# ours NAME ARGUMENT...: the same of a summary, where NAME is a jq filter on a row.
ours() {
	query "[.rows[] | select(.function != \"???\" and .self[\"cpu-clock\"] > 0) | {name: ($1), cost: .self[\"cpu-clock\"]}] |
		group_by(.name)[] | \"\\(map(.cost) | add) \\(.[0].name)\"" summary "${@:2}" | sort
}

OBJECT='.object // "[unknown]" | sub(".*/"; "")'

@test "functions, objects, threads and commands cost what perf report says" {
	needs perf
	contains "$(reported "$FLAT" sym)" position_of
	same "$(ours .function "$FLAT")" "$(reported "$FLAT" sym)"
	same "$(ours "$OBJECT" --by object "$FLAT")" "$(reported "$FLAT" dso)"
	for data in "$FLAT" "$DATA"; do
		same "$(ours .label --by label:comm "$data")" "$(reported "$data" comm)"
		same "$(ours .thread --by thread "$data")" "$(reported "$data" pid | sed 's/:.*//' | sort)"
	done
}

# Not so in the libraries: where a thread starts, perf can copy no stack, and then prints no frame.
@test "with call chains, so do the program's own functions" {
	needs perf
	contains "$(reported "$DATA" sym)" position_of
	same "$(ours 'select(.object // "" | endswith("/ledger")).function' "$DATA")" \
		"$(reported "$DATA" sym --dsos ledger)"
}

@test "the text has the same figures, with its inlined frames too" {
	needs perf
	perf script -i "$DATA" --inline >text
	for name in position_of checksum main; do
		same "$(cost inclusive cpu-clock $name text)" "$(cost inclusive cpu-clock $name "$DATA")"
	done
	same "$(query '.totals["cpu-clock"]' summary text)" "$(query '.totals["cpu-clock"]' summary "$DATA")"
	# A library that is only ever sampled in inlined code is named nowhere in the text.
	same "$(ours "$OBJECT" --by object text | grep ledger)" "$(reported "$DATA" dso | grep ledger)"
}

@test "a C++ function that perf prints as inlined gets its symbol back" {
	needs perf c++
	cat >a.cpp <<-'END'
		namespace {
		inline unsigned mix(unsigned h) { return h * 31 + (h >> 7); }
		struct Table {
			__attribute__((noinline)) unsigned fill(unsigned n) { unsigned h = n; while (n--) h = mix(h); return h; }
		};
		}
		int main(int argc, char **) { return Table().fill(argc * 50000000) == 1; }
	END
	c++ -g -O2 a.cpp -o a
	perf record -q -o perf.data --no-bpf-event -e cpu-clock -F 499 --call-graph dwarf --user-callchains ./a
	perf script -i perf.data --inline >text
	contains "$(<text)" '(inlined)'
	contains "$(reported perf.data sym --dsos a)" Table::fill
	same "$(ours .function text | grep fill)" "$(reported perf.data sym | grep fill)"
}

@test "call chains reach main in an optimised build, and inclusive costs are perf's" {
	needs perf
	local share
	share=$(perf report -i "$DATA" --stdio -q --children --no-inline -g none -s sym 2>/dev/null |
		awk '$NF == "main" { print $1 }')
	# With perf's order of operations, so that a tie is rounded alike.
	same "$(awk -v part="$(cost inclusive cpu-clock main "$DATA")" \
		-v whole="$(query '.totals["cpu-clock"]' summary "$DATA")" \
		'BEGIN { printf "%.2f%%", 100 * part / whole }')" "$share"
	same "$(query '[.rows[] | select(.relation == "caller").function]' tree --function ^position_of "$DATA")" '["main"]'
}

@test "a window holds the samples that perf's --time does" {
	needs perf
	local first window
	first=$(perf script -i "$FLAT" -F time --ns | head -n 1 | tr -d ' :')
	window=$(awk -v t="${first%???}" 'BEGIN { printf "%.6f,%.9f", t + 0.123, t + 0.345000999 }')
	same "$(ours .function --start 123ms --end 345ms "$FLAT")" "$(reported "$FLAT" sym --time "$window")"
}

@test "lines are those that perf finds, with and without call chains" {
	needs perf
	for data in "$DATA" "$FLAT"; do
		want=$(reported "$data" srcline --dsos ledger | grep ledger.c)
		contains "$want" ledger.c:33
		same "$(ours '"\(.file // "" | sub(".*/"; "")):\(.line)"' --by line "$data" | grep ledger.c)" "$want"
	done
	same "$(query '[.files[].callees[] | select(.function == "position_of").line]' \
		annotate --src-root "$SOURCE_DIR/examples" --file ledger.c "$DATA")" \
		"[$(grep -n 'found += position_of' "$BATS_FILE_TMPDIR/ledger.c" | cut -d: -f1)]"
}

@test "another build gives no lines" {
	needs perf
	cc -g -O0 -pthread "$BATS_FILE_TMPDIR/ledger.c" -o ledger
	perf script -i "$DATA" --no-inline >text
	for input in "$DATA" text; do
		says 0 'is not the build that was profiled' summary --by line --binary ledger "$input"
		lacks "$(query '[.rows[].file]' summary --by line --binary ledger "$input")" ledger.c
	done
}

@test "a perf.data that is cut or unfinished is refused as such" {
	needs perf
	head -c 100000 "$DATA" >cut.data
	says 1 'cut.data: cut short' summary cut.data
	dd if=/dev/zero of=cut.data bs=8 seek=6 count=1 conv=notrunc status=none
	says 1 'cut.data: it is unfinished' summary cut.data
}

@test "record keeps the program's output, and its folder is the default input" {
	needs perf
	same "$(<"$BATS_FILE_TMPDIR/out")" "$("$BATS_FILE_TMPDIR/ledger")"
	contains "$(<"$BATS_FILE_TMPDIR/err")" position_of
	cp -r "$BATS_FILE_TMPDIR/run" .
	same "$(query .format info)" perf
}

@test "record passes a signal to the program, and ends as that does" {
	needs perf
	mkfifo ready
	proftool record --tool perf -o run -- sh -c 'trap "exit 7" USR1; echo >ready; while :; do :; done' 2>err &
	read -r <ready
	kill -USR1 $!
	wait $! || status=$?
	same "$status" 7
	same "$(query .format info run)" perf
}

@test "record leaves nothing when the program is not there" {
	needs perf
	run ! proftool record --tool perf -o run -- ./no-such-program
	contains "$output" 'No such file'
	[[ ! -e run ]]
}

@test "record's options give way to the user's" {
	same "$(proftool record --tool perf --dry-run -o /run1 --trace-children -c 1000 -e page-faults -- ./a -x)" \
		'perf record --no-bpf-event --call-graph=dwarf,16384 --output=/run1/perf.data -c 1000 -e page-faults -- ./a -x'
}

@test "record falls back to cpu-clock, and runs the program once" {
	mock perf <<-'END'
		case $* in *--event=cpu-clock*) ;; *) echo 'The cycles event is not supported.' >&2 && exit 255 ;; esac
		while [ "$1" != -- ]; do shift; done
		shift && exec "$@"
	END
	same "$(proftool record --tool perf -- echo once)" once
}

@test "record says what to do about a forbidding kernel, and runs nothing" {
	mock perf <<<'echo "perf_event_paranoid setting is 4:" >&2; exit 255'
	says 1 'sudo sysctl kernel.perf_event_paranoid=2' record --tool perf -- touch ran
	same "$(ls)" bin
}

@test "record asks for no kernel frames where the user may not see them" {
	mock perf <<-'END'
		case $* in *--user-callchains*) ;; *) echo 'perf_event_paranoid setting is 2:' >&2 && exit 255 ;; esac
		while [ "$1" != -- ]; do shift; done
		shift && exec "$@"
	END
	same "$(proftool record --tool perf -- echo once)" once
}

@test "record says what to do about a perf that is missing or broken" {
	run -1 env PATH=/no/such "$BUILD_DIR/proftool" record --tool perf -- true
	contains "$output" 'apt install linux-perf'
	mock perf <<<'echo "WARNING: perf not found for kernel 6.8" >&2; exit 2'
	says 1 'perf not found for kernel 6.8' record --tool perf -- true
}
