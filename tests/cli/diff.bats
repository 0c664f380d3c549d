load helpers

# profile NAME FILE FUNCTION COST...
profile() {
	{
		echo 'events: Ir'
		printf 'fl=%s\nfn=%s\n1 %s\n' "${@:2}"
	} >"$1"
}

changes() {
	query '[.rows[] | "\(.function) \(.old.Ir) \(.new.Ir) \(.status)"] | join(", ")' diff "$@"
}

@test "rows are sorted by size of change, and the new and vanished are marked" {
	profile old a.c up 10 a.c down 100 a.c flat 5 a.c lost 7
	profile new a.c up 30 a.c down 10 a.c flat 5 a.c born 8
	same "$(changes old new)" 'down 100 10 changed, up 10 30 changed, born 0 8 new, lost 7 0 gone, flat 5 5 same'
	run -0 proftool diff --format markdown old new
	contains "$output" '| 10 | 30 | +20 | +200.00% |'
	contains "$output" '| 122 | 53 | -69 | -56.56% | total |'
	lacks "$output" flat
}

@test "rows line up across folders, but namesakes stay apart" {
	profile old /a/net/util.c init 10 /a/db/util.c init 20
	profile new /ci/b/db/util.c init 21 /ci/b/net/util.c init 13
	same "$(changes old new)" 'init 10 13 changed, init 20 21 changed'
}

@test "a file has moved if it kept a function, or if others went the same way" {
	files() {
		query '[.rows[] | "\(.file // .dir) \(.status)"] | sort | join(", ")' diff --by "${1:-file}" old new
	}
	profile old net/util.c connect 10
	profile new db/util.c query 30
	same "$(files)" 'db/util.c new, net/util.c gone'
	same "$(files dir)" 'db new, net gone'
	profile new db/util.c query 30 db/util.c connect.part.0 5
	same "$(files)" 'db/util.c changed'
	same "$(files dir)" 'db changed'
	profile old /a/util.c connect 10 /a/src/main.c main 1
	profile new /b/util.c query 30 /b/src/main.c main 1
	same "$(files)" '/b/src/main.c same, /b/util.c changed'
	profile old /a/util.c '???' 10
	same "$(files)" '/b/src/main.c new, /b/util.c changed'
}

@test "a program may change its name, but one library is not another" {
	objects() {
		printf 'events: Ir\nob=%s\nfn=%s\n1 5\n' "$1" "$2" >old
		printf 'events: Ir\nob=%s\nfn=%s\n1 7\n' "$3" "$4" >new
		query '[.rows[].status] | sort | join(" ")' diff --by object old new
	}
	same "$(objects /a/app-1 main /a/app-2 main)" changed
	same "$(objects /a/app-1 0x1000 /a/app-2 0x2000)" changed
	same "$(objects /lib/libz.so inflate /lib/libzstd.so ZSTD_decompress)" 'gone new'
}

@test "rows line up across hashes and clones" {
	profile old a.c app::run::h0123456789abcdef 10 a.c f.isra.0 20 a.c 'g(int) [clone .cold]' 1 a.c pkg.part 1
	profile new a.c app::run::hfedcba9876543210 19 a.c f 20 a.c f.part.1.constprop.0 5 a.c 'g(int)' 4 a.c pkg 2
	same "$(changes old new)" 'app::run 10 19 changed, f 20 25 changed, g(int) 1 4 changed, pkg 0 2 new, pkg.part 1 0 gone'
}

@test "--rename lines up the rest" {
	profile old a.c v1_parse_1 10
	profile new a.c v2_parse_2 12
	same "$(changes --rename 's/v[0-9]_(.*)/\1/' --rename 's|[0-9]|N|g' old new)" 'parse_N 10 12 changed'
	says 2 's/REGEX/NEW/' diff --rename s/a old new
	says 2 'no group' diff --rename 's/a/\1/' old new
}

@test "events match by name, and some must be shared" {
	printf 'events: A B\nfn=f\n1 1 2\n' >old
	printf 'events: C B A\nfn=f\n1 9 20 10\n' >new
	same "$(query '.totals | [.old, .new]' diff old new)" '[{"B":2,"A":1},{"B":20,"A":10}]'
	says 1 'no event in common' diff old "$CASES/hp-address-band.hp"
}

@test "two snapshots of one heap" {
	same "$(query '.rows[] | select(.function == "leak_session(int)") | [.old.bytes, .new.bytes]' \
		diff --snapshot peak,last "$CASES/massif-stl-leak.out")" '[2027250,5496051]'
	says 2 'two profiles' diff "$CASES/massif-stl-leak.out"
}

@test "--fail-growth allows its limit and no more" {
	profile zero a.c f 0
	profile old a.c f 1000
	profile new a.c f 1070
	proftool diff --fail-growth 7% --fail-growth Ir=70 old new
	proftool diff --fail-growth 0 new old
	says 3 'from 1,000 to 1,070' diff --fail-growth 6.9% old new
	says 3 'limit of 69' diff --fail-growth Ir=69 old new
	says 3 'from 0' diff --fail-growth 500% zero new
}

@test "each event has its change, and that as a fraction of the old cost" {
	printf 'events: A B\nfn=f\n1 4 0\n' >old
	printf 'events: A B\nfn=f\n1 5 2\n' >new
	same "$(query '[.totals, .rows[0]] | map([.change, .relative_change]) | unique' diff old new)" \
		'[[{"A":1,"B":2},{"A":0.25,"B":null}]]'
}

@test "a member of a cycle has only a lower bound, and is marked" {
	profile old a.c f 20 a.c g 30
	printf '%s\n' 'events: Ir' fl=a.c fn=a '1 1' cfn=f 'calls=1 1' '1 50' fn=f '1 20' cfn=g 'calls=2 1' '1 55' \
		fn=g '1 30' cfn=f 'calls=1 1' '1 25' >new
	same "$(query '[.rows[] | select(.estimated).function]' diff --inclusive old new)" '["f","g"]'
	same "$(query .estimated diff --inclusive old new)" true
	same "$(query '[., .rows[] | select(.estimated)]' diff old new)" '[]'
}

@test "a site that falls below Massif's threshold is not simply called gone" {
	contains "$(proftool diff --snapshot 11,last "$CASES/massif-stl-leak.out")" 'may only have been below'
}

@test "events line up by name, wherever each side lists them" {
	printf '%s\n' 'events: Bc Dr Ir' fn=f '1 1 20 300' fn=f.part.0 '1 4 50 600' fn=g '1 7 80 900' >old
	printf '%s\n' 'events: Ir Dr Dw' fn=f '1 1000 5 6' fn=h '1 30 2 1' >new
	same "$(query '[.rows[] | "\(.function) \(.old.Ir) \(.old.Dr) \(.new.Ir) \(.new.Dr)"] | join(", ")' diff old new)" \
		'g 900 80 0 0, f 900 70 1000 5, h 0 0 30 2'
}
