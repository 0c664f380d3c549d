# Small call graphs with round figures, and large ones of awkward shapes.

# graph FILE <LINES: a Callgrind file of the event Ir. A line is "FUNCTION SELF" or
# "CALLER CALLEE COST COUNT". A function's file is named after its first letter.
graph() {
	awk 'BEGIN { print "events: Ir" }
		{ print "fl=" substr($1, 1, 1) ".c\nfn=" $1 }
		NF == 2 { print 1, $2 }
		NF == 4 { print "cfi=" substr($2, 1, 1) ".c\ncfn=" $2 "\ncalls=" $4 " 1\n2", $3 }' >"$1"
}

# Of 1000: main spends 100, and calls parse (300) and draw (600). Both call copy, which calls move.
diamond() {
	graph diamond <<-END
		main 100
		main parse 300 1
		main draw 600 2
		parse 200
		parse copy 100 10
		draw 300
		draw copy 300 30
		copy 200
		copy move 200 40
		move 200
	END
}

# Of 61: f and g call each other, and g calls h. The calls within the cycle count much twice.
cycle() {
	graph cycle <<-END
		main 1
		main f 60 1
		f 20
		f g 70 2
		g 30
		g f 35 1
		g h 10 2
		h 10
	END
}

# chain LENGTH [ring]: each function spends 1 and calls the next; in a ring, the last calls f0.
chain() {
	awk -v n="$1" -v ring="${2:-}" 'BEGIN {
		for (i = 0; i < n; i++) {
			print "f" i, 1
			if (i + 1 < n) print "f" i, "f" (i + 1), n - i - 1, 1
		}
		if (ring) print "f" (n - 1), "f0", 1, 1
	}' | graph chain
}

# ladder RUNGS: two functions on each rung, both of which call both of the next: 2^RUNGS paths.
ladder() {
	awk -v n="$1" 'BEGIN {
		print "main a0", n * 2000, 1
		print "main b0", n * 2000, 1
		for (i = 0; i < n; i++)
			for (from = 0; from < 2; from++) {
				name = (from ? "a" : "b") i
				print name, 2000
				if (i + 1 == n) continue
				print name, "a" (i + 1), (n - i - 1) * 1000, 1
				print name, "b" (i + 1), (n - i - 1) * 1000, 1
			}
	}' | graph ladder
}
