#!/usr/bin/env bats
# What the page shows is tested in tests/browser/.

load helpers

# naming PATH...: a profile with a cost in each file.
naming() {
	echo 'events: Ir'
	printf 'fl=%s\nfn=f\n1 10\n' "$@"
}

@test "the page is named after its input, and is the same every time" {
	naming a.c >run
	says 0 'wrote run.html' report run
	proftool report run -o again.html
	cmp run.html again.html
}

@test "only the sources under the root are embedded, and it says how many" {
	mkdir project
	echo 'text of inside' >project/inside.c
	echo 'text of unnamed' >project/unnamed.c
	echo 'text of outside' >outside.c
	ln -s ../outside.c project/link.c
	naming inside.c link.c ../outside.c "$PWD/outside.c" >run

	says 0 'embedded 1 source file from' report --src-root project run -o given.html
	(cd project && says 0 'embedded 1 source file from' report ../run -o ../default.html)
	for page in given.html default.html; do
		same "$(grep -oE 'text of (inside|unnamed|outside)' $page)" 'text of inside'
	done
}

@test "--no-source embeds none" {
	echo 'text of inside' >inside.c
	naming inside.c | proftool report --no-source -o report.html
	run -1 grep 'text of inside' report.html
}

@test "a source that is too great is left out, and the page says so" {
	seq 3000000 >great.c
	echo 'text of small' >small.c
	naming great.c small.c | proftool report -o report.html
	grep -q 'text of small' report.html
	grep -q 'The text of 1 source file is left out' report.html
}

@test "a long chain of calls with long names makes a small page" {
	awk 'BEGIN {
		print "events: Ir"
		for (long = "x"; length(long) < 1000000;) long = long long
		print "fn=" long "\n1 5000"
		for (n = 100000; n; n--) print "fn=f" n "\n1 1\ncfn=f" n - 1 "\ncalls=1 1\n1 " n
		print "fn=f0\n1 1"
	}' >chain
	proftool report chain -o report.html
	(($(wc -c <report.html) < 8000000))
}

@test "a failure leaves the old page whole" {
	naming a.c >run
	echo old >report.html
	says 2 'Nothing' report --show Nothing run -o report.html
	says 1 'missing' report --baseline missing run -o report.html
	same "$(cat report.html)" old
}

@test "coverage writes the page too, and refuses the flags that would choose its rows" {
	echo 'text of covered' >a.c
	printf '%s\n' SF:a.c DA:1,0 DA:2,-1 end_of_record >a.info
	says 3 'below' coverage a.info --fail-under 90 -o page.html
	grep -q 'text of covered' page.html
	grep -q '"kind":"warning".*a.info:' page.html
	says 2 '--top does not apply' coverage a.info --top 3 -o page.html
	says 2 'cannot write html' coverage a.info --annotate -o page.html
}
