# A gate must not pass because it looked at nothing.

load helpers

@test "a focus that matches nothing stops a gate, though not a report" {
	printf '%s\n' 'main;parse 30' 'main;draw 70' >stacks
	printf '%s\n' SF:a.c DA:1,1 end_of_record >lines.info
	says 0 'matches no function' summary stacks --focus prase
	says 2 '"prase" matches nothing' summary stacks --focus prase --fail-above 10
	says 2 '"prase" matches nothing' summary stacks --focus draw --focus prase --fail-above 80
	says 2 '"prase" matches nothing' diff stacks stacks --focus prase --fail-growth 1%
	says 2 '"b.c" matches nothing' coverage lines.info --focus a.c --focus b.c --fail-under 50
	proftool summary stacks --focus parse --fail-above 30
	says 3 'is 30, above' summary stacks --focus parse --fail-above 29
}

@test "a focus on one side of a diff is code that came or went" {
	echo 'main 100' >without
	printf '%s\n' 'main 100' 'main;parse 30' >with
	says 3 'from 0 to 30' diff --from folded without with --focus parse --fail-growth 5%
	proftool diff --from folded with without --focus parse --fail-growth 5%
}

@test "a profile with no costs meets a limit, whatever the focus" {
	echo 'events: Ir' >nothing
	proftool summary nothing --focus parse --fail-above 0
}

@test "what both sides of a diff warn of is said once" {
	printf '%s\n' 'main;parse 30' 'main;draw 70' >stacks
	same "$(proftool diff stacks stacks --focus prase 2>&1 | grep -c warning)" 1
}
