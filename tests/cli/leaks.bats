# Verdicts as people act on them: the teardown, gates, and the band of a growing site.

load helpers

# massif COUNT SITE=EXPRESSION...: detailed snapshots 0 to COUNT-1, with sizes by the number t.
# A SITE is a function, the address of code with no name, or "unlisted".
massif() {
	local t site size total nodes

	printf 'desc: (none)\ncmd: x\ntime_unit: ms\n'
	for ((t = 0; t < $1; t++)); do
		total=0 nodes=''
		for site in "${@:2}"; do
			size=$((${site#*=}))
			total=$((total + size))
			case ${site%%=*} in
			unlisted) nodes+=" n0: $size in 9 places, all below massif's threshold (1.00%)"$'\n' ;;
			0x*) nodes+=" n0: $size ${site%%=*}: ??? (in /opt/app)"$'\n' ;;
			*) nodes+=" n0: $size 0x1: ${site%%=*} (x.c:1)"$'\n' ;;
			esac
		done
		printf 'snapshot=%d\ntime=%d\nmem_heap_B=%d\nmem_heap_extra_B=%d\nmem_stacks_B=0\n' \
			$t $t $total $((${ADMIN:-0}))
		printf 'heap_tree=detailed\nn%d: %d (heap allocation functions)\n%s' $(($# - 1)) $total "$nodes"
	done
}

trends() {
	query '[.rows[] | "\(.function)=\(.trend)"] | join(" ")' summary --growth "$@"
}

@test "before-exit is the top of the teardown, and last says where it lies" {
	massif 21 'leak=t <= 18 ? 1000 * t : 6000 * (21 - t)' >heap
	same "$(query '[.snapshot.number, .totals.bytes]' summary --snapshot before-exit heap)" '[18,18000]'
	same "$(query .totals.bytes summary --snapshot last heap 2>/dev/null)" 6000
	says 0 '--snapshot before-exit has 17.6 KiB' summary --snapshot last heap
	contains "$(proftool summary --growth heap)" 'lies in the teardown'
	same "$(query .totals.change.bytes diff --snapshot 1,before-exit heap heap)" 17000
}

@test "a spike that is long over is no teardown" {
	massif 41 'table=5000' 'spike=t == 32 ? 900000 : 0' >heap
	same "$(query .snapshot.number summary --snapshot before-exit heap)" 40
	same "$(proftool summary --snapshot last heap 2>&1 >/dev/null)" ''
}

@test "a leak that sinks below the threshold during a spike still grows, and is drawn" {
	massif 40 'leak=t / 4 == 8 ? 0 : 100 * t' 'unlisted=t / 4 == 8 ? 100 * t : 0' \
		'spike=t / 4 == 8 ? 900000 : 0' 'a=9' 'b=9' >heap
	same "$(query '.rows[0] | [.function, .trend, .growth]' summary --growth heap)" '["leak","growing",3900]'
	same "$(query '[.bands[] | select(.trend == "growing") | .name]' graph heap)" '["leak"]'
	same "$(query '[.bands[].name]' graph --top 1 heap)" '["OTHER","leak"]'
}

@test "heap-admin never ranks first, nor fails a gate" {
	ADMIN='5000 * t' massif 10 'table=700' >heap
	same "$(trends heap)" 'table=steady heap-admin=null'
	says 0 '' summary --growth --fail-leak 1k heap
}

@test "a lone site that is too small for a band keeps its name" {
	massif 3 'USE=100000' 'DRAG=5' >lone
	massif 3 'USE=100000' 'DRAG=5' 'VOID=5' >two
	same "$(query '[.bands[].name]' graph lone)" '["DRAG","USE"]'
	same "$(query '[.bands[].name]' graph two)" '["OTHER","USE"]'
}

@test "--fail-leak goes by sustained growth" {
	massif 22 'leak=1000 * t' 'cache=t < 5 ? 90000 * t : 450000' 'batch=t % 5 * 80000' >heap
	says 3 'leak grows by 21,000 bytes, above the limit of 19k' summary --growth --fail-leak 19k heap
	says 0 '' summary --growth --fail-leak 21k heap
	says 3 'leak grows' summary --growth --fail-leak 19k --top 1 --threshold 50 heap
	says 0 '' summary --growth --fail-leak 0 --focus cache heap
	says 2 'matches nothing' summary --growth --fail-leak 0 --focus typo heap
	says 3 'leak grows' summary --fail-leak 1k heap
	says 2 '1,000' summary --growth --fail-leak 1,000 heap
}

@test "--fail-leak sees every process, and what lies below the threshold" {
	massif 21 'table=900000' >massif.out.1
	massif 21 'leak=1000 * t' >massif.out.2
	massif 21 'table=900000' 'unlisted=1000 * t' >unlisted
	says 3 'leak in pid 2 grows' summary --growth --fail-leak 1k massif.out.1 massif.out.2
	says 0 '' summary --growth --fail-leak 1k --pid 1 massif.out.1 massif.out.2
	says 3 '(below threshold) grows' summary --growth --fail-leak 1k unlisted
	contains "$(proftool summary --growth unlisted)" 'record with --threshold=0'
}

@test "samples that cannot tell say so, and pass no gate" {
	massif 2 'table=900 * t' >heap
	same "$(query '.rows[0] | [.trend, .unsure]' summary --growth heap)" '[null,true]'
	contains "$(proftool summary --growth heap)" 'too few, or too early, to tell a trend: give the program more work'
	says 3 'to rule out a leak' summary --growth --fail-leak 1M heap
}

@test "a focused limit takes the focused code's own peak" {
	massif 10 'spike=t == 2 ? 900000 : 0' 'leak=1000 * t' >heap
	says 3 'the peak of bytes is 9,000' summary --focus leak --fail-above 8999 heap
	says 0 '' summary --focus leak --fail-above 9000 heap
	says 0 '' summary --focus leak --fail-above 5000 --end 5 heap
	says 0 '' summary --focus leak --fail-above 2000 --snapshot 2 heap
}

@test "what comes during the teardown and stays is not transient" {
	massif 21 'work=t < 20 ? 9000 : 1000' 'farewell=t < 20 ? 0 : 500' >heap
	same "$(trends heap)" 'work=steady farewell=steady'
}

@test "a stripped program's leak does not hide behind its other sites" {
	massif 21 '0xA1=1000 * t' '0xB2=50000 - 1000 * t' >heap
	same "$(trends heap)" '??? [at 0xA1]=growing ??? [at 0xB2]=steady'
	says 3 '??? [at 0xA1] grows by 20,000 bytes' summary --fail-leak 1k heap
	same "$(query '[.bands[] | select(.trend == "growing").name]' graph heap)" '["??? [at 0xA1]"]'
	same "$(query .totals.bytes summary --snapshot last --focus 0xA1 heap)" 20000
	contains "$(proftool convert --to massif heap)" ' n0: 20000 0xA1: ??? (in /opt/app)'
}

@test "the sites of a stripped program have other addresses in the next build" {
	massif 2 0xA1=100 0xB2=200 >old
	massif 2 0xC3=100 0xD4=250 >new
	same "$(query '[.rows[] | [.function, .change.bytes]]' diff old new)" '[["???",50]]'
	same "$(query '[.rows[] | [.function, .change]]' summary --growth --series old new)" '[["???",50]]'
	says 0 'can hide a leak' diff old new
	says 0 'can hide a leak' summary --growth --series old new
}

@test "in one build, they are compared one by one" {
	local before after want
	while IFS='|' read -r before after want; do
		# shellcheck disable=SC2086
		massif 2 $before >old && massif 2 $after >new
		same "$(query '[.rows[] | "\(.function)=\(.change.bytes)"] | sort | join(" ")' diff old new)" "$want"
	done <<-'END'
		0x100=10 0x200=50|0x100=40 0x200=20|??? [at 0x100]=30 ??? [at 0x200]=-30
		0x100=10 0x200=50|0x100=11 0x200=52 0x300=7|??? [at 0x100]=1 ??? [at 0x200]=2 ??? [at 0x300]=7
		0x100=10 0x300=50|0x200=20 0x300=51|??? [at 0x100]=-10 ??? [at 0x200]=20 ??? [at 0x300]=1
		0x100=10 0x200=50|0x100=10 0x240=55|???=5
		0x100=10 0x200=50|0x104=10 0x200=55|???=5
		0x100=10|0x100=10 0x200=55|???=55
	END
}

@test "a series does not hide a stripped program's leak behind a site that shrinks" {
	local run
	for run in {1..6}; do
		massif 2 0x100=$((1000 * run)) 0x200=$((9000 - 1000 * run)) >"run-$run"
		# Lone snapshots of one process, whose last sites have nothing in common.
		massif 1 0x100=$((1000 * run)) "0x${run}400=$((9000 - 1000 * run))" |
			sed "s/^time=0/time=$run/" >"dump-$run"
	done
	says 3 '??? [at 0x100] grows by 5,000 bytes' summary --series --fail-leak 1k run-*
	says 3 '??? [at 0x100] grows by 5,000 bytes' summary --series --fail-leak 1k dump-*
}

@test "an xtree without addresses says how to get them" {
	needs valgrind
	cc -s "$PROGRAMS/three-leaks.c" -o stripped
	valgrind -q --xtree-memory=full --xtree-memory-file=in.kcg ./stripped
	valgrind -q --xtree-memory=full --xtree-memory-file=in.ms ./stripped
	contains "$(proftool summary --width 200 in.kcg)" 'a name that ends in .ms'
	contains "$(proftool summary --width 200 in.ms)" '??? [at 0x'
	lacks "$(proftool summary --width 200 in.ms)" 'a name that ends in .ms'
}

@test "the time that GHC's censuses took does not make them early" {
	{
		printf '%s\n' 'JOB "x"' 'DATE "today"' 'SAMPLE_UNIT "seconds"' 'VALUE_UNIT "bytes"'
		printf 'BEGIN_SAMPLE 0\nEND_SAMPLE 0\n'
		for t in {1..20}; do
			printf 'BEGIN_SAMPLE %d\nleak\t%d\nEND_SAMPLE %d\n' "$t" $((1000 * t)) "$t"
		done
		printf 'BEGIN_SAMPLE 60\nEND_SAMPLE 60\n'
	} >in.hp
	same "$(trends in.hp)" leak=growing
}

@test "a heap with no allocation is not put down to a short run" {
	massif 1 >heap
	says 1 'saw no allocation' summary --growth heap
}
