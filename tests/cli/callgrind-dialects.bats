#!/usr/bin/env bats
# Forms of Callgrind's syntax that other producers write, or that its specification allows.

load helpers

FAULTS=$FIXTURES/faults

@test "php-memprof's total: is a line of totals" {
	same "$(query '[.totals[]]' summary --strict "$FAULTS/callgrind-total-line.out")" '[52300,5]'
	sed 's/^total: 52300/total: 60000/' "$FAULTS/callgrind-total-line.out" >short.out
	says 1 'lines may be missing' summary --strict short.out
}

@test "xtree's (null) is all zeros" {
	same "$(query '[.totals[]]' summary --strict "$FAULTS/xtree-nothing-live.kcg")" '[0,0]'
}

@test "any number may be hexadecimal" {
	same "$(cost self Ir a --strict "$FAULTS/callgrind-hex-numbers.out")" 20
	printf '%s\n' 'pid: 0x10' 'events: Ir' 'fl=(0xA) a.c' 'fn=(0xb) f' '0x2 0x10' 'cfn=(12) g' \
		'calls=0x11 0x5' '2 0x20' 'fl=(10)' 'fn=(0XC)' '5 32' 'fn=(face) h' '6 1' 'totals: 0x31' >in.out
	same "$(query '[.rows[] | [.function, .file, .inclusive.Ir]]' summary --strict --inclusive in.out)" \
		'[["f","a.c",48],["g","a.c",32],["(face) h","a.c",1]]'
	same "$(query '.snapshots[0].pid' info in.out)" 16
}

@test "a jump needs no second line, unless Callgrind wrote it" {
	same "$(query .totals.Ir summary --strict "$FAULTS/callgrind-one-line-jump.out")" 24
	printf '%s\n' 'events: Ir' 'fl=a.c' 'fn=f' '1 16' 'jump=3 5' 'jump=2 6' '+4 7' '+1 1' 'jump=1 1' \
		'fn=g' '9 2' 'jump=4 8' >in.out
	same "$(query '[.rows[] | [.line, .self.Ir]]' summary --strict --by line in.out)" \
		'[[1,16],[5,7],[9,2],[6,1]]'
	same "$(proftool convert --to callgrind in.out | grep -c ^jump=)" 4
	sed '1i creator: callgrind-3.19.0' in.out >damaged.out
	says 1 'damaged.out:7: expected the position' summary damaged.out
}

@test "a call needs no position for its target" {
	same "$(cost inclusive Ir a --strict "$FAULTS/callgrind-call-without-target.out")" 20
}

@test "calls that cost more than everything get advice, and recursion does not" {
	says 0 'a call of fetch costs 900 Ticks, of 50' summary --strict "$FAULTS/callgrind-calls-exceed-total.out"
	# Four levels of 10 each: the inner calls cost 30 + 20 + 10.
	printf '%s\n' 'events: Ir' 'fn=main' 'cfn=f' 'calls=1 1' '1 40' 'fn=f' '1 40' 'cfn=f' 'calls=3 1' \
		'1 60' >in.out
	same "$(proftool summary in.out 2>&1 >/dev/null)" ''
}
