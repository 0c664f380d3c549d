# Where results go, for every command that writes.

load helpers

HEAP=$CASES/massif-stl-leak.out
WRITERS=(info summary tree annotate graph flame report
	'convert --to '{callgrind,cachegrind,massif,hp,pprof,folded})

@test "a full disk is an error" {
	for command in "${WRITERS[@]}"; do
		read -ra words <<<"$command"
		says 1 '/dev/full: cannot write: No space left' "${words[@]}" "$HEAP" -o /dev/full
	done
	run -1 sh -c 'proftool --help >/dev/full'
}

@test "a failed run leaves the old file whole, and nothing beside it" {
	mkdir out
	for command in "${WRITERS[@]}"; do
		echo old >out/file
		run -1 bash -c "ulimit -f 0; proftool $command '$HEAP' -o out/file 2>&1 | cat; exit \${PIPESTATUS[0]}"
		contains "$output" 'out/file: cannot write'
		same "$command: $(ls -A out) $(cat out/file)" "$command: file old"
	done
}

@test "an input is never overwritten, under any name" {
	cp "$HEAP" heap
	ln -s heap link
	for command in "${WRITERS[@]}"; do
		read -ra words <<<"$command"
		says 1 'will not be overwritten' "${words[@]}" heap -o link
	done
	says 1 'will not be overwritten' summary . -o heap
	says 1 'will not be overwritten' diff "$HEAP" heap -o heap
	# shellcheck disable=SC2094 # That is what must be refused.
	says 1 'will not be overwritten' summary - -o heap <heap
	cmp heap "$HEAP"
}

@test "links are followed, and permissions kept" {
	mkdir far
	ln -s far/target link
	proftool summary "$HEAP" -o link
	chmod 640 far/target
	proftool info "$HEAP" -o link
	[[ -L link ]]
	same "$(stat -c %a far/target) $(cat far/target)" "640 $(proftool info "$HEAP")"
}

@test "a pipe is written directly" {
	mkfifo pipe
	proftool info "$HEAP" -o pipe &
	same "$(cat pipe)" "$(proftool info "$HEAP")"
	[[ -p pipe ]]
}

@test "a closed pipe ends the run quietly" {
	{ echo 'events: Ir'; seq 50000 | sed 's/.*/fn=f&\n1 1/'; } >many
	same "$(env --default-signal=PIPE proftool summary --format csv many 2>errors | head -c 0; cat errors)" ''
	run -1 bash -c "set -o pipefail; env --ignore-signal=PIPE proftool summary --format csv many | head -c 0"
	contains "$output" 'Broken pipe'
}

# interrupts SIGNAL: send it while "many" is being written, and set status. Fails if it came too late.
interrupts() {
	rm -f out/file
	status=0
	env --default-signal="$1" proftool convert --to callgrind many -o out/file &
	until compgen -G 'out/.proftool-*' >/dev/null || [[ -e out/file ]]; do :; done
	kill "-$1" $!
	wait $! || status=$?
	[[ ! -e out/file ]]
}

@test "Ctrl-C, a limit on processor time or any other signal leaves no partial file" {
	{ echo 'events: Ir'; seq 500000 | sed 's/.*/fn=f&\n1 1/'; } >many
	mkdir out
	ulimit -c 0
	for signal in INT XCPU USR1; do
		eventually interrupts "$signal"
		same "$(kill -l "$status") [$(ls -A out)]" "$signal []"
	done
}

@test "the output's name picks its format, unless a flag does" {
	proftool summary "$HEAP" -o a.json
	proftool summary "$HEAP" -o b.json --format csv
	proftool convert "$HEAP" -o c.hp 2>/dev/null
	same "$(jq .schema a.json)" 1
	same "$(cat b.json)" "$(proftool summary "$HEAP" --format csv)"
	same "$(query .format info c.hp)" hp
	says 2 'summary cannot write "png"' summary "$HEAP" -o d.png
}

@test "a picture or a page is named after its input" {
	mkdir far
	gzip -c "$CASES/hp-address-band.hp" >far/prog.hp.gz
	proftool graph far/prog.hp.gz
	proftool report far/prog.hp.gz
	[[ -s prog.svg && -s prog.html ]]
}

@test "no control code of a profile reaches the terminal" {
	printf 'cmd: \033[2J\nevents: I\033r\nfl=\033]0;x\a.c\nfn=f\033[31m\xc2\x9b\n1 2\nsummary: 2\n' >codes
	for command in info summary tree annotate 'diff codes' 'summary --format markdown' \
		'summary --show Dr' 'convert --to callgrind' 'convert --to folded'; do
		read -ra words <<<"$command"
		run proftool "${words[@]}" codes
		[[ -n $output ]]
		same "$command: $(grep -c $'\033\\|\a\\|\xc2\x9b' <<<"$output")" "$command: 0"
	done
}

@test "a picture of a directory is named after the directory" {
	mkdir -p runs/first second
	cp "$HEAP" runs/first/massif.out.1
	cp "$HEAP" second/massif.out.2
	echo >second/valgrind.log.2
	proftool graph runs/first/
	proftool flame runs/first
	proftool report --no-source
	(cd second && proftool graph .)
	same "$(echo ./*.* second/*.svg)" \
		'./first.flame.svg ./first.svg ./second.html second/massif.out.2.svg'
}
