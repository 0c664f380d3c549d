# Advice fits the producer of the profile.

load helpers

@test "only machine code can have been built without -g" {
	printf '%s\n' 'events: Ir' 'fl=a.c' 'fn=f' '1 1' 'fl=???' 'fn=g' '0 2' >native.out
	contains "$(proftool annotate native.out)" 'built without -g'
	printf '%s\n' 'main (a.py:1) 1' 'main (a.py:1);g 2' >python.folded
	sed 's/Ir/Ticks/' native.out >ticks.out
	proftool convert "$FIXTURES/faults/hp-cost-centres.hp" -o haskell.ms
	for file in python.folded ticks.out haskell.ms "$FIXTURES/faults/hp-cost-centres.hp"; do
		run proftool annotate "$file"
		contains "$output" 'In no file'
		lacks "$output" 'without -g'
	done
}

@test "built-in code is no missing source" {
	for file in php:internal '~' '<frozen os>'; do
		printf '%s\n' 'events: Time' 'fl=gone.php' 'fn=f' '1 1' "fl=$file" 'fn=g' '0 3' >in.out
		run proftool annotate in.out
		contains "$output" 'Not found: 1 file with 1 Time (25.0%)'
		contains "$output" 'built in'
	done
}

@test "Valgrind's flags are not suggested for what it cannot record" {
	for question in 'summary --thread 1' 'annotate --asm' coverage 'summary --growth' graph; do
		# shellcheck disable=SC2086
		run ! proftool $question "$FIXTURES/faults/folded-frames-with-places.folded"
		[[ ! $output =~ --[a-z-]+=(yes|1) ]]
	done
	printf '%s\n' 'events: Ir' 'fn=f' '1 1' >native.out
	says 2 --separate-threads=yes summary --thread 1 native.out
}

@test "machine code without symbols gets advice, if it matters" {
	# profile OBJECT COST: main costs 80, and code with no name in OBJECT costs COST.
	profile() {
		printf '%s\n' 'events: Ir' 'ob=/opt/app' 'fn=main' '1 80' "ob=$1" 'fn=0x00001234' "0 $2"
	}
	contains "$(profile /opt/libx.so 20 | proftool summary)" 'For the names that libx.so lacks'
	lacks "$(profile /opt/libx.so 19 | proftool summary)" 'For the names'
	lacks "$(profile /usr/lib/libstdc++.so.6 900 | proftool summary)" 'For the names'
	lacks "$(printf 'main;??? 5\nmain 1\n' | proftool summary)" 'For the names'

	sed 's/: [a-z]* (.*)$/: ??? (in app)/' "$FIXTURES/samples/massif.out" >stripped
	for question in summary 'summary --growth' graph; do
		# shellcheck disable=SC2086
		contains "$(proftool $question stripped)" 'For the names that app lacks'
	done
}
