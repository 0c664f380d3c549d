# Loaded by every command test. Each test runs in an empty folder of its own.

bats_require_minimum_version 1.5.0

export SOURCE_DIR="${BATS_TEST_DIRNAME%/tests/cli}"
export BUILD_DIR="${BUILD_DIR:-$SOURCE_DIR/build}"
export FIXTURES="$SOURCE_DIR/tests/fixtures"
export CASES="$FIXTURES/cases"
export PROGRAMS="$SOURCE_DIR/tests/programs"
export PATH="$BUILD_DIR:$PATH"
# A sanitizer's own status is 1, which would pass for a refused input.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=halt_on_error=1:exitcode=99:print_stacktrace=1
export LSAN_OPTIONS=suppressions=$SOURCE_DIR/tests/cli/foreign-leaks.supp:print_suppressions=0
unset NO_COLOR COLUMNS

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	exec </dev/null
}

# needs TOOL...: skip the test unless all are installed.
needs() {
	local tool
	for tool; do
		command -v "$tool" >/dev/null || skip "$tool is not installed"
	done
}

# mock PROGRAM: put a PROGRAM on the PATH that runs the shell commands on standard input.
mock() {
	mkdir -p bin
	{ echo '#!/bin/sh' && cat; } >"bin/$1"
	chmod +x "bin/$1"
	PATH=$PWD/bin:$PATH
}

# same GOT WANT
same() {
	[[ $1 == "$2" ]] && return
	printf 'got:  %s\nwant: %s\n' "$1" "$2" >&2
	return 1
}

# contains TEXT PART
contains() {
	[[ $1 == *"$2"* ]] && return
	printf 'missing "%s" in:\n%s\n' "$2" "$1" >&2
	return 1
}

# lacks TEXT PART
lacks() {
	[[ $1 != *"$2"* ]] && return
	printf 'unwanted "%s" in:\n%s\n' "$2" "$1" >&2
	return 1
}

# query FILTER COMMAND ARGUMENT...: a jq filter on the command's JSON. jq rounds past 2^53.
query() {
	local json
	json=$(proftool "${@:2}" --format json) && jq -rc "$1" <<<"$json"
}

# cost self|inclusive EVENT FUNCTION ARGUMENT...: one function's figure in the summary.
cost() {
	KIND=$1 EVENT=$2 NAME=$3 query \
		'[.rows[] | select(.function == env.NAME) | .[env.KIND][env.EVENT]] | add' \
		summary --inclusive "${@:4}"
}

# eventually COMMAND...: wait until it succeeds, for two minutes at most.
eventually() {
	local deadline=$((SECONDS + 120))
	until "$@" 2>/dev/null; do
		((SECONDS < deadline)) || { "$@"; return; }
		sleep 0.05
	done
}

# says STATUS PART COMMAND ARGUMENT...: proftool exits so, with PART on standard error.
says() {
	local message status=0
	message=$(proftool "${@:3}" 2>&1 >/dev/null) || status=$?
	contains "$message" "$2" && same "status $status" "status $1"
}
