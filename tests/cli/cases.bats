# Small inputs with a trait that broke or misled a published tool. See fixtures/cases/expected.tsv.

load helpers

# figure FILE KIND KEY
figure() {
	case $2 in
	snapshots) query '.snapshots | length' info "$1" ;;
	peak) query .peak info "$1" ;;
	total) EVENT=$3 query '.totals[env.EVENT]' summary "$1" ;;
	*) cost "$2" "${3%%:*}" "${3#*:}" "$1" --no-default-alloc-fns ;;
	esac 2>/dev/null
}

# check_cases PREFIX
check_cases() {
	local file kind key value checked=0

	while IFS=$'\t' read -r file kind key value _; do
		case $kind in
		warning)
			says 0 "warning: $CASES/$file:" info "$CASES/$file" </dev/null
			says 1 "$file:" info --strict "$CASES/$file" </dev/null
			;;
		error) says 1 "$file:$value:" info "$CASES/$file" </dev/null ;;
		*) same "$file $kind $key $(figure "$CASES/$file" "$kind" "$key")" "$file $kind $key $value" ;;
		esac
		checked=$((checked + 1))
	done < <(grep "^$1-" "$CASES/expected.tsv")
	((checked > 0))
}

@test "the .hp cases" {
	check_cases hp
}

@test "the Massif cases" {
	check_cases massif
}

@test "the Callgrind cases" {
	check_cases callgrind
}

@test "the Cachegrind cases" {
	check_cases cachegrind
}

@test "the Xdebug cases" {
	check_cases xdebug
}
