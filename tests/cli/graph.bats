#!/usr/bin/env bats

load helpers

LEAK="$CASES/massif-stl-leak.out"

# heap_with NAME...: an .hp file of two samples, in which the Nth band holds N hundred bytes.
heap_with() {
	local time name size
	printf 'JOB "%s"\nDATE "today"\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\n' "${JOB:-job}"
	for time in 0.0 2.0; do
		echo "BEGIN_SAMPLE $time"
		size=0
		for name; do printf '%s\t%d\n' "$name" $((size += 100)); done
		echo "END_SAMPLE $time"
	done
}

# massif_with SIZE...: a snapshot of one site for each, which is not detailed if it begins with ~.
massif_with() {
	local time=0 size
	printf 'desc: (none)\ncmd: x\ntime_unit: i\n'
	for size; do
		printf 'snapshot=%d\ntime=%d\nmem_heap_B=%d\n' $time $time "${size#\~}"
		printf 'mem_heap_extra_B=0\nmem_stacks_B=0\nheap_tree='
		if [[ $size == \~* ]]; then
			echo empty
		else
			printf 'detailed\nn1: %d (heap allocation functions)\n n0: %d 0x1: f (x.c:1)\n' "$size" "$size"
		fi
		time=$((time + 1))
	done
}

# png_number FILE OFFSET: the big-endian 32-bit number there.
png_number() {
	od -An -tu4 --endian=big -j "$2" -N 4 "$1" | tr -d ' '
}

@test "with no flags, the digest names the leak" {
	run -0 proftool graph "$LEAK"
	same "${lines[0]}" "massif-stl-leak.out.svg: peak 12.9 MiB; 9 of 53 snapshots detailed"
	output=$(tr -s ' ' <<<"$output")
	contains "$output" "8.6 MiB 0 transient big_report() srv.cpp:20"
	contains "$output" "1.9 MiB 5.2 MiB growing leak_session(int) srv.cpp:16"
	contains "$(cat massif-stl-leak.out.svg)" ">peak 12.9 MiB</text>"
	contains "$(cat massif-stl-leak.out.svg)" "interpolated"
}

@test "a band that is absent at the peak shows its greatest size" {
	run -0 proftool graph "$LEAK"
	contains "$(tr -s ' ' <<<"$output")" "transient small_spike() srv.cpp:21 up to 5.0 MiB"
	lacks "$output" OTHER
	contains "$(cat massif-stl-leak.out.svg)" "5.0 MiB at most, and none at the peak"
	contains "$(proftool graph "$LEAK" --format text | tr -s ' ')" "5.0 MiB max transient small_spike()"
}

@test "overhead has no trend, nor has a site that Massif has ceased to list" {
	same "$(query '[.bands[] | select(.trend == null).name] | sort' graph "$LEAK")" \
		'["(below threshold)","??? in libstdc++.so.6.0.30","heap-admin","index_doc(int)"]'
}

@test "trends are not misled by the exit, or by what is interpolated" {
	local want sizes
	while read -r want sizes; do
		# shellcheck disable=SC2086
		massif_with $sizes >x.out
		same "$sizes: $(query '.bands[-1].trend' graph x.out)" "$sizes: $want"
	done <<-'END'
		growing 100 200 300 400 500 600 700 800 0
		growing 100 ~200 ~300 400 ~500 ~600 700 800 ~400 ~300 ~900
		transient 100 200 300 400 800 400 300 100 0
		steady 100 100 100 100 100 100 100 100 900
		null 100 100 100 ~200 ~300 ~400 ~500 ~600 700
		null 100 200 300 ~300 ~300 ~300 ~300 ~300 ~300
	END
}

@test "the JSON has the documented figures" {
	same "$(query '[.event, .unit, .time_unit, .peak, .estimated, (.times | length)]' graph "$LEAK")" \
		'["bytes","bytes","i",13476808,true,53]'
	same "$(query '.bands[-2:] | map([.name, .at_peak, .last])' graph "$LEAK")" \
		'[["leak_session(int)",2027250,5496051],["big_report()",9068576,0]]'
}

@test "bands add up to the total of every snapshot" {
	local file flags totals
	for file in "$CASES"/massif-* "$CASES"/hp-{address,decimal,spaces}*; do
		totals=$(query '[.snapshots[].totals.bytes]' info "$file")
		for flags in "" "--top 1" "--by line --depth 3" "--by object" "--focus main" "--hide main"; do
			# shellcheck disable=SC2086
			same "$(query '[.totals, ([.bands[].values] | transpose | map(add))]' \
				graph $flags "$file")" "[$totals,$totals]"
		done
	done
}

@test "CSV has a column for each band, and no formulas" {
	heap_with '=cmd' 'a,b' >x.hp
	same "$(proftool graph x.hp --format csv | tr -d '\r')" "time,total,detailed,'=cmd,\"a,b\"
0,300,true,100,200
2,300,true,100,200"
	same "$(query .area graph x.hp)" 600
}

@test "names stay text in an SVG, and each band has its own in full" {
	needs xmllint
	local long
	long="<script>&$(printf 'x%.0s' {1..300})"
	JOB=$'</text>\e[0m\xff' heap_with "$long" $'a\x01\xef\xbf\xbfb' >x.hp
	run -0 proftool graph x.hp --theme print
	lacks "$output" $'\x01'
	xmllint --noout x.svg
	same "$(xmllint --xpath 'count(//*[name()="script"])' x.svg)" 0
	same "$(xmllint --xpath "count(//*[*[name()='polygon']]/*[contains(., '$long')])" x.svg)" 1
}

@test "PostScript and PDF are sound, of the size asked for, and stay vector" {
	needs gs
	local format theme
	JOB=$'a (b \\ \x01\xef\xbf\xbf\xe4\xb8\xad' heap_with f{1..25} >x.hp
	for theme in light print; do
		for format in ps eps pdf; do
			proftool graph x.hp --top 0 --size 700x400 --theme $theme -o x.$format
			gs -q -dBATCH -dNOPAUSE -dSAFER -dPDFSTOPONERROR -sDEVICE=nullpage x.$format
		done
		grep -qx '%%BoundingBox: 0 0 700 400' x.eps
		grep -qx '%%BoundingBox: 0 0 700 400' x.ps
		run -1 grep -q /ImageType x.ps
	done
}

@test "a PNG has its size, resolution and title" {
	proftool graph "$LEAK" -o x.png --size 400x300 --dpi 254 --title 'My heap'
	same "$(png_number x.png 16)x$(png_number x.png 20)" 1058x794
	same "$(png_number x.png 41)" 10000
	grep -qaP 'Title\x00My heap' x.png
}

@test "a picture on standard output comes alone, and is the same every time" {
	proftool graph "$LEAK" -o x.svg
	proftool graph -o - <"$LEAK" | cmp - x.svg
	proftool graph -o /dev/stdout "$LEAK" | cmp - x.svg
}

@test "text draws within the width, with a key" {
	heap_with low high >x.hp
	run -0 proftool graph x.hp --format text --width 50
	same "$(wc -L <<<"$output")" 50
	contains "$(tr -s ' ' <<<"$output")" "A 200 B 66.7% steady high"
	same "$(grep -c AAAA <<<"$output") $(grep -c BBBB <<<"$output")" "11 6"
	[[ ! -e x.svg ]]
}

@test "text takes its size in columns and rows" {
	heap_with low high >x.hp
	run -0 proftool graph x.hp --format text --size 120x6
	same "$(grep -cE '[+|][AB_]{120}$' <<<"$output")" 6
	says 2 "such as 72x20" graph x.hp --format text --size 1100x560
}

@test "many samples are reduced, and the one spike survives" {
	awk 'BEGIN {
		print "JOB \"x\"\nDATE \"\"\nSAMPLE_UNIT \"ms\"\nVALUE_UNIT \"bytes\""
		for (i = 0; i < 50000; i++)
			printf "BEGIN_SAMPLE %d.0\nnoise %d\n%sEND_SAMPLE %d.0\n", i, i * 7919 % 1000,
				i == 31000 ? "spike 4096\n" : "", i
	}' >x.hp
	proftool graph x.hp
	contains "$(cat x.svg)" ">peak 4.0 KiB</text>"
	contains "$(cat x.svg)" ">spike</text>"
	(($(wc -c <x.svg) < 150000))
	same "$(query '.times | length' graph x.hp)" 50000
}

@test "Callgrind's dumps are drawn by their cost" {
	same "$(query '[.time_unit, .times, .totals, .area]' graph "$CASES/callgrind-two-parts.out")" \
		'["dumps",[1,2],[320,705],1025]'
	run -0 proftool graph "$CASES/callgrind-two-parts.out"
	contains "$output" "1,025 Ir in 2 dumps"
}

@test "what cannot be drawn is refused, and leaves no file" {
	says 1 "proftool flame" graph "$CASES/callgrind-inlined-file.out"
	says 2 "times run from 0 to 33182153" graph "$LEAK" --start 1G
	says 2 'found "soon"' graph "$LEAK" --end soon
	says 2 "16,384" graph "$LEAK" --size 20000x100
	says 2 "y-max" graph "$LEAK" --y-max 0
	says 2 'graph has no --by "part"' graph "$LEAK" --by part
	says 1 'some snapshots have only a total' graph "$LEAK" --by thread
	says 2 'did you mean "bytes"' graph "$LEAK" --show byte
	same "$(ls)" ""
}

@test "a warning is given once" {
	run -0 --separate-stderr proftool graph "$LEAK" --hide no_such_function
	# shellcheck disable=SC2154
	same "${#stderr_lines[@]}" 1
}

@test "in a crowd, a band is drawn only where it holds something" {
	needs xmllint
	awk 'BEGIN {
		print "JOB \"job\"\nDATE \"today\"\nSAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\""
		for (i = 0; i < 500; i++) {
			printf "BEGIN_SAMPLE %d\nb%d\t%d\n", i, i, 100 + i
			if (i == 10 || i == 490) print "twice\t50"
			print "END_SAMPLE", i
		}
	}' >in.hp
	proftool graph in.hp --top 0 -o x.svg
	# One sample and its two neighbours, along both edges.
	xmllint --xpath "//*[*[name()='title' and starts-with(., 'twice')]]/*[name()='polygon']/@points" x.svg >points
	same "$(awk '{ print NF }' points | xargs)" '6 6'
	same "$(xmllint --xpath "count(//*[*[name()='title']]/*[name()='polygon'][1])" x.svg)" 501
}

@test "only the thousand greatest bands may be hatched" {
	needs xmllint
	heap_with b{1..1100} >in.hp
	proftool graph in.hp --top 0 -o x.svg
	hatched() { xmllint --xpath "count(//*[name()='polygon'][$1][starts-with(@fill, 'url')])" x.svg; }
	# A hundred rounds of ten colours, of which every twelfth is plain.
	same "$(hatched 'true()')" 910
	same "$(hatched "starts-with(normalize-space(../*[name()='title']), 'b100 ')")" 0
}
