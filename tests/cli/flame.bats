#!/usr/bin/env bats
# The geometry of flame graphs is tested in tests/unit/flame.c.

load helpers

export LSAN_OPTIONS="suppressions=$BATS_TEST_DIRNAME/foreign-leaks.supp:print_suppressions=0"

stacks() {
	printf '%s\n' 'main 10' 'main;parse 20' 'main;render 30' 'main;render;parse 40'
}

@test "the picture is named after its input, apart from graph's" {
	stacks >run.folded
	says 0 'wrote run.folded.flame.svg' flame run.folded
	contains "$(cat run.folded.flame.svg)" $'<title>render\nsamples: 70 (70.0%)</title>'
}

@test "every format is accepted by a reader of it" {
	needs xmllint gs file
	stacks >run
	for format in svg png ps eps pdf; do
		proftool flame run --size 800x300 -o "flame.$format"
	done
	xmllint --noout flame.svg
	contains "$(file flame.png)" '800 x 300'
	for format in ps eps pdf; do
		contains "$(gs -q -dBATCH -dNOPAUSE -sDEVICE=txtwrite -o - "flame.$format")" render
	done
}

@test "stacks are called an estimate only if they come from a call graph" {
	printf '%s\n' 'events: Ir' fn=main cfn=a 'calls=1 0' '0 30' cfn=b 'calls=1 0' '0 10' \
		fn=a cfn=c 'calls=1 0' '0 30' fn=b cfn=c 'calls=1 0' '0 10' \
		fn=c '0 20' cfn=d 'calls=2 0' '0 20' fn=d '0 20' >graph
	run -0 proftool flame graph -o -
	contains "$output" 'An estimate'
	contains "$output" $'d\nIr: 15 (37.5%)'
	lacks "$(stacks | proftool flame -o -)" estimate
}

@test "--show, --focus and --snapshot choose the costs" {
	printf '%s\n' 'events: Ir Dr' fn=a '1 10 3' fn=b '1 30 1' >costs
	contains "$(proftool flame --show Dr costs -o -)" $'a\nDr: 3 (75.0%)'
	contains "$(proftool flame --show 'Ir + 10 * Dr' costs -o -)" ': 40 (50.0%)'
	contains "$(stacks | proftool flame --focus render -o -)" 'Total samples: 70'
	printf '%s\n' 'JOB "x"' 'DATE "d"' 'SAMPLE_UNIT "seconds"' 'VALUE_UNIT "bytes"' \
		'BEGIN_SAMPLE 0' 'a 500' 'END_SAMPLE 0' 'BEGIN_SAMPLE 1' 'a 200' 'END_SAMPLE 1' >heap
	contains "$(proftool flame heap -o -)" 'Total bytes: 500 B'
	contains "$(proftool flame --snapshot last heap -o -)" 'Total bytes: 200 B'
}

@test "a baseline's functions line up across build folders" {
	printf '%s\n' 'events: Dr Ir' fl=/old/src/a.c fn=work.isra.0 '1 7 100' >old
	printf '%s\n' 'events: Ir' fl=/new/src/a.c fn=work '1 150' >new
	same "$(proftool flame --baseline old new -o - | grep -c '^Ir: 150, was 100 (+50, +50.0%)')" 2
}

@test "what cannot be drawn is refused" {
	printf '%s\n' 'events: Ir Dr' fn=a '1 10 3' >costs
	printf '%s\n' SF:a.c DA:1,1 end_of_record >covered
	stacks >run
	says 2 'does not add up' flame --show 'Dr / Ir' costs
	says 2 'one event' flame --show Ir,Dr costs
	says 1 'no event in common' flame --baseline run costs
	says 1 'proftool report' flame covered
	same "$(ls)" $'costs\ncovered\nrun'
	run -1 proftool flame --baseline run run -o run
	same "$(cat run)" "$(stacks)"
}

@test "markup in a name stays text" {
	needs xmllint
	echo 'main;</title><b>&amp 5' | proftool flame -o flame.svg
	contains "$(xmllint --xpath 'string(/)' flame.svg)" '</title><b>&amp'
}

@test "a very deep stack is cut off, and the picture says so" {
	seq -f 'f%g' -s ';' 100000 | sed 's/$/ 1/' >deep
	contains "$(proftool flame deep -o -)" 'cut off at 500 levels'
	contains "$(proftool flame --reverse deep -o -)" '>f100000<'
}

@test "a profile with no costs is drawn as such" {
	contains "$(printf 'events: Ir\nfn=a\n1 0\n' | proftool flame -o -)" 'no costs'
}

@test "where stacks are guessed, a box has the change of its function" {
	# calls LEAF_FROM_A LEAF_FROM_B
	calls() {
		printf '%s\n' 'events: Ir' fn=main cfn=a 'calls=1 1' "1 $1" cfn=b 'calls=1 1' "1 $2" \
			fn=a cfn=leaf 'calls=1 1' "1 $1" fn=b cfn=leaf 'calls=1 1' "1 $2" fn=leaf "1 $(($1 + $2))"
	}
	calls 100 900 >old
	calls 600 200 >new
	same "$(proftool flame --baseline old new -o - | grep -A2 '<title>leaf' | grep -c 'all its calls: 800, was 1,000 (-200')" 2
}
