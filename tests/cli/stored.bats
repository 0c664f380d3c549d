# What each release wrote must open, whole, for good. Never change a file in fixtures/stored/.
#
# Those of 1.0 were converted from fixtures/samples/, which their figures come from, and the folder
# was recorded from examples/programs/sessions.c.

load helpers

@test "what 1.0 wrote gives its figures" {
	while read -r file kind event function want; do
		same "$file $(cost "$kind" "$event" "$function" --strict "$FIXTURES/stored/1.0/$file")" "$file $want"
	done <<-'TABLE'
		calls.callgrind inclusive Ir main 1445
		calls.callgrind inclusive Reads walk 0.092
		calls.cachegrind self Dr exit 12
		calls.massif inclusive Dr main 137
		calls.pb.gz self Ir walk 1250
		recursion.callgrind inclusive samples walk 17
		heap.callgrind self bytes main 295
		heap.massif self bytes grow 700
		heap.hp self bytes stack(s) 320
		heap.folded inclusive bytes main 995
		coverage.info self ExecCount rnd 119720
		coverage.xml self ExecCount rnd 119720
		coverage.callgrind self ExecCount rnd 119720
		record self bytes add_report_row 6000000
	TABLE
}

# A worker of examples/programs/server.c served five requests, was saved, and was then killed.
@test "a folder that 1.1 recorded gives what was saved of a killed process" {
	same "$(cost self bytes remember --strict --snapshot last "$FIXTURES/stored/1.1/record-killed")" 5000
}

@test "what 1.0 wrote keeps its snapshots, units and rules" {
	cd "$FIXTURES/stored/1.0"
	same "$(query '[.snapshots[].totals.Ir]' info calls.callgrind)" '[1350,95]'
	same "$(query '[.snapshots[] | [.time, .totals.bytes]]' info heap.callgrind)" '[[1040,1360],[2600,886]]'
	for file in heap.massif heap.hp; do
		same "$(query '[.snapshots[].totals.bytes]' info $file)" '[0,1360,944,886]'
	done
	same "$(query '.events[0].unit' info heap.folded)" bytes
	same "$(query .totals.DebugInfo summary coverage.callgrind coverage.callgrind)" 34
}
