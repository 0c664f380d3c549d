# Writing GHC's event logs by hand. All but eventlog() deal in hexadecimal text.

# number BYTES VALUE...
number() {
	local value
	for value in "${@:2}"; do
		printf '%0*x' $(($1 * 2)) "$value"
	done
}

# strings TEXT...: each ends in a NUL.
strings() {
	printf '%s\0' "$@" | od -An -v -tx1 | tr -d ' \n'
}

# event KIND MILLISECONDS PART...
event() {
	local IFS='' payload
	payload="${*:3}"
	echo -n "$(number 2 "$1")$(number 8 $(($2 * 1000000)))$(number 2 $((${#payload} / 2)))$payload"
}

# cost_centre ID LABEL MODULE SOURCE
cost_centre() { event 161 0 "$(number 4 "$1")" "$(strings "${@:2}")" 00; }
# info_table ADDRESS NAME CLOSURE_TYPE TYPE LABEL MODULE SOURCE
info_table() { event 169 0 "$(number 8 "$1")" "$(strings "${@:2}")"; }
# band BYTES ID...; labelled BYTES LABEL
band() { event 163 0 00 "$(number 8 "$1")" "$(number 1 $(($# - 1)))" "$(number 4 "${@:2}")"; }
labelled() { event 164 0 00 "$(number 8 "$1")" "$(strings "$2")"; }
# begin MILLISECONDS
begin() { event 162 "$1" "$(number 8 0)"; }
end() { event 165 0 "$(number 8 0)"; }
# tick MILLISECONDS ID...
tick() { event 167 "$1" "$(number 4 0)" "$(number 8 99)" "$(number 1 $(($# - 1)))" "$(number 4 "${@:2}")"; }
# size KIND MILLISECONDS BYTES
size() { event "$1" "$2" "$(number 4 0)" "$(number 8 "$3")"; }
# marker MILLISECONDS TEXT
marker() { event 58 "$1" "$(strings "$2" | sed 's/00$//')"; }

# eventlog: the log of the events on standard input. Its header gives every kind a variable size.
eventlog() {
	local kind hex=6864726268657462
	for kind in 30 50 51 58 91 {160..169} 999; do
		hex+=65746200$(number 2 "$kind")ffff000000000000000065746500
	done
	hex+=686574656864726564617462$(cat)ffff
	perl -e 'print pack "H*", <STDIN>' < <(echo -n "$hex")
}
