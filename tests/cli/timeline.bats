# The one timeline: windows, estimates, the last sample, and how events and processes combine.

load helpers

FAULTS=$FIXTURES/faults

# dump PID PART COST_OF_F COST_OF_G: one part of a Callgrind run.
dump() {
	printf 'pid: %d\npart: %d\nevents: Ir\nfl=a.c\nfn=f\n1 %d\nfn=g\n2 %d\n\n' "$@"
}

# heap_hp SIZE...: a band "a", a tenth of a second apart, and GHC's closing sample.
heap_hp() {
	local time=0 size

	printf 'JOB "x"\nDATE ""\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\n'
	for size in "$@" ''; do
		printf 'BEGIN_SAMPLE 0.%d\n%bEND_SAMPLE 0.%d\n' $time "${size:+a\\t$size\\n}" $time
		time=$((time + 1))
	done
}

@test "spacetime gives a constant site its size times the duration" {
	same "$(cost self bytes steady --spacetime "$FAULTS/massif-spacetime.out")" 100000
	# The spike is there for half of the last 10 ms.
	same "$(cost self bytes spike --spacetime "$FAULTS/massif-spacetime.out")" 45000
	same "$(query '[.totals.bytes, .unfocused_totals.bytes]' summary --spacetime --focus steady \
		"$FAULTS/massif-spacetime.out")" '[100000,145000]'
}

@test "a flow adds up beside a level, and a gate sees its sum" {
	local file=$FAULTS/callgrind-flow-beside-level.out

	same "$(query .totals summary "$file")" '{"live":100,"allocs":12}'
	same "$(query .totals summary --show allocs "$file")" '{"live":100,"allocs":12}'
	same "$(query .totals summary --snapshot last "$file")" '{"live":10,"allocs":7}'
	same "$(query .totals summary --start 1 "$file")" '{"live":10,"allocs":7}'
	says 3 'allocs is 12' summary --fail-above allocs=10 "$file"
	contains "$(proftool summary "$file")" 'Added up over all snapshots: allocs'
}

@test "a running total is the latest beside a level's peak" {
	sed 's/allocs flow/allocs running-total/' "$FAULTS/callgrind-flow-beside-level.out" >run.out
	same "$(query .totals summary run.out)" '{"live":100,"allocs":7}'
	same "$(query .totals summary --show allocs run.out)" '{"live":100,"allocs":7}'
	contains "$(proftool summary --start 1 run.out)" 'not since --start: allocs'
	lacks "$(proftool summary --end 1 run.out)" 'not since'
}

@test "the first snapshot is the window's first that is detailed" {
	same "$(query .snapshot.number summary --snapshot first "$FAULTS/massif-spacetime.out")" 0
	same "$(query .snapshot.number summary --snapshot first --start 5 "$FAULTS/massif-spacetime.out")" 10
	heap_hp 100 200 400 800 1600 >in.hp
	same "$(query '.rows[0].change.bytes' diff --snapshot first,last --start 0.1 --end 0.3 in.hp)" 600
}

@test "one dump out of several is named as that" {
	{ dump 7 1 10 1 && dump 7 2 20 2; } >a
	dump 8 1 30 3 >b
	contains "$(proftool summary --snapshot last a b)" 'Only one of 3 snapshots, dump 1, pid 8'
	lacks "$(proftool summary --focus f a b)" 'Only one'
}

@test "the last snapshot is GHC's last census, also after conversion" {
	local file

	cp "$FAULTS/hp-cost-centres.hp" in.hp
	proftool convert --to massif in.hp -o out.massif
	proftool convert --to hp out.massif -o out.hp
	proftool convert --to callgrind --snapshot all in.hp -o out.callgrind
	for file in in.hp out.massif out.hp out.callgrind; do
		same "$file $(query .totals.bytes summary --snapshot last $file)" "$file 3656"
		same "$file $(query .totals.bytes summary --growth $file)" "$file 3656"
		same "$file $(query '[.bands[].last] | add' graph $file)" "$file 3656"
		says 3 '3,656' summary --snapshot last --fail-above 1000 $file
	done
}

@test "a heap that truly ends empty stays so as an .hp file" {
	heap_hp 5 9 >in.hp
	proftool convert --to massif in.hp | sed 's/; libprof: closing-sample//' >ends-empty.massif
	proftool convert --to hp ends-empty.massif -o out.hp
	same "$(query .totals.bytes summary --snapshot last ends-empty.massif)" 0
	same "$(query .totals.bytes summary --snapshot last out.hp)" 0
}

@test "the peak is that of the window, in every command" {
	heap_hp 10 900 30 50 40 >in.hp
	same "$(query '[.totals.bytes, .snapshot.number, .window]' summary --start 0.15 in.hp)" \
		'[50,3,{"start":0.2,"end":0.5}]'
	same "$(query .totals.bytes tree --start 200ms in.hp)" 50
	same "$(query .totals.bytes summary --end 0.05s in.hp)" 10
	same "$(query .totals.bytes summary --end 0.2 --snapshot last in.hp)" 30
	same "$(query .totals.new.bytes diff --start 0.2 in.hp in.hp)" 50
	same "$(query .peak graph --start 0.2 in.hp)" 50
	contains "$(proftool flame --start 0.2 in.hp -o -)" '50 B'
	says 0 '' summary --start 0.2 --fail-above 50 in.hp
	says 3 '50' summary --start 0.2 --fail-above 49 in.hp
}

@test "flows add up within the window" {
	{ dump 7 1 1 10 && dump 7 2 2 20 && dump 7 3 4 40; } >run.out
	printf 'f\ng\n' >a.c
	same "$(query .totals.Ir summary --start 2 run.out)" 66
	same "$(query .totals.Ir tree --start 2 --end 2 run.out)" 22
	same "$(query '[.files[0].lines[].self.Ir]' annotate --end 2 run.out)" '[3,30]'
	same "$(query .area graph --start 2 run.out)" 66
	same "$(query .totals.Ir summary --end 2 --snapshot last run.out)" 22
}

@test "a window that holds nothing, or is ambiguous, is refused" {
	heap_hp 10 20 >in.hp
	printf 'events: Ir\nfl=a.c\nfn=f\n1 5\n' >flat.out
	says 2 'times run from 0 to 0.2' summary --start 5 in.hp
	says 2 '1,000' summary --start 1,000 in.hp
	says 2 'not between --start and --end' summary --start 0.1 --snapshot 0 in.hp
	says 1 'no timeline' summary --end 5 flat.out
}

@test "a graph of forked dumps draws one process, and names the others" {
	{ dump 7 1 100 0 && dump 7 2 10 0; } >run.7
	{ dump 8 1 90 0 && dump 8 2 5 0 && dump 8 3 5 0; } >run.8
	same "$(query .totals graph run.7 run.8 2>/dev/null)" '[100,10]'
	same "$(query .totals graph --pid 8 run.7 run.8)" '[90,5,5]'
	says 0 'pid 7 (110); the rest: pid 8 (100); choose one with --pid' graph --format json run.7 run.8
	same "$(query .totals.Ir summary run.7 run.8)" 210
	contains "$(proftool report run.7 run.8 -o -)" 'the costliest, pid 7'
}
