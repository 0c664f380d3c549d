#!/usr/bin/env bats

load helpers

# Heights of 600, 1600 and 800 without `tiny`, at times 1, 2 and 12.
write_example() {
	cat >"$1" <<-'END'
		JOB "example"
		DATE "today"
		SAMPLE_UNIT "seconds"
		VALUE_UNIT "bytes"
		MARK 1.5
		BEGIN_SAMPLE 1.0
		flat 500
		spike 0
		ramp 100
		tiny 5
		END_SAMPLE 1.0
		BEGIN_SAMPLE 2.0
		flat 500
		spike 900
		ramp 200
		tiny 5
		END_SAMPLE 2.0
		BEGIN_SAMPLE 12.0
		flat 500
		ramp 300
		tiny 5
		END_SAMPLE 12.0
	END
}

# random_heap SEED: few distinct sizes, so that there are many ties.
random_heap() {
	awk -v state="$1" '
		function below(n) { state = (state * 16807 + 11) % 2147483647; return int(state / 7) % n }
		BEGIN {
			print "JOB \"x\"\nDATE \"\"\nSAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\""
			below(2); bands = 1 + below(45); samples = 2 + below(5)
			for (b = 0; b < bands; b++)
				name[b] = substr("Main.a_rather_long_name/of_a_cost_centre", 1, 1 + below(40)) b
			for (s = 0; s < samples; s++) {
				printf "BEGIN_SAMPLE %d.25\n", time += below(9)
				for (b = 0; b < bands; b++)
					if (!b || below(4)) print name[b], (!b + below(3)) * (b % 5 ? 100 : 3)
				printf "END_SAMPLE %d.25\n", time
			}
		}'
}

order() {
	awk '$1 == "ORDER" { printf "%s ", $2 }' "$1"
}

text_of() {
	gs -q -dBATCH -dNOPAUSE -dSAFER -sDEVICE=txtwrite -o - "$1" | tr -s ' '
}

area_of() {
	grep -aom1 '[0-9,]* bytes x seconds' "$1"
}

# agrees FILE FLAG...: the same .aux and area as GHC's own. Each keeps its .aux for a later -p.
agrees() {
	mkdir -p ours theirs
	(cd ours && proftool hp2ps "${@:2}" "../$1")
	(cd theirs && hp2ps "${@:2}" "../$1")
	diff "ours/$1.aux" "theirs/$1.aux" && same "$(area_of "ours/$1.ps")" "$(area_of "theirs/$1.ps")"
}

@test "flags choose the bands, their order and the area" {
	local flags want area
	write_example x.hp
	while IFS='|' read -r flags want area; do
		# shellcheck disable=SC2086
		proftool hp2ps $flags x
		same "$flags: $(order x.aux)" "$flags: $want "
		same "$(area_of x.ps)" "$area bytes x seconds"
	done <<-'END'
		-c|ramp spike flat|13,100
		-d|flat ramp spike|13,100
		-m2|OTHER flat|13,100
		-m1|OTHER|13,100
		-t0|tiny ramp spike flat|13,155
		-i|flat ramp spike|13,100
		-i- -d|spike ramp flat|13,100
		-b -s -g -y -M|ramp spike flat|13,100
	END
}

@test "files are named as hp2ps names them" {
	mkdir dir
	write_example dir/x.hp
	write_example dir/y.txt.hp
	proftool hp2ps dir/x.hp
	proftool hp2ps -e4in dir/y.txt
	proftool hp2ps <dir/x.hp >filtered
	same "$(echo *)" "dir filtered x.aux x.ps y.txt.aux y.txt.ps"
	contains "$(head -1 filtered)" '%!PS'
	contains "$(head -1 y.txt.ps)" EPSF
	grep -qx '%%BoundingBox: 0 0 288 192' y.txt.ps
}

@test "a link named hp2ps does the same" {
	write_example x.hp
	ln -s "$BUILD_DIR/proftool" hp2ps
	./hp2ps -m2 x
	same "$(cat x.aux)" "X_RANGE 11.00
Y_RANGE 1600.00
ORDER OTHER 1
ORDER flat 2
SHADE OTHER 0.00
SHADE flat 0.20"
}

@test "-p reuses ranges, order and shades" {
	write_example x.hp
	says 1 "x.aux" hp2ps -p x
	printf 'X_RANGE 50.0\nY_RANGE 10.0\nORDER flat 1\nORDER ramp 2\nSHADE ramp 0.55\n' >x.aux
	proftool hp2ps -pc x
	same "$(xargs <x.aux)" "X_RANGE 50.00 Y_RANGE 1600.00 ORDER spike 1 ORDER flat 2 ORDER ramp 3 \
SHADE spike 0.00 SHADE flat 0.20 SHADE ramp 0.55"
	echo "COLOUR flat 1" >>x.aux
	says 1 ".aux:9: expected X_RANGE" hp2ps -p x
}

@test "the key can be left out, or given pages of its own" {
	needs gs
	write_example x.hp
	proftool hp2ps x
	contains "$(text_of x.ps)" "13,100 bytes x seconds"
	contains "$(text_of x.ps)" spike
	grep -qx '%%Pages: 1' x.ps
	proftool hp2ps -m0 x
	lacks "$(text_of x.ps)" spike
	proftool hp2ps -m21 x
	contains "$(text_of x.ps)" spike
	grep -qx '%%Pages: 2' x.ps
}

@test "bad flags and files are refused" {
	write_example x.hp
	says 2 "from 0 to 5" hp2ps -t6 x
	says 2 "above 2in" hp2ps -e50mm x
	says 2 "number of bands" hp2ps -m-1 x
	says 2 'unknown flag "-x"' hp2ps -x x
	says 1 "y.hp" hp2ps y
	says 0 "-dc is just -d" hp2ps -dc x
	contains "$(proftool hp2ps '-?')" "-mN"
}

@test "it agrees with GHC's hp2ps on random files, ties included" {
	needs hp2ps
	local seed flags
	for seed in $(seq "${HP2PS_SEEDS:-6}"); do
		random_heap "$seed" >x.hp
		for flags in -t1 "-t0 -m0" "-d -m7" "-p -t0" "-i -t5" "-i- -m4" "-pd -m30"; do
			echo "seed $seed, $flags"
			# shellcheck disable=SC2086
			agrees x $flags
		done
	done
}

@test "it agrees with GHC's hp2ps on a fresh profile" {
	needs ghc hp2ps
	local flags
	ghc -v0 -rtsopts -outputdir objects -o sums "$PROGRAMS/Sums.hs"
	# A census at each collection, so that a fast machine takes as many.
	./sums +RTS -hT -i0 -A4m
	for flags in -t1 "-t0 -d" "-m3 -i"; do
		# shellcheck disable=SC2086
		agrees sums $flags
	done
}

@test "a short JOB gets a title of one line, and a long one two" {
	local job flag
	while read -r flag job; do
		random_heap 1 | sed "s/^JOB.*/JOB \"$job\"/" >x.hp
		same "$(proftool hp2ps <x.hp | grep -av CreationDate | cksum)" \
			"$(proftool hp2ps "$flag" <x.hp | grep -av CreationDate | cksum)"
	done <<-'END'
		-s short
		-b iiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiii
	END
	[[ $(proftool hp2ps -s <x.hp | grep -av CreationDate) != "$(proftool hp2ps <x.hp | grep -av CreationDate)" ]]
}
