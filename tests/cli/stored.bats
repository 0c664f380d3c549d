# What each release wrote must open, whole, for good. Never change a file in fixtures/stored/.
#
# Those of 1.0 were converted from fixtures/samples/, which their figures come from, and the folder
# was recorded from examples/programs/sessions.c. In the folders of 1.1, the recorder's path and
# host name were replaced.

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

# Of sessions.c. The figures are those of `heaptrack_print -F`, by --flamegraph-cost-type.
@test "a folder that 1.1 recorded with heaptrack gives its peak, leaks and counts" {
	cd "$FIXTURES/stored/1.1"
	same "$(cost self bytes add_report_row --strict record-heaptrack)" 6000000
	same "$(cost self bytes open_session record-heaptrack)" 2601000
	same "$(cost self bytes open_session --snapshot last record-heaptrack)" 4000000
	same "$(cost self allocations cache_page record-heaptrack)" 4000
}

# Of sessions.c. The figures are those of `perf report -F sample,period,dso`.
@test "a folder that 1.1 recorded with perf gives its samples" {
	needs perf
	# perf reads only a file of one's own, and the checkout may be another's.
	cp -r "$FIXTURES/stored/1.1/record-perf" run
	same "$(HOME=$PWD query '[.rows[] | [(.object | sub(".*/"; "")), .self.samples, .self["cpu-clock"]]] | sort' \
		summary --strict --by object run)" \
		'[["ld-linux-x86-64.so.2",1,1000000],["libc.so.6",1,1000000],["sessions",18,18000000]]'
}

# Of server.c under Callgrind. The figures are those of callgrind_annotate, a file at a time.
@test "folders that 1.1 dumped into while they ran count each dump once" {
	cd "$FIXTURES/stored/1.1"
	# `control`: on, three requests, dump, two requests, zero, four requests, off.
	same "$(cost self Ir render --strict record-control)" $((120054 + 160076))
	same "$(cost self Ir render --part 1 record-control)" 120054
	# --every: two requests, a dump, three requests, a dump, one request, SIGKILL.
	same "$(cost self Ir render --strict record-every)" $((80044 + 120054))
	same "$(query .totals.Ir summary record-every)" $((83874 + 121511))
	says 1 '1 process is still running, or was killed' summary --fail-above 1G record-every
}

@test "the remarks that 1.1 added keep their meaning" {
	cd "$FIXTURES/stored/1.1"
	# From faults/hp-cost-centres.hp. ms_print has 3,656 bytes before the closing sample's 0.
	for file in closed.massif closed.callgrind; do
		same "$(query '[.snapshots[].totals.bytes]' info --strict $file)" '[0,1656,2656,3656,0]'
		same "$(query .totals.bytes summary --snapshot last $file)" 3656
	done
	# From faults/cobertura-same-method-name.xml. `lcov --summary` has 1 of 2 functions.
	same "$(query '[.rows[] | [.function, .line, .self.Functions, .self.Calls]] | sort' \
		summary --strict --by line namesakes.info)" '[["run",3,1,1],["run",8,1,0]]'
	# From faults/folded-frames-with-places.folded, with its counts made thousandths.
	same "$(query '[.rows[] | [.function, .file, .line, .self.microsamples]]' \
		summary --strict --by line places.folded)" \
		'[["decode","json/decoder.py",340,44000],["render","app.py",20,34000],["decode","json/decoder.py",337,22000]]'
}

# From samples/script.perf. The figures are those of `go tool pprof -tags`.
@test "a pprof file that 1.1 wrote keeps its labels" {
	same "$(query '[.rows[] | [.label, .self.samples]] | sort' \
		summary --strict --by label:comm "$FIXTURES/stored/1.1/labels.pb.gz")" \
		'[["audit worker 1",1],["rank 2/7",1],["shop",2]]'
}
