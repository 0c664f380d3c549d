#!/usr/bin/env bats
# Which function a call graph's costs go to: its file, its object and its context.

load helpers

FAULTS=$FIXTURES/faults

@test "a pattern goes by the function of a context, and not by its callers" {
	local file=$FAULTS/callgrind-caller-contexts.out
	same "$(query .totals.Ir summary --focus 'checksum.long.$' "$file")" 900
	same "$(query '[.rows[].self.Ir]' summary --hide write_page "$file")" '[900,6]'
	same "$(query .totals.Ir summary --focus "checksum.*'.*write_page" "$file")" 900
}

@test "a shortened context keeps its function" {
	run -0 proftool summary --width 60 "$FAULTS/callgrind-caller-contexts.out"
	contains "$(grep '^ *900 ' <<<"$output")" checksum
}

@test "pprof's calls across objects make one chain" {
	local file=$FAULTS/pprof-two-objects.callgrind
	same "$(query '[.rows[] | [.depth, .function, .costs["cpu(ms)"]]] | flatten | join(" ")' tree "$file")" \
		"1 _start 100 2 __libc_start_main 100 3 __libc_start_call_main 100 4 main 100 5 outer 100 6 inner 100"
	same "$(cost inclusive 'cpu(ms)' inner --focus outer "$file")" 100
	contains "$(proftool convert --to folded "$file" 2>/dev/null)" "main;outer;inner 100"
}

@test "a callee's object is not guessed where there is a choice, or where the file names objects" {
	printf '%s\n' 'events: Ir' ob=a fn=f '1 5' ob=b fn=f '1 7' ob=p fn=main cfn=f 'calls=1 1' '1 5' >two
	same "$(query '[.rows[] | select(.calls == 1).object]' summary --inclusive two)" '["p"]'
	printf '%s\n' 'events: Ir' ob=a fn=f '1 5' ob=p fn=main cob=b cfn=f 'calls=1 1' '1 5' >named
	same "$(query '[.rows[] | select(.calls == 1).object]' summary --inclusive named)" '["b"]'
}
