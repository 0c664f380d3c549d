# Flags, help, the manual page and the completions.

load helpers

COMMANDS=(record info summary tree annotate diff graph flame report convert coverage hp2ps)
PROFILE=$CASES/callgrind-two-parts.out

@test "every command has help with examples, within 80 columns" {
	for command in "${COMMANDS[@]}"; do
		contains "$(proftool --help)" "  $command "
		proftool "$command" --help >help
		contains "$(cat help)" "Usage: proftool $command"
		contains "$(sed -n '/^Examples:/,$p' help)" "$command"
		same "$(grep '.\{81\}' help)" ''
		proftool help "$command" | cmp - help
	done
}

@test "--version gives the package's version" {
	same "$(proftool --version)" "proftool $(sed -n 's/^Version: //p' "$BUILD_DIR/libprof.pc")"
}

@test "bad usage is status 2, with the nearest right name" {
	says 2 'Usage:'
	says 2 'did you mean "summary"' sumary
	says 2 'did you mean --threshold' summary --treshold 1 "$PROFILE"
	says 2 'did you mean "file"' summary --by flie "$PROFILE"
	says 2 'did you mean "json"' summary --format jsno "$PROFILE"
	says 2 'did you mean "Ir"' summary --show ir "$PROFILE"
	says 2 '--top needs a value' summary "$PROFILE" --top
	says 2 '--inclusive takes no value' summary --inclusive=yes "$PROFILE"
	says 2 'summary has no flag -x' summary -x "$PROFILE"
}

@test "a flag of another command or tool gets its name here, or no guess" {
	says 2 'did you mean --to?' convert --format massif "$PROFILE"
	says 2 'did you mean --format?' summary --to json "$PROFILE"
	says 2 'did you mean --src-root?' annotate --include=src "$PROFILE"
	says 2 'did you mean --bottom-up?' tree --reverse "$PROFILE"
	says 2 'lists its flags' coverage --threshold 1 "$PROFILE"
	says 2 'a command comes first' "$PROFILE"
}

@test "an output is not given a name that promises compression" {
	for name in out.kcg.gz out.zst out.pb.bz2; do
		says 2 'would not be compressed' convert "$PROFILE" -o "$name"
		[[ ! -e $name ]]
	done
	proftool convert "$PROFILE" -o out.pb.gz
	gzip -t out.pb.gz
}

@test "help and the manual page say which flags can be repeated" {
	contains "$(proftool summary --help | grep -A2 -e '^  --hide')" Repeatable
	lacks "$(proftool graph --help | grep -e '^  --show')" Repeatable
	contains "$(grep -m1 -A2 -F 'fB\-\-hide' "$BUILD_DIR/proftool.1")" Repeatable
}

@test "abbreviated flags are refused" {
	says 2 'did you mean --inclusive' summary --incl "$PROFILE"
	says 2 'did you mean --threshold' summary --thresh=1 "$PROFILE"
}

@test "flags go anywhere, and -- ends them" {
	cp "$PROFILE" ./--top
	same "$(POSIXLY_CORRECT=1 query '.rows | length' summary "$PROFILE" --top=1)" 1
	same "$(proftool summary --format json -- --top | jq .totals.Ir)" 1025
}

@test "the manual pages are sound, and libprof(3) lists every export" {
	needs mandoc
	mandoc -T lint -W warning "$BUILD_DIR/proftool.1" "$SOURCE_DIR/docs/libprof.3"
	same "$(sed -n 's/^\.BR \(prof_[a-z_]*\) ().*/\1/p' "$SOURCE_DIR/docs/libprof.3" | sort)" \
		"$(grep -o 'prof_[a-z_]*' "$SOURCE_DIR/libprof/libprof.sym" | sort)"
}

# completions WORD...: what bash offers for the last word.
completions() {
	# shellcheck disable=SC2016 # The inner shell expands it.
	bash -c '. "$0"; COMP_WORDS=(proftool "$@") COMP_CWORD=$#; _proftool; echo "${COMPREPLY[*]}"' \
		"$BUILD_DIR/completions/proftool" "$@"
}

@test "bash completes commands, flags and their values" {
	same "$(completions su)" summary
	same "$(completions summary --incl)" --inclusive
	same "$(completions graph --format p)" 'png ps pdf'
	same "$(completions summary --by = o)" object
	same "$(completions summary --by p)" 'pid part'
	same "$(completions graph --by p)" pid
	same "$(completions hp2ps -m)" -m
}

@test "--from completes to every format that is read" {
	local known
	known=$(proftool summary --from none /dev/null 2>&1 | sed 's/.*Known: //; s/,//g')
	contains "$known" gperftools-heap
	same "$(completions summary --from '')" "$known"
}

@test "zsh completes them too" {
	needs zsh
	cat >session.zsh <<-'SCRIPT'
		zmodload zsh/zpty
		zpty shell TERM=dumb zsh -f
		zpty -w shell "fpath=($BUILD_DIR/completions \$fpath); autoload compinit; compinit -uD"
		zpty -w shell 'proftool() { print -r -- "$*" >completed; exit }'
		zpty -w shell $'proftool summ\t--incl\t--by obj\t'
		zpty -r shell >/dev/null
	SCRIPT
	timeout 60 zsh -f session.zsh
	same "$(cat completed)" 'summary --inclusive --by object'
}
