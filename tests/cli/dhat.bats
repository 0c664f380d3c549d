#!/usr/bin/env bats
# DHAT's JSON, and the JSON layer under it.

load helpers

DHAT=$FIXTURES/collectors/dhat.json

@test "a heap has every figure that adds up, and shows the peak" {
	same "$(query .totals summary --strict "$DHAT")" \
		'{"tb":1200,"tbk":12,"gb":500,"gbk":5,"eb":100,"ebk":1,"rb":55,"wb":66,"tl":780}'
	same "$(query '[.default_event, .command, .snapshots[0].pid]' info "$DHAT")" \
		'["gb","./demo 3",4242]'
	same "$(cost self gb parse "$DHAT")" 300
	same "$(cost inclusive tb main "$DHAT")" 1200
}

@test "version 1 has the same figures under its older keys" {
	same "$(query .totals summary --strict "$FIXTURES/faults/dhat-v1.json")" \
		'{"tb":100,"tbk":1,"gb":100,"gbk":1,"eb":0,"ebk":0,"rb":0,"wb":0,"tl":5}'
	jq '{dhatFileVersion: 1, cmd, pid, mi: .tg, ei: .te, ftbl,
		aps: [.pps[] | {tb, tbk, tli: .tl, gb, gbk, fb: .eb, fbk: .ebk, rb, wb, fs}]}' "$DHAT" >in.json
	same "$(query '[.events, .snapshots]' info in.json)" "$(query '[.events, .snapshots]' info "$DHAT")"
	same "$(query .rows summary --strict in.json)" "$(query .rows summary "$DHAT")"
}

@test "the order of keys does not matter" {
	jq -S . "$DHAT" >in.json
	same "$(cost self gb render in.json)" 200
}

@test "copies and ad hoc events are flows in their own units" {
	sed 's/true/false/g' "$DHAT" >copy.json
	same "$(query '[.events[] | .name, .unit]' info copy.json)" '["tb","bytes","tbk","blocks"]'
	same "$(cost self tb malloc copy.json)" 1200
	sed 's/"tuth":500/"bsu":"units","bksu":"events"/' copy.json >ad-hoc.json
	same "$(query '[.events[].unit]' info ad-hoc.json)" '["units","events"]'
}

@test "integers keep all 64 bits" {
	sed 's/"tb":1000/"tb":9007199254740993/' "$DHAT" >in.json
	contains "$(proftool summary --format json in.json)" 9007199254741193
}

@test "lifetimes that pass 64 bits cost only their own event" {
	sed 's/"tl":700/"tl":18446744073709551615/' "$DHAT" >in.json
	same "$(query '.totals | [.tb, .tl]' summary in.json)" '[1200,null]'
	says 0 'tl is left out' summary in.json
}

@test "a cut file gives its whole points, with no names" {
	head -n 22 "$DHAT" >in.json
	same "$(cost self tb '???' in.json)" 1000
	says 0 'cut short' summary in.json
}

@test "a frame that is not in the table is unknown" {
	sed 's/\[1,3,4\]/[1,9,4]/' "$DHAT" >in.json
	same "$(cost inclusive tb '???' in.json --no-default-alloc-fns)" 200
	says 0 'frame 9 is not in' summary in.json
}

@test "damage is refused with its line" {
	while IFS='|' read -r edit message; do
		sed "$edit" "$DHAT" >in.json
		says 1 "$message" summary in.json
	done <<-'END'
		14s/300/3.5/|in.json:14: expected a count
		14s/300/[1]/|in.json:14: expected a count
		14s/300/99999999999999999999/|in.json:14:
		14s/:/;/|in.json:14: damaged JSON
		18s/2,/"x",/|in.json:18: expected the number of a frame
		1s/2/3/|version 3
		$s/$/{}/|in.json:36: damaged JSON
	END
	sed "17s/\[/$(printf '[%.0s' {1..256})/" "$DHAT" >in.json
	says 1 'limit of 256' summary in.json
}

@test "a sum that overflows is refused at the point that makes it so" {
	for after in 1 100; do
		{
			echo '{"dhatFileVersion":2,"ftbl":["[root]","f","g"],"pps":['
			echo '{"tb":9223372036854775807,"fs":[1]}'
			echo ',{"tb":1,"fs":[1]}'
			printf ',{"tb":%d,"fs":[2]}\n' $(seq $after)
			echo ']}'
		} >in.json
		says 1 'in.json:3: ' summary in.json
	done
}
