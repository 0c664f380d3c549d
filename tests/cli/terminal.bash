# Driving a full-screen command in a tmux server of the test's own.

screen() {
	tmux -S "$BATS_TEST_TMPDIR/tmux${terminals-}" -u "$@"
}

teardown() {
	screen kill-server 2>/dev/null || true
}

# in_terminal COMMAND: start a shell command on a screen of 80x24. Its status goes to "status".
in_terminal() {
	needs tmux
	teardown
	# A new socket, since the last server may still be answering as it exits.
	terminals=$((${terminals-0} + 1))
	rm -f status
	LC_ALL=C.UTF-8 SHELL=$BASH screen -f /dev/null new-session -d -x 80 -y 24 -c "$PWD" \
		"export TERM=xterm-256color; $1; echo \$? >status; sleep 600"
}

# browse ARGUMENT...
browse() {
	in_terminal "proftool browse ${*@Q}"
	sees 'q quit'
}

press() {
	screen send-keys "$@"
}

# As `eventually`, but a failure shows the screen.
soon() {
	eventually "$@" && return
	printf 'never: %s\n' "$*" >&2
	screen capture-pane -p >&2
	return 1
}

# is_on_screen PART...: some line has all the parts, in order, with anything between.
is_on_screen() {
	local line part
	while IFS= read -r line; do
		for part; do
			[[ $line == *"$part"* ]] || continue 2
			line=${line#*"$part"}
		done
		return 0
	done < <(screen capture-pane -p)
	return 1
}

sees() {
	soon is_on_screen "$@"
}

is_off_screen() {
	! is_on_screen "$@"
}

# It waits, since a screen may be captured while half drawn.
sees_no() {
	soon is_off_screen "$@"
}

# The cursor's line is the one in reverse video, below the tabs and above the keys.
is_at_cursor() {
	[[ $(screen capture-pane -pe -S 2 -E 21 | grep -a $'\e\\[\\([0-9;]*;\\)\\?7m') == *"$1"* ]]
}

cursor_on() {
	soon is_at_cursor "$1"
}

# ends_with STATUS
ends_with() {
	soon test -s status
	same "status $(cat status)" "status $1"
}

leave() {
	press q
	ends_with "${1:-0}"
}

# With commas, as reports show counts.
grouped() {
	sed ':again; s/\([0-9]\)\([0-9]\{3\}\)\b/\1,\2/; t again' <<<"$1"
}
