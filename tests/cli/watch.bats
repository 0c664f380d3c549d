# graph --watch, on files that grow. control.bats watches a running server.

load helpers

teardown() {
	[[ -z ${watcher-} ]] || kill "$watcher"
}

watch() {
	proftool graph --watch "$@" >shown 2>said 3>&- &
	watcher=$!
}

header() {
	printf 'JOB "prog"\nDATE "today"\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\n'
}

# sample TIME BYTES
sample() {
	printf 'BEGIN_SAMPLE %s\nkeep\t%s\nEND_SAMPLE %s\n' "$1" "$2" "$1"
}

has_totals() {
	same "$(jq -c .totals out.json)" "$1"
}

@test "a .hp file is followed from before it exists, through half-written samples and damage" {
	watch prog.hp -o out.json
	eventually grep -q 'No such file' said
	printf 'JO' >prog.hp
	eventually grep -q 'not a profile' said
	{ header; sample 1 100; sample 2 200; printf 'BEGIN_SAMPLE 3\nkeep\t3'; } >prog.hp
	eventually has_totals '[100,200]'
	printf '00\nEND_SAMPLE 3\n' >>prog.hp
	eventually has_totals '[100,200,300]'
	printf 'BEGIN_SAMPLE 4\nkeep\tmany\nEND_SAMPLE 4\n' >>prog.hp
	eventually grep -q many said
	has_totals '[100,200,300]'
	{ header; sample 1 7; } >new
	mv new prog.hp
	eventually has_totals '[7]'
}

@test "a picture stays a picture, and does not set off its own redrawing" {
	{ header; sample 1 100; sample 2 200; } >prog.hp
	watch .
	eventually grep -q 'peak 200 B' shown
	for size in 300 400; do
		# In one write, which is one change: the shell makes one for each line.
		sample $size $size >.more
		cat .more >>prog.hp
		eventually grep -q "peak $size B" shown
	done
	same "$(grep -c '^prog.svg: ' shown)" 3
	contains "$(cat prog.svg)" '>peak 400 B<'
}

@test "an event log is followed from the middle of a record" {
	local log=$FIXTURES/samples/census.eventlog
	head -c 700 "$log" >prog.eventlog
	watch prog.eventlog -o out.json
	eventually grep -q 'cut short' said
	tail -c +701 "$log" >>prog.eventlog
	eventually has_totals "$(query .totals graph "$log")"
}

@test "a window that lies ahead is waited for" {
	{ header; sample 1 100; } >prog.hp
	watch prog.hp --start 2 -o out.json
	eventually grep -q 'no snapshot lies between' said
	{ sample 2 200; sample 3 300; } >>prog.hp
	eventually has_totals '[200,300]'
}

@test "a new file in a watched series is a new point" {
	mkdir runs
	echo 'main;parse 10' >runs/1.folded
	echo 'main;parse 20' >runs/2.folded
	watch --series runs -o out.json
	eventually has_totals '[10,20]'
	mkdir runs/3
	echo 'main;parse 35' >runs/3/stacks.folded
	eventually has_totals '[10,20,35]'
}

@test "what cannot be watched is refused" {
	says 2 'a pipe can be read only once' graph --watch --format text -
	says 2 'give -o its name' graph --watch -o - "$FIXTURES/samples/massif.out"
	says 2 '--y-max' graph --watch --y-max 0 "$FIXTURES/samples/massif.out"
}
