# GHC's heap profiles: a census by cost centre has stacks, and no other has.

load helpers

SERVE=$FIXTURES/faults/hp-cost-centres.hp

# census FLAGS BAND...: a file whose bands have 1, 2, 4... bytes.
census() {
	local band size=1
	printf '%s\n' "JOB \"p $1\"" 'DATE ""' 'SAMPLE_UNIT "seconds"' 'VALUE_UNIT "bytes"' 'BEGIN_SAMPLE 0.1'
	for band in "${@:2}"; do
		printf '%s\t%d\n' "$band" $size
		size=$((size * 2))
	done
	echo 'END_SAMPLE 0.1'
}

# stacks ARGUMENT...: as folded stacks.
stacks() {
	proftool convert --to folded "$@" 2>/dev/null | grep -v '^#'
}

@test "a band keeps its name, beneath its cost centres" {
	same "$(stacks "$SERVE")" 'main;serve;loop;parse;(326)parse/loop/serve/main 3000
main;serve;loop;(322)loop/serve/main 16
GHC.Conc.Signal.CAF;(278)GHC.Conc.Signal.CAF 640'
	same "$(query '.rows[0] | [.function, .self.bytes]' summary "$SERVE")" '["(326)parse/loop/serve/main",3000]'
	contains "$(query '[.bands[].name]' graph "$SERVE")" '"(326)parse/loop/serve/main"'
	same "$(cost inclusive bytes loop "$SERVE") $(cost inclusive bytes parse "$SERVE")" '3016 3000'
}

@test "in a pattern, a band is its own cost centre" {
	same "$(query .totals.bytes summary --focus '^loop$' "$SERVE")" 3016
	same "$(query .totals.bytes summary --focus '^parse$' "$SERVE")" 3000
	same "$(query .totals.bytes summary --focus '(326)parse/loop/serve/main' "$SERVE")" 3000
	same "$(cost self bytes loop --hide '^parse$' "$SERVE")" 3000
	same "$(stacks --hide loop "$SERVE" | head -2)" 'main;serve;parse;(326)parse/loop/serve/main 3000
main;serve 16'
}

@test "the slashes of operators do not divide a stack" {
	while read -r band want; do
		census '+RTS -hc' "(1)$band" >one.hp
		same "$(stacks one.hp)" "$want;(1)$band 1"
	done <<-'TABLE'
		/=/step/main main;step;/=
		eq//=/main main;/=;eq
		//main main;/
		f// /;f
		</>////\//step.(...).\/>>=.\/>>=/main main;>>=;>>=.\;step.(...).\;\/;//;</>
		f.\//=/main main;/=;f.\
		go./=/go go;go./=
		</>.go/</>/main main;</>;</>.go
		</>>=/./main main;.;>>=;<
		step.(...) step.(...)
	TABLE
}

@test "no other census has stacks" {
	census '+RTS -hr -hcmain' '(94)</>' '(95)/=,a/b' '(96)main' >retainers.hp
	census '' '(95)CAF,/=' >unsaid.hp
	census '+RTS -hd' :/ main:Main.:/ '<Main./=_s1>' >closures.hp
	census '' x8048411:operator/ 0x80484A0:a/b >early-massif.hp
	for file in *.hp; do
		lacks "$(stacks "$file")" ';'
	done
}

@test "a name that was cut has unknown callers, which is said where they matter" {
	census '+RTS -hc' '(1)parse/loop/ser...' '(2)aVeryLongNa...' '(3)loop/serve/main' >cut.hp
	same "$(stacks cut.hp | head -2)" '(unknown callers);loop;parse;(1)parse/loop/ser... 1
(unknown callers);aVeryLongNa...;(2)aVeryLongNa... 2'
	for question in tree 'summary --inclusive' 'summary --strict --focus main' flame; do
		# shellcheck disable=SC2086
		says 0 '2 of 3 bands short' $question cut.hp
	done
	says 0 '+RTS -L' info cut.hp
	same "$(proftool summary cut.hp 2>&1 >/dev/null)$(proftool hp2ps cut.hp 2>&1)" ''
}

@test "Haskell's names are not taken for allocators" {
	census '+RTS -hc' '(1)malloc/xmalloc/main' '(2)calloc/main' >names.hp
	same "$(query '[.rows[].function]' summary names.hp)" '["(2)calloc/main","(1)malloc/xmalloc/main"]'
	same "$(cost inclusive bytes malloc names.hp)" 1
}

@test "hp to hp loses nothing" {
	same "$(proftool convert "$SERVE" -o copy.hp 2>&1)" ''
	same "$(grep -v _SAMPLE copy.hp)" "$(grep -v _SAMPLE "$SERVE")"
}

@test "diff passes over the numbers of bands" {
	for flag in --by=function --inclusive; do
		same "$(query '[.rows[] | select(.status != "same")]' diff $flag "$SERVE" \
			"$FIXTURES/faults/hp-cost-centres-renumbered.hp")" '[]'
	done
	census '+RTS -hr' '(105)CAF,MAIN' '(94)f' '(96)f' >old.hp
	census '+RTS -hr' '(94)CAF,MAIN' '(7)g' '(8)f' >new.hp
	same "$(query '[.rows[] | select(.status != "same") | [.function, .status]] | sort' diff old.hp new.hp)" \
		'[["(7)g","new"],["(8)f","changed"]]'
}

@test "a band may be called like a keyword" {
	same "$(cost self bytes DATE --snapshot last "$FIXTURES/faults/hp-band-named-date.hp")" 20064
	census '+RTS -hd' DATE MARK JOB BEGIN_SAMPLE VALUE_UNIT END_SAMPLE >in.hp
	printf 'BEGIN_SAMPLE 1\nDATE\t1\nVALUE_UNIT\t2\nEND_SAMPLE 1\n' >>in.hp
	same "$(query '[.snapshots[].totals.bytes]' info in.hp)" '[63,3]'
	same "$(proftool convert --to hp in.hp | grep $'\t')" "$(grep $'\t' in.hp)"
}
