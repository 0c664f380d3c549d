#!/usr/bin/env bats
# Coverage from Callgrind profiles and DWARF. The expected values are gcov's, or counted by hand.

load helpers

SOURCES=$PROGRAMS/coverage

# build DIR c|cpp COMPILER FLAG...: DIR/program, with its library.
build() {
	local out=$PWD/$1 sources=("$SOURCES/main.$2") compile=("$3" -g "${@:4}") side
	mkdir -p "$out"
	[[ $2 == c ]] || sources+=("$SOURCES/shapes.cpp" -lstdc++)
	"${compile[@]}" -w -fPIC -shared "$SOURCES/stats.c" -o "$out/libstats.so"
	for side in left right; do
		(cd "$SOURCES/$side" && "${compile[@]}" -w -c util.c -o "$out/$side.o")
	done
	"${compile[@]}" -w "${sources[@]}" "$out"/{left,right}.o -L"$out" -lstats \
		-Wl,-rpath,"$out" -o "$out/program"
}

# record FILE [VALGRIND_FLAG...] PROGRAM ARGUMENT...
record() {
	valgrind -q --tool=callgrind --dump-instr=yes --skip-plt=no --callgrind-out-file="$1" \
		"${@:2}" >/dev/null
}

# line_counts < LCOV: "FILE:LINE COUNT", added up, with files relative to the sources.
line_counts() {
	awk -F '[:,]' -v root="$SOURCES/" '
		$1 == "SF" { file = index($2, root) == 1 ? substr($2, length(root) + 1) : "" }
		$1 == "DA" && file { count[file ":" $2] += $3 }
		END { for (line in count) print line, count[line] }' | LC_ALL=C sort
}

counts() {
	proftool coverage --format lcov "$@" | line_counts
}

# times_run FILE TEXT ARGUMENT...: how often the first line of FILE that holds TEXT ran.
times_run() {
	local line
	line=$(grep -nF -m1 -- "$2" "$SOURCES/$1" | cut -d: -f1)
	counts "${@:3}" | awk -v place="$1:$line" '$1 == place { print $2 }'
}

# agrees c|cpp MOST ARGUMENT...: with gcov on whether each line ran, and on all but MOST counts.
agrees() {
	counts "${@:3}" | LC_ALL=C join "$BATS_FILE_TMPDIR/gcov-$1" - | awk -v most="$2" '
		$2 != $3 { print "gcov, then ours:", $0; counts++ }
		($2 > 0) != ($3 > 0) { wrong++ }
		END { print NR, "lines in common"; exit NR < 55 || wrong || counts > most }'
}

setup_file() {
	needs gcc g++ gcov lcov valgrind objdump jq
	cd "$BATS_FILE_TMPDIR" || return
	for language in c cpp; do
		build "gcov-$language.d" $language gcc --coverage
		"gcov-$language.d/program" >/dev/null
		lcov -q -c -d "gcov-$language.d" 2>/dev/null | line_counts >"gcov-$language"
		build $language $language gcc
		record $language.out $language/program
	done
	record other.out c/program argument
	export C=$PWD/c.out CPP=$PWD/cpp.out OTHER=$PWD/other.out
}

@test "over all the programs, gcov agrees on every line having run, and on 99% of the counts" {
	local name
	cd "$BATS_FILE_TMPDIR"
	LC_ALL=C join gcov-c <(counts "$C") >pairs
	LC_ALL=C join gcov-cpp <(counts "$CPP") >>pairs
	for name in grades grid sessions; do
		mkdir "$name"
		gcc -g --coverage "$SOURCE_DIR/examples/programs/$name.c" -o "$name/counting"
		gcc -g "$SOURCE_DIR/examples/programs/$name.c" -o "$name/plain"
		"$name/counting" 95 12 >/dev/null
		record "$name/out" "$name/plain" 95 12
		lcov -q -c -d "$name" 2>/dev/null | SOURCES=$SOURCE_DIR line_counts >"$name/gcov"
		SOURCES=$SOURCE_DIR counts "$name/out" | LC_ALL=C join "$name/gcov" - >>pairs
	done
	# A line that both programs share counts once, and as a difference if it is one in either.
	awk '{ differs[$1] += $2 != $3; wrong += ($2 > 0) != ($3 > 0) }
		END {
			for (line in differs) { lines++; same += !differs[line] }
			print same, "of", lines, "counts agree"
			exit lines < 150 || wrong || same < 0.99 * lines
		}' pairs
}

@test "C agrees with gcov, which counts setjmp once where it returns twice" {
	agrees c 1 "$C"
	same "$(times_run main.c 'if (!setjmp' "$C")" 2
}

@test "C++ agrees with gcov on every count, with templates, lambdas and exceptions" {
	agrees cpp 0 "$CPP"
}

@test "other ways to build agree with gcov" {
	while read -r language most flags; do
		echo "$language $flags"
		# shellcheck disable=SC2086
		build variant "$language" gcc $flags
		record variant.out variant/program
		agrees "$language" "$most" variant.out
	done <<-EOF
		c 1 -gdwarf-4 -gz
		c 1 -gdwarf-4 -gsplit-dwarf
		cpp 0 -gdwarf-4 -ffunction-sections -Wl,--gc-sections
	EOF
}

@test "a program that is not position-independent agrees with gcov" {
	gcc -g -fno-pie -no-pie "$SOURCES"/{main,stats,left/util,right/util}.c -o program
	record out ./program
	agrees c 1 out
}

@test "clang's DWARF 4 and 5 agree with gcov" {
	needs clang strip
	build four cpp clang -gdwarf-4
	record four.out four/program
	agrees cpp 1 four.out
	same "$(query .estimated coverage four.out)" null

	# Valgrind before 3.20 cannot read clang's DWARF 5, and need not.
	build five c clang -gdwarf-5
	cp -r five unstripped
	strip -g five/program five/libstats.so
	record five.out five/program
	agrees c 1 five.out --binary unstripped
}

@test "a call through the PLT counts once without --skip-plt=no" {
	record out --skip-plt=yes "$BATS_FILE_TMPDIR/c/program"
	same "$(times_run main.c 'getpid()' out)" 20
	agrees c 1 out
}

@test "code that the linker discarded is left out, though its rows overlap real code" {
	{
		echo 'int unused(volatile int n) {'
		yes 'n = n * 3 + 1;' | head -n 600
		printf 'return n; }\nint main(void)\n{\nreturn 0;\n}\n'
	} >big.c
	gcc -g -ffunction-sections -Wl,--gc-sections big.c -o big
	record out ./big
	same "$(proftool coverage out --format lcov | grep ^DA | xargs)" "DA:604,1 DA:605,1 DA:606,1"
}

@test "code outside .text is not called unrun" {
	cat >placed.c <<-EOF
		__attribute__((section("special"))) int placed(void) { return 0; }
		int main(void) { return placed(); }
	EOF
	gcc -g placed.c -o placed
	record out ./placed
	says 0 "outside its .text section" coverage out
	same "$(query '.totals | [.DebugInfo, .Executed]' coverage out)" "[1,1]"
}

@test "functions that never ran come first, and files of one name stay apart" {
	same "$(query '[.rows[:3][].function] | sort' coverage "$C")" \
		'["never_called","never_in_library","only_with_argument"]'
	same "$(query '[.rows[].file | select(endswith("/util.c"))] | sort | .[]' coverage "$C" --by file)" \
		"$SOURCES/left/util.c"$'\n'"$SOURCES/right/util.c"
}

@test "a line counts once, however many functions and binaries have it" {
	same "$(query '[.rows[].self.DebugInfo] | max' coverage "$C" --by line)" 1
	same "$(query '[.rows[].self.DebugInfo] | max' coverage "$CPP" --by line)" 1
	# The library calls clamp() 20 times and the program once, to different effect.
	same "$(times_run stats.h 'if (value > most)' "$C")" 21
	same "$(query '.rows[].self | [.Coverage, .Functions, .Calls]' coverage "$C" --by file --focus stats.h)" "[1,1,21]"
}

@test "runs merge by union, from profiles and from every saved form" {
	local totals='.totals | [.DebugInfo, .Executed, .ExecCount, .Functions, .Calls]' want format
	same "$(times_run main.c 'return right_trim(argument)' "$C")" 0
	same "$(times_run main.c 'return right_trim(argument)' "$C" "$OTHER")" 1
	same "$(times_run main.c 'if (argc > 1)' "$C" "$OTHER")" 2
	want=$(query "$totals" coverage "$C" "$OTHER")
	for format in lcov cobertura callgrind; do
		proftool coverage "$C" --format $format -o first
		proftool coverage "$OTHER" --format $format -o second
		same "$format $(query "$totals" coverage first second)" "$format $want"
		same "$format $(query "$totals" summary first second)" "$format $want"
	done
	same "$(query .totals coverage first second)" "$(query .totals coverage "$C" "$OTHER")"
}

@test "the system's code is left out until it is asked for" {
	local files='[.rows[].file | startswith(env.PROGRAMS)] | unique'
	same "$(query "$files" coverage "$CPP" --by file)" "[true]"
	same "$(query "$files" coverage "$CPP" --by file --focus 'stl_vector\.h')" "[false]"
	same "$(query '[.rows[].object | split("/")[-1]]' coverage "$C" --by object --object libstats)" '["libstats.so"]'
	says 2 "--object matches no" coverage "$C" --object nothing
}

@test "hidden code leaves the total, and --fail-under judges what is left" {
	# left/util.c has 5 lines with code, and all ran; of right/util.c's 8, one did not.
	same "$(query '.totals | [.Executed, .DebugInfo]' coverage "$C" --focus 'util\.c')" "[12,13]"
	same "$(query '.totals | [.Executed, .DebugInfo]' coverage "$C" --focus 'util\.c' --hide /left/)" "[7,8]"
	proftool coverage "$C" --focus right/util --fail-under 87.5
	says 3 "87.5" coverage "$C" --focus right/util --fail-under 88
	says 3 "87.5" coverage "$C" --focus right/util --fail-under 88 --annotate
	says 3 "87.5" coverage "$C" --focus right/util --fail-under 88 -o low.info
	same "$(grep -c ^SF low.info)" 1
}

@test "source is marked where it never ran, or ran in part" {
	run -0 proftool coverage "$C" --annotate --file main.c
	contains "$(grep -F 'argc > 5 ?' <<<"$output")" " instructions"
	lacks "$(grep -F 'sum += row' <<<"$output")" " instructions"
	contains "$output" "number *= 3"
	says 2 "use --focus" coverage "$C" --file main.c
	proftool coverage "$C" --format callgrind -o saved
	same "$(query .files annotate saved)" "$(query .files coverage "$C" --annotate)"
}

@test "optimised code is labelled an estimate, in every format" {
	same "$(query .estimated coverage "$C")" null
	build fast c gcc -O2
	record out fast/program
	same "$(query .estimated coverage out)" true
	contains "$(proftool coverage out)" approximate
	same "$(times_run main.c 'number *= 3' out)" 0
	same "$(times_run stats.c 'sum += number % 10' out)" 58
	for format in lcov cobertura callgrind; do
		proftool coverage out --format $format -o saved
		same "$format $(query .estimated summary saved)" "$format true"
	done
}

@test "a separate debug file is used, unless it is from another build" {
	needs objcopy
	build split c gcc
	mkdir split/.debug
	objcopy --only-keep-debug split/program split/.debug/program.debug
	objcopy --strip-all --add-gnu-debuglink=split/.debug/program.debug split/program
	record out split/program
	agrees c 1 out
	objcopy --only-keep-debug "$BATS_FILE_TMPDIR/cpp/program" split/.debug/program.debug
	says 1 "has no debug information" coverage out
}

@test "binaries that have moved are found through --binary and --path-map" {
	build here c gcc
	record out here/program
	mv here there
	says 1 "Say where it is now with --binary" coverage out
	agrees c 1 out --binary there
	agrees c 1 out --path-map "$PWD/here=$PWD/there"
	mv there/program ./@-renamed
	agrees c 1 out --binary @-renamed --binary there/libstats.so
	contains "$(proftool coverage out --binary @-renamed --binary there --annotate)" " instructions"
	mkdir here
	mkfifo here/program
	says 1 "not an ELF file" coverage out --binary there
}

@test "a rebuilt binary gets a message, never a figure" {
	printf 'int f(int n)\n{\n\treturn n + 1;\n}\nint main(void)\n{\n\treturn f(-1);\n}\n' >first.c
	gcc -g first.c -o program
	record out ./program
	for edit in '5i /* a comment */' 's/n + 1/n * n * n + 1/' '1i int g(void) { return 7; }'; do
		sed "$edit" first.c >second.c
		gcc -g second.c -o program
		run -1 proftool coverage out
		contains "$output" "no longer matches the profile"
		lacks "$output" "%"
	done
	gcc -g first.c -o program
	touch -d '1 hour ago' out
	says 0 "newer than the profile" coverage out

	# With no lines in the profile, the names and instructions still tell.
	gcc first.c -o program
	record out ./program
	gcc -g second.c -o program
	says 1 "no longer matches the profile" coverage out
}

@test "what cannot give coverage says what would" {
	record lines.out --dump-instr=no "$BATS_FILE_TMPDIR/c/program"
	says 1 "--dump-instr=yes" coverage lines.out
	says 1 "record --tool coverage" coverage "$CASES/massif-stl-leak.out"
	build bare c gcc -g0
	record out bare/program
	says 1 "Build it with -g" coverage out
}

@test "a library without debug information is left out, but fails a gate" {
	needs strip
	build part c gcc
	strip part/libstats.so
	record out part/program
	says 0 "libstats.so has no debug information, so it is left out" coverage out
	says 1 "libstats.so has no debug information" coverage out --fail-under 1
}

@test "without objdump, lines are still counted" {
	run -0 env PATH=/nowhere "$BUILD_DIR/proftool" coverage "$C" -o out.info
	contains "$output" "install binutils"
	same "$(line_counts <out.info)" "$(counts "$C")"
}

@test "genhtml takes our lcov, and finds the same totals" {
	needs genhtml
	proftool coverage "$CPP" -o out.info
	run -0 genhtml out.info -o html
	lacks "$output" WARNING
	contains "$output" "$(query '.totals | "(\(.Executed) of \(.DebugInfo) lines)"' coverage "$CPP")"
}

@test "a flag that would do nothing is refused" {
	says 2 'use --focus' coverage "$C" --file main.c
	says 2 'what --annotate shows' coverage "$C" --context 1
	says 2 'coverage has no --by "thread"' coverage "$C" --by thread
}
