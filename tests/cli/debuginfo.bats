#!/usr/bin/env bats
# Binaries that are hard to read: short of memory, damaged, compressed with zstd, or from Rust.

load helpers

SOURCE=$PROGRAMS/grow-and-spin.c
MIB=1048576

# dump_heap COMPILER ARGUMENT...: build ./program, and leave its first heap profile in ./heap.
dump_heap() {
	"$@" -g -Wl,--no-as-needed -ltcmalloc -o program
	HEAPPROFILE=run HEAP_PROFILE_ALLOCATION_INTERVAL=1000000 ./program >/dev/null 2>&1
	mv run.0001.heap heap
}

# record PROGRAM: its instructions, in ./calls.
record() {
	valgrind -q --tool=callgrind --dump-instr=yes --skip-plt=no --callgrind-out-file=calls "$1"
}

# both_profiles FLAG...: ./heap of ./program, and ./calls of ./plain, which lacks tcmalloc.
both_profiles() {
	dump_heap gcc "$SOURCE" "$@"
	gcc -g "$SOURCE" "$@" -o plain
	record ./plain
}

# The line that allocates is inlined, so only debug information names it. It runs four times.
has_inlined_frame() {
	same "$(cost self inuse_space take_block heap "$@" 2>warnings)" $MIB
	same "$(cat warnings)" ''
}

has_line_count() {
	contains "$(proftool coverage calls --format lcov "$@")" \
		"DA:$(grep -n allocates "$SOURCE" | cut -d: -f1),4"
}

# capped KIB ARGUMENT...: AddressSanitizer cannot start under ulimit -v, but can cap one allocation.
capped() {
	if [[ $sanitized ]]; then
		ASAN_OPTIONS+=:allocator_may_return_null=1:max_allocation_size_mb=$(($1 >> 10)) \
			proftool "${@:2}"
	else
		(ulimit -v "$1" && exec proftool "${@:2}")
	fi
}

# sweep STEP_KIB ARGUMENT...: raise the cap until the command gives what it gives without one.
sweep() {
	local step=$1 cap=1024 refusals=0 sanitized='' status

	shift
	! grep -q __asan_init "$BUILD_DIR/proftool" || sanitized=yes step=1024
	proftool "$@" >want
	until capped $cap --version >/dev/null 2>&1; do
		cap=$((cap + 1024))
	done
	for (( ; refusals < 1000; cap += step, refusals++)); do
		status=0
		capped $cap "$@" >got 2>errors || status=$?
		((status)) || break
		contains "$(cat errors)" 'out of memory'
		same "$cap: $status" "$cap: 1"
	done
	diff got want
	same "$(grep -v AddressSanitizer errors)" ''
	((refusals > 1))
}

# enlarge BINARY: give it a debug section that takes 3 MiB once it is decompressed.
enlarge() {
	head -c $((3 * MIB)) /dev/zero >zeros
	objcopy --add-section .debug_addr=zeros "$1"
	objcopy --compress-debug-sections=zlib "$1"
}

# 20,000 statements, for whose lines libdw takes megabytes.
write_long_function() {
	{ echo 'volatile int n; void count(void) {' && yes 'n++;' | head -n 20000 && echo '}'; } >long.c
}

@test "at any cap on memory, a heap has its names or an error" {
	needs gcc objcopy
	write_long_function
	dump_heap gcc "$SOURCE" -include long.c
	enlarge program
	# The system's libraries would only make each run longer.
	sed -i '/\.so/d' heap
	same "$(cost self inuse_space take_block heap)" $MIB
	touch heap
	sweep 256 summary heap --by line --inclusive
	mv program moved
	proftool convert heap -o nameless.pb.gz
	sweep 1024 summary nameless.pb.gz --by line --inclusive --binary moved
}

@test "at any cap on memory, coverage has its figures or an error" {
	needs gcc objcopy objdump valgrind
	gcc -g "$SOURCE" -o plain
	record ./plain
	enlarge plain
	touch calls
	has_line_count
	sweep 256 coverage calls --annotate
}

@test "objdump's failure under a cap is an error, and otherwise a note" {
	needs gcc objdump valgrind
	gcc -g "$SOURCE" -o plain
	record ./plain
	mkdir bin
	printf '#!/bin/sh\nexit 1\n' >bin/objdump
	chmod +x bin/objdump
	PATH=$PWD/bin:$PATH
	says 0 'lines that ran only in part are not marked' coverage calls
	# A cap of 1 PiB leaves room even for AddressSanitizer.
	(ulimit -v $((1 << 40)) && says 1 'may be out of memory' coverage calls)
	(ulimit -v $((1 << 40)) && says 1 'may be out of memory' annotate --asm calls)
	printf '#!/bin/sh\nkill -KILL $$\n' >bin/objdump
	says 1 'objdump was ended by signal 9' coverage calls
}

# damage BINARY SECTION OFFSET: overwrite 16 bytes of it; or with no offset, keep only its first 16.
damage() {
	objcopy --dump-section "$2=section" "$1"
	if [[ $3 ]]; then
		head -c 16 /dev/zero | tr '\0' '\177' | dd of=section bs=1 seek="$3" conv=notrunc status=none
	else
		truncate -s 16 section
	fi
	objcopy --update-section "$2=section" "$1"
}

@test "damaged debug information is one warning for names, and an error for coverage" {
	needs gcc objcopy valgrind
	both_profiles -gdwarf-4 -ffunction-sections
	has_inlined_frame
	has_line_count
	mkdir broken
	while read -r section offset; do
		echo "$section $offset"
		cp program plain broken
		damage broken/program "$section" "$offset"
		damage broken/plain "$section" "$offset"
		same "$(cost inclusive inuse_space grow heap --binary broken 2>warnings)" $MIB
		same "$(grep -c 'may be missing: broken/program: .* is damaged' warnings)" 1
		says 1 'is damaged' coverage calls --binary broken
	done <<-END
		.debug_info 0
		.debug_info 11
		.debug_info 48
		.debug_abbrev
		.debug_str
		.debug_ranges
		.debug_line 0
		.debug_line
	END
}

@test "a cut binary, and a damaged compressed section, are named" {
	needs gcc objcopy readelf valgrind
	both_profiles -gz
	mkdir cut
	head -c -100 program >cut/program
	head -c -100 plain >cut/plain
	says 0 'cut/program: the file is cut short' summary heap --binary cut
	says 1 'cut/plain: the file is cut short' coverage calls --binary cut

	local offset
	offset=$(readelf -SW program | sed -n 's/.* \.debug_info *PROGBITS *0* \([0-9a-f]*\).*/\1/p')
	printf 'not zlib' | dd of=program bs=1 seek=$((0x$offset + 24)) conv=notrunc status=none
	says 0 'program: .debug_info is damaged' summary heap
}

@test "a damaged library is left out of coverage, but not of a gate" {
	needs gcc objcopy valgrind
	gcc -g -fPIC -shared -Dmain=run "$SOURCE" -o librun.so
	echo 'int run(int, char **); int main(void) { return run(1, 0); }' >main.c
	gcc -g main.c -L. -lrun -Wl,-rpath,"$PWD" -o plain
	record ./plain
	has_line_count
	damage librun.so .debug_line 0
	says 0 'librun.so is left out' coverage calls
	says 1 'librun.so: a line table is damaged' coverage calls --fail-under 1
}

@test "a debug file that is missing or from another build is named" {
	needs gcc objcopy valgrind
	both_profiles -gdwarf-4 -gsplit-dwarf
	has_inlined_frame
	rm ./*.dwo
	says 0 'grow-and-spin.dwo, which is missing' summary heap
	says 0 'grow-and-spin.dwo, which is missing' coverage calls
	has_line_count

	objcopy --only-keep-debug plain other.debug
	objcopy --strip-debug --add-gnu-debuglink=other.debug program
	says 0 'other.debug is damaged or from another build' summary heap
}

# follow_advice COMMAND ARGUMENT...: only a libelf that cannot read zstd gives any.
follow_advice() {
	local advice

	proftool "$@" >/dev/null 2>said || true
	# shellcheck disable=SC2016 # The backquotes are the message's.
	advice=$(sed -n 's/.*compressed with zstd.*Run `\(objcopy [^`]*\)`.*/\1/p' said)
	[[ -z $advice ]] || eval "$advice"
}

@test "debug information in zstd is read, or there is advice that works" {
	needs gcc objcopy valgrind
	both_profiles
	mkdir DIR
	objcopy --compress-debug-sections=zstd program
	objcopy --compress-debug-sections=zstd plain
	touch heap calls
	follow_advice summary heap
	has_inlined_frame --binary DIR
	follow_advice coverage calls
	has_line_count --binary DIR

	objcopy --only-keep-debug --compress-debug-sections=zstd program program.debug
	objcopy --strip-debug --add-gnu-debuglink=program.debug program
	touch heap
	follow_advice summary heap
	has_inlined_frame
}

build_rust() {
	rustc -g -C symbol-mangling-version=v0 -C force-frame-pointers "$PROGRAMS/generics.rs" "$@"
}

# v0_names BINARY: the functions of generics.rs that have a symbol, as binutils names them.
v0_names() {
	nm "$1" | awk '$2 ~ /[tT]/ && $3 ~ /^_R.*8generics/ { print $3 }' | c++filt --no-verbose |
		grep -E '^<?generics::' | sort -u
}

@test "Rust's v0 symbols are demangled in a heap profile" {
	needs rustc c++filt nm
	build_rust -o program
	LD_PRELOAD=libtcmalloc.so.4 HEAPPROFILE=run HEAP_PROFILE_ALLOCATION_INTERVAL=1000000 ./program
	same "$(cost self inuse_space 'generics::größe::<u32>' run.0001.heap --no-default-alloc-fns)" $MIB
	query '.rows[].function' summary --inclusive --top 100 --no-default-alloc-fns run.0001.heap >names
	same "$(v0_names program | grep -cFxf names)" 3
	lacks "$(cat names)" _R
}

@test "Rust's v0 symbols have the same names in coverage, in lcov and in Valgrind" {
	needs rustc c++filt nm valgrind
	build_rust -o plain
	record ./plain
	v0_names plain >want
	same "$(wc -l <want)" 3
	same "$(query '.rows[].function' summary --top 1000 calls | grep -Fxf want | sort)" "$(cat want)"
	proftool coverage calls --format callgrind -o covered
	same "$(query '.rows[].function' summary covered | grep -Fxf want | sort)" "$(cat want)"

	nm plain | awk 'BEGIN { print "SF:generics.rs" } END { print "end_of_record" }
		$3 ~ /^_R.*8generics/ { printf "FN:%d,%s\nFNDA:1,%s\nDA:%d,1\n", NR, $3, $3, NR }' >in.info
	same "$(query '.rows[].function' summary --top 1000 in.info | grep -Fxf want | sort)" "$(cat want)"
	contains "$(proftool convert in.info --to lcov)" ,_RNv
}
