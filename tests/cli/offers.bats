# What help offers is what a command takes. The manual page and the completions come from the same
# tables, and usage.bats checks those.

load helpers

SAMPLES=$FIXTURES/samples

# flags_of COMMAND: the key, argument (or -) and words of each flag in its help, with tabs between.
flags_of() {
	proftool "$1" --help | awk '
		/^Examples:/ { exit }
		/^  (-., )?--/ {
			sub(/^  (-., )?--/, "")
			split($0, halves, /   */)
			key = $1
			argument = substr(halves[1], length(key) + 2)
			printf "\n%s\t%s\t%s", key, argument ? argument : "-", halves[2]
			is_flag = 1
			next
		}
		is_flag { $1 = $1; printf " %s", $0 }
		END { print "" }' | tail -n +2
}

# values_for KEY ARGUMENT WORDS: a value of each kind that is offered, one a line.
values_for() {
	case $1:$2 in
	*:[a-z]*) tr '|' '\n' <<<"$2" ;;
	show:* | sort:*)
		echo "$event"
		[[ $2 != EVENTS ]] || echo "$event,$event"
		[[ $3 != *formula* ]] || echo "$event / 2"
		[[ $3 != *'weighted sum'* ]] || echo "2 * $event"
		;;
	snapshot:*)
		printf '%s\n' peak first last before-exit 1
		[[ $2 != *,* ]] || echo 1,last
		[[ $3 != *'or all'* ]] || echo all
		;;
	derive:*) echo "x = max($event, 1) / 2" ;;
	where:*) echo "$event > 0" ;;
	from:*) query .format info "$input" ;;
	fail-above:*) printf '%s\n' 2.5M "$event=64MiB" ;;
	fail-leak:*) echo 1M ;;
	fail-growth:* | fail-row-growth:*) printf '%s\n' 1k "$event=2%" ;;
	start:*) echo 0 ;;
	end:* | y-max:*) echo 200M ;;
	rename:*) echo s/a/b/ ;;
	*:N | *:PCT | *:COLUMNS) echo 2 ;;
	*:REGEX | *:PATH | *DIR) echo . ;;
	*:FILE | *:TEXT) echo word ;;
	*:KEY=REGEX) echo comm=. ;;
	*:OLD) echo "$input" ;;
	*:OLD=NEW) echo /a=/b ;;
	*:WxH) echo 800x600 ;;
	*) echo "no sample value for --$1 $2" ;;
	esac
}

# takes_what_it_offers COMMAND INPUT EVENT [ARGUMENT...]: nothing on offer is bad usage.
takes_what_it_offers() {
	local command=$1 input=$SAMPLES/$2 event=$3 key argument words value flags=() tried=0

	while IFS=$'\t' read -r key argument words; do
		# Which of these exist depends on the profile.
		[[ $key != @(pid|thread|part|object) ]] || continue
		# This one never ends.
		[[ $key != watch ]] || continue
		flags=("--$key")
		[[ $argument == - ]] ||
			mapfile -t flags < <(values_for "$key" "$argument" "$words" | sed "s/^/--$key=/")
		[[ $words != 'With --annotate'* ]] && value=--strict || value=--annotate
		for flag in "${flags[@]}"; do
			run proftool "$command" -o out "$input" "${@:4}" "$value" "$flag"
			# shellcheck disable=SC2154 # run sets it.
			((status != 2)) || same "$command $flag: $output" accepted
			tried=$((tried + 1))
		done
	done < <(flags_of "$command")
	((tried > 10))
}

@test "info, summary, tree and annotate take what they offer" {
	for command in info summary tree annotate; do
		takes_what_it_offers "$command" massif.out bytes
	done
}

@test "diff, convert and coverage take what they offer" {
	takes_what_it_offers diff massif.out bytes "$SAMPLES/massif.out"
	takes_what_it_offers convert massif.out bytes
	takes_what_it_offers coverage lcov.info Executed
}

@test "graph, flame and report take what they offer" {
	for command in graph flame report; do
		takes_what_it_offers "$command" massif.out bytes
	done
}

@test "a choice that only another command has is refused, with this one's" {
	for command in graph coverage; do
		says 2 'it takes function|file|dir|object|line' "$command" --by part
		lacks "$(proftool "$command" --by flie 2>&1)" part
	done
}
