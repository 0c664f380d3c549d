#!/usr/bin/env bats
# Every kind of input, through every output, into the programs that people read them with.
# NEWER_VALGRIND may name the bin folder of another Valgrind, whose scripts are then run as well.

load helpers

setup_file() {
	export INPUTS=$BATS_FILE_TMPDIR/inputs
	mkdir "$INPUTS" && cd "$INPUTS" || return
	cp "$CASES"/{xdebug-recursion.out,callgrind-{call-count-zero,two-parts}.out} .
	cp "$CASES"/{hp-spaces-in-name.hp,hp-address-band.hp,massif-{newline-in-cmd,over-4gib}.out} .
	printf '%s\n' 'main;(1) f;(1) f;{lambda()#1} 30' 'main;MARK;fn=g 12' '(1) f;7 up 5' >names.folded
	proftool convert names.folded -o names.pb.gz
	for dump in 1 2; do
		printf 'heap profile: 2: %d [3: 900] @ heapprofile\n2: %d [3: 900] @ 0x1010 0x2020\n' \
			"${dump}00" "${dump}00" >"$BATS_FILE_TMPDIR/app.000$dump.heap"
	done
	mkdir gperftools && mv "$BATS_FILE_TMPDIR"/*.heap gperftools
	command -v valgrind >/dev/null || return 0

	cc -g -o ../program "$PROGRAMS/recursive-heap.c"
	collect() { valgrind -q "$@" ../program 2>/dev/null; }
	collect --tool=callgrind --dump-instr=yes --collect-jumps=yes --callgrind-out-file=callgrind
	collect --tool=cachegrind --cachegrind-out-file=cachegrind
	collect --tool=massif --stacks=yes --massif-out-file=massif --xtree-memory=full \
		--xtree-memory-file=xtree.ms
	collect --tool=dhat --dhat-out-file=dhat.json
	collect --xml=yes --xml-file=memcheck.xml --leak-check=full --xtree-memory=allocs \
		--xtree-memory-file=xtree.kcg
}

# valgrinds SCRIPT: each copy of it.
valgrinds() {
	command -v "$1"
	[[ -z ${NEWER_VALGRIND-} ]] || echo "$NEWER_VALGRIND/$1"
}

# convert FORMAT INPUT [FLAG...]: write ./out, and set $event and $total to what it has to show.
convert() {
	echo "# $2 as $1"
	proftool convert --to "$1" "${@:2}" -o out 2>/dev/null
	event=$(query .default_event info "$2" 2>/dev/null)
	total=$(EVENT=$event query '.totals[env.EVENT]' summary "$2" 2>/dev/null)
}

# quietly COMMAND...: its output goes to ./printed, and it must have no complaint.
quietly() {
	"$@" >printed 2>complaints || same "$(<complaints)" "success from $1"
	same "$(<complaints)" ""
}

# The figures that begin the lines of ./printed which match $1.
figures() {
	grep -E "^ *-?[0-9][0-9,]* .*$1" printed | awk '{ gsub(",", "", $1); print $1 }'
}

sum() {
	awk '{ sum += $1 } END { printf "%.0f\n", sum }'
}

@test "callgrind_annotate finds the total, and functions that add up to it" {
	needs callgrind_annotate
	for input in "$INPUTS"/*; do
		convert callgrind "$input" --merge
		for script in $(valgrinds callgrind_annotate); do
			quietly "$script" --show="$event" --sort="$event" --threshold=100 --auto=no out
			same "$(figures 'PROGRAM TOTALS')" "$total"
			same "$(figures : | sum)" "$total"
		done
	done
}

@test "callgrind_annotate finds no inclusive cost above the total in calls made from stacks" {
	needs callgrind_annotate valgrind
	sed 's/: [a-z]* (recursive-heap.c:\([0-9]*\))/: ??? (in lib\1.so)/' "$INPUTS/massif" >stripped
	for input in "$INPUTS"/{massif,dhat.json,memcheck.xml,xtree.*,names.*} stripped; do
		convert callgrind "$input"
		quietly callgrind_annotate --show="$event" --inclusive=yes --threshold=100 --auto=no out
		(($(figures : | sort -n | tail -n 1) <= total))
	done
}

@test "callgrind_annotate gives a function all its cost where a truncated stack starts with it" {
	needs callgrind_annotate
	convert callgrind "$INPUTS/names.folded"
	quietly callgrind_annotate --inclusive=yes --threshold=100 --auto=no out
	same "$(figures ':\(1\) f( |$)')" $((30 + 5))
}

@test "cg_annotate finds the total" {
	needs cg_annotate
	for input in "$INPUTS"/* "$CASES/cachegrind-diff-lambdas.out"; do
		convert cachegrind "$input"
		for script in $(valgrinds cg_annotate); do
			quietly "$script" --show="$event" --sort="$event" --auto=no out
			same "$(figures 'PROGRAM TOTALS')" "$total"
		done
	done
}

@test "a merge has the lines that cg_merge gives, and cg_merge reads it" {
	needs cg_merge valgrind
	cp "$INPUTS/cachegrind" one
	cp "$INPUTS/cachegrind" two
	proftool convert --to cachegrind one two -o ours
	cg_merge -o theirs one two 2>/dev/null
	same "$(query '[.rows[] | [.file, .line, .self]] | sort' summary --by line ours)" \
		"$(query '[.rows[] | [.file, .line, .self]] | sort' summary --by line theirs)"
	# We also merge the lines of a/../b.c and b.c.
	(($(grep -c '^[0-9]' ours) <= $(grep -c '^[0-9]' theirs)))
	convert cachegrind "$INPUTS/names.folded"
	for script in $(valgrinds cg_merge); do
		"$script" -o twice out out 2>/dev/null
		contains "$(tail -n 1 twice)" "summary: $((2 * total))"
	done
}

@test "ms_print finds the total" {
	needs ms_print
	for input in "$INPUTS"/*; do
		convert massif "$input"
		for script in $(valgrinds ms_print); do
			quietly "$script" out
			awk 'NF == 6 && /^ *[0-9]+ +[0-9]/ { gsub(",", ""); print $3 }' printed >totals
			grep -qx "$total" totals || same "$(<totals)" "$total"
		done
	done
}

@test "hp2ps finds the peak" {
	needs hp2ps
	for input in "$INPUTS"/{*.hp,massif*,gperftools}; do
		convert hp "$input"
		mv out out.hp
		quietly hp2ps -t0 out.hp
		same "$(awk '/^Y_RANGE/ { printf "%.0f", $2 }' out.aux)" \
			"$(query .peak info "$input" 2>/dev/null)"
	done
}

@test "go tool pprof finds the total" {
	needs go
	for input in "$INPUTS"/*; do
		convert pprof "$input"
		go tool pprof -symbolize=none -sample_index="$event" -raw out >printed 2>/dev/null
		same "$(EVENT=$event awk '
			/^Locations/ { exit }
			column && /^ *[0-9 -]+:/ { sum += $column }
			previous == "Samples:" {
				for (i = 1; i <= NF; i++)
					if (index($i, ENVIRON["EVENT"] "/") == 1)
						column = i
			}
			{ previous = $0 }
			END { printf "%.0f", sum }' printed)" "$total"
	done
}

@test "the lines of folded stacks add up to the total" {
	for input in "$INPUTS"/*; do
		convert folded "$input"
		same "$(awk '{ print $NF }' out | sum)" "$total"
	done
}
