#!/usr/bin/env bats
# The terminal browser, whose screens are compared with the commands' JSON.

load helpers
load terminal

SESSIONS=$SOURCE_DIR/examples/programs/sessions.c

setup_file() {
	command -v valgrind >/dev/null || return 0
	cd "$BATS_FILE_TMPDIR" || return
	cc -g "$SESSIONS" -o sessions
	proftool record --tool callgrind -o calls -- ./sessions >/dev/null 2>&1
	proftool record -o heap -- ./sessions >/dev/null 2>&1
	export CALLS=$PWD/calls HEAP=$PWD/heap
}

small_graph() {
	printf '%s\n' 'events: Ir Dr' 'fl=a.c' 'fn=main' '1 10 10' 'cfn=parse' 'calls=2 5' '2 60 6' \
		'cfn=parse' 'calls=1 5' '3 30 3' 'fn=parse' '5 50 1' 'cfn=lex' 'calls=7 9' '6 40 8' \
		'fl=lib/b.c' 'fn=other' '4 20' 'fl=a.c' 'fn=lex' '9 40 8' >in.out
}

@test "a call graph: from the list to callers, source and instructions" {
	needs valgrind objdump
	browse "$CALLS"
	while read -r name self; do
		sees " $(grouped "$self") " " $name "
	done < <(query '.rows[:2][] | "\(.function) \(.self.Ir)"' summary "$CALLS" | grep -v '^__')
	cursor_on checksum
	press Enter
	read -r total line < <(query '.rows[] | select(.relation == "caller") | "\(.costs.Ir) \(.call_sites[0].line)"' \
		tree --function '^checksum$' "$CALLS")
	sees " $(grouped "$total") " ' 4,000  called by cache_page' "sessions.c:$line"
	press k Enter
	sees ' 4,000  calls checksum'
	press BSpace j s
	sees " $(grouped "$(query '[.files[0].lines[].self.Ir] | max' annotate --function '^checksum$' "$CALLS")") " 'sum * 31'
	cursor_on 'sum * 31'
	press n
	cursor_on 'for (size_t i = 0'
	press a G
	sees address instruction
	is_by_address() { screen capture-pane -p -S 3 -E 21 | awk '{ print $3 }' | grep . | sort -c; }
	soon is_by_address
	sees " $(grouped "$(query '[.files[0].instructions[].self.Ir] | max' annotate --asm --function '^checksum$' "$CALLS")") " sessions.c:
	leave
}

@test "source leads into a callee, and flags choose where it opens" {
	needs valgrind
	browse "$CALLS" --function '^main$'
	cursor_on '=> 4,000x cache_page'
	press Enter
	cursor_on '=> 4,000x checksum'
	press Enter
	cursor_on 'sum * 31'
	leave
	browse "$CALLS" --file sessions.c
	press g
	sees ' 2 ' 'A toy server'
	leave
}

@test "event, formula, inclusive costs, order and grouping can be switched" {
	small_graph
	browse in.out
	cursor_on parse
	press e j Enter
	sees ' 10 ' 52.6% main
	cursor_on main
	press '=' 'Dr / Ir' Enter
	sees ' 0.2' lex
	press '=' 'Nonsense' Enter
	sees Nonsense
	sees ' 0.2' lex
	press '=' Ir Enter i
	sees ' 100 ' 83.3% ' 10 ' main
	press i o G
	press / Dr Enter Enter
	cursor_on main
	press o g Enter b / dir Enter Enter
	sees ' 20 ' 16.7% lib
	press j Enter
	sees ' 20 ' other
	sees_no parse
	leave
}

@test "a search covers all rows as it is typed" {
	for ((i = 1; i <= 3000; i++)); do echo "main;f$i $i"; done >in.folded
	browse in.folded
	sees_no ' f17 '
	press / f 1 7
	sees ' 1,799 ' f1799
	press Enter G
	cursor_on ' f17'
	press Escape
	sees ' 18 ' f18
	cursor_on ' f17'
	press / X
	sees 'Nothing matches'
	press Escape
	sees ' 3,000 ' f3000
	leave
}

@test "focus and hide take the row under the cursor, and can be undone" {
	small_graph
	browse in.out
	press F
	sees ' 90 ' 100.0% total
	press j H
	sees ' 90 ' 100.0% parse
	sees 'hide lex, focus parse'
	press u u
	sees ' 120 ' 100.0% total
	leave
}

@test "a tree folds, and a flame graph zooms" {
	printf '%s\n' 'main;load;parse 600' 'main;load;read 300' 'main;save;write 40' 'main 60' >in.folded
	browse in.folded
	press 2
	sees ' 600 ' 60.0% parse
	sees_no write
	press G Right
	sees ' 40 ' 4.0% write
	press g j j Left
	sees_no parse
	press r
	sees 'Bottom up'
	press 3 Down Down
	sees '900 samples  90.0%'
	press Right
	sees '40 samples  4.0%'
	sees_no write
	press Enter
	sees '│write'
	sees_no load
	press BSpace
	sees '│load'
	press c
	sees ' 40 ' 'calls write'
	leave
}

@test "a heap opens on its timeline, and the other screens follow its snapshot" {
	needs valgrind
	local peak number
	peak=$(query .snapshot.number summary "$HEAP")
	browse "$HEAP"
	sees "snapshot $peak"
	cursor_on open_session
	sees growing open_session sessions.c:
	sees transient add_report_row
	press Right Right Right Left
	number=$((peak + 2))
	sees "snapshot $number"
	# The text report has the same snapshot, whose bytes are 1,000 a session.
	read -r size unit _ < <(proftool summary --snapshot "$number" "$HEAP" | grep open_session)
	same "$size $unit" "$(cost self bytes open_session --snapshot "$number" "$HEAP" |
		awk '$1 % 1000 == 0 { printf "%.1f MiB", $1 / 1048576 }')"
	sees "$size $unit" growing open_session
	press s
	sees "$size $unit" 'xmalloc(sizeof *session)'
	press 1
	sees "$size $unit" open_session
	press '[' '['
	sees "Snapshot $peak"
	press v
	cursor_on open_session
	sees growth peak trend
	leave
}

@test "a perf run has its threads and labels" {
	cat >in.perf <<-'END'
		app 7/7 1.000000: 1000 cpu-clock:
		            10 hash+0x1 (/bin/app)
		            20 main+0x2 (/bin/app)

		writer 7/8 1.500000: 3000 cpu-clock:
		            30 flush+0x1 (/bin/app)

	END
	browse in.perf
	sees "$(query '.rows[0].share * 100' summary in.perf).0%" flush
	press b / thread Enter Enter
	sees 75.0% '8 of pid 7' writer
	press j Enter
	sees 100.0% hash
	sees_no flush
	press u 4
	sees '3.00 us' flush
	press b / label:comm Enter Enter
	sees 25.0% app
	leave
}

@test "coverage lists the least covered, and steps through what did not run" {
	printf '%s\n' one two three four >a.c
	printf '%s\n' "SF:$PWD/a.c" DA:1,12 DA:2,0 DA:3,5 DA:4,0 end_of_record >in.info
	browse in.info --by file
	sees "$(query '.rows[0].self.Coverage * 100' summary --by file in.info).0%" a.c
	press Enter
	sees ' 12 ' ' 1  one'
	cursor_on two
	sees never ' 2  two'
	press n
	cursor_on four
	leave
}

@test "against a baseline, the list has the changes" {
	small_graph
	sed 's/^4 20/4 1520/' in.out >new.out
	browse --baseline in.out new.out --show Ir
	sees ' 20 ' ' 1,520 ' "+$(grouped "$(query '.rows[0].change.Ir' diff in.out new.out)")" other
	sees_no parse
	leave
}

@test "under --watch it keeps its place, and outlasts a damaged input" {
	write() { printf '%s\n' "$@" >new && mv new in.folded; }
	write 'main;a;x 500' 'main;b;y 20' 'main;c 30'
	browse --watch in.folded
	press G
	cursor_on ' y'
	write 'main;a;x 500' 'main;b;y 40' 'main;c 30' 'main;d 1'
	sees ' 40 ' ' y'
	cursor_on ' y'
	press 2 / b Enter j j Escape Right j
	cursor_on '─ y'
	write 'main;a;x 500' 'main;b;y 25' 'main;c 30'
	sees ' 25 ' '─ y'
	cursor_on '─ y'
	press 3 Down Down Right Enter
	sees '25 samples'
	write
	sees in.folded
	sees '25 samples'
	write 'main;a;x 500' 'main;b;y 60' 'main;c 30'
	sees '60 samples'
	sees '│y'
	sees_no '│x'
	leave
}

@test "limits give their status when it ends" {
	small_graph
	browse in.out --fail-above 100
	sees 120 100
	leave 3
}

@test "names stay text, and wide ones keep their columns" {
	printf '%s\n' 'events: Ir' 'fl=a.c' 'fn=解析する' '1 3' $'fn=red\e[31m\e]0;x\a' '1 2' 'fn=plain' '1 1' >in.out
	browse in.out
	sees ' 解析する        a.c'
	sees ' plain           a.c'
	sees 'red [31m ]0;x'
	press / 解
	sees_no plain
	press Enter
	leave
}

@test "it works in ASCII, without colours, from a pipe, and after a resize" {
	printf '%s\n' 'main;a_long_name_of_a_function_that_is_cut_in_a_narrow_window;é 3' 'main;b 1' >in.folded
	in_terminal 'cat in.folded | LC_ALL=C NO_COLOR=1 proftool browse'
	sees 75.0% '?'
	press 2
	sees '`- b'
	press 3
	sees '|main'
	[[ ! $(screen capture-pane -pe) =~ $'\e'\[([0-9]+\;)*[34][0-8] ]]
	same "$(screen capture-pane -p | LC_ALL=C tr -d ' -~\n')" ''
	press 2
	screen resize-window -x 50 -y 12
	sees 'a_long_name' '...'
	sees 'q quit'
	screen resize-window -x 5 -y 2
	press 1 3 4 '?' BSpace 2
	screen resize-window -x 120 -y 40
	sees 'in_a_narrow_window'
	leave
}

@test "the terminal is restored after Ctrl-C, Ctrl-Z and an error" {
	small_graph
	in_terminal 'PS1=ready: bash --norc'
	press 'stty -g >before; proftool browse in.out' Enter
	sees 'q quit'
	press C-z
	sees Stopped
	sees_no 'q quit'
	press 'fg' Enter
	sees 'q quit'
	press C-c
	sees_no 'q quit'
	press 'echo "ended $?"; proftool browse in.out --show Dx; echo "then $?"' Enter
	sees 'ended 130'
	sees 'then 2'
	same "$(screen display -p '#{alternate_on} #{cursor_flag}')" '0 1'

	# This shell does not put the modes back itself.
	in_terminal "trap : INT; stty -g >before; proftool browse in.out; stty -g >after"
	sees 'q quit'
	press C-c
	ends_with 0
	same "$(cat after)" "$(cat before)"
}

@test "with no terminal, it names summary" {
	small_graph
	says 2 'proftool summary' browse in.out
}

@test "it takes every flag of summary and annotate but those for output" {
	flags() { proftool "$1" --help | grep -oE '^  (-., )?--[a-z-]+' | grep -o -- '--.*' | sort; }
	same "$(sort -u <(flags summary) <(flags annotate) | comm -23 - <(flags browse) | xargs)" '--format --output'
}
