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

@test "a limit on time is converted to the recorded unit" {
	# 10,000,000 steps of 10 ns are 100 ms.
	printf '%s\n' 'events: Time_(10ns) Ir' fn=main '1 10000000 7' >fast
	printf '%s\n' 'events: Time_(10ns) Ir' fn=main '1 10200001 7' >slow
	for limit in 100ms 0.1s 100000us 10000000 10M; do
		proftool summary fast --fail-above "$limit"
		says 3 'is 10,200,001 (102.00 ms), above' summary slow --fail-above "$limit"
	done
	says 3 'limit of 99.99999ms' summary fast --fail-above 99.99999ms
	says 3 'limit of 2ms' diff fast slow --fail-growth 2ms
	proftool diff fast slow --fail-growth 2.00001ms
	proftool summary fast --show Ir --fail-above '"Time_(10ns)"=100ms'
}

@test "a limit in a unit that its event does not have is refused" {
	printf '%s\n' 'events: Time_(10ns) Ir' fn=main '1 10000000 7' >profile
	says 2 'found "100ms"' summary profile --fail-above Ir=100ms
	says 2 'found "1MiB"' summary profile --fail-above 1MiB
	says 2 'found "1m"' summary profile --fail-above 1m
	says 2 'one event' summary profile --fail-above Ir,Ir=7
}

@test "a limit is on a level's peak within the window, and on the sum of a flow" {
	local file=$FIXTURES/faults/callgrind-flow-beside-level.out

	says 3 'the peak of live is 100,' summary "$file" --fail-above live=99
	says 3 'the total of allocs is 12,' summary "$file" --fail-above allocs=11
	proftool summary "$file" --start 1 --fail-above live=10
	sed 's/\b100\b/500/' "$file" >higher.out
	says 3 'peak of live went from 100 to 500' diff "$file" higher.out --fail-growth live=0
	proftool diff "$file" higher.out --start 1 --fail-growth live=0
}
