# --rename: functions that get one name are one, in every command.

load helpers

IO='s/^(load|save)$/io/'

# main calls load, which calls retry, which calls save. Their own costs are 1, 10, 100 and 1000.
write_calls() {
	printf '%s\n' "$@" 'events: Ir' 'fl=main.c' 'fn=main' '1 1' 'cfl=load.c' 'cfn=load' 'calls=1 1' '2 1110' \
		'fl=load.c' 'fn=load' '1 10' 'cfl=main.c' 'cfn=retry' 'calls=1 5' '2 1100' \
		'fl=main.c' 'fn=retry' '5 100' 'cfl=save.c' 'cfn=save' 'calls=1 1' '6 1000' \
		'fl=save.c' 'fn=save' '1 1000'
}

write_stacks() {
	printf '%s\n' 'main 1' 'main;load 10' 'main;load;retry 100' 'main;load;retry;save 1000' 'main;save 10000'
}

# rows ARGUMENT...: "name self inclusive" of each function, by name.
rows() {
	query '[.rows[] | "\(.function) \(.self[]) \(.inclusive[])"] | sort | join(", ")' summary --inclusive "$@"
}

@test "merged functions count each stack once" {
	write_stacks >in.folded
	same "$(rows --rename "$IO" in.folded)" 'io 11010 11110, main 1 11111, retry 100 1100'
	same "$(proftool convert --to folded --rename "$IO" in.folded)" \
		"$(printf '%s\n' 'main 1' 'main;io 10010' 'main;io;retry 100' 'main;io;retry;io 1000')"
	same "$(query '[.rows[] | select(.function == "io") | .costs.samples]' tree --threshold 0 --rename "$IO" in.folded)" \
		'[11110,1000]'
}

@test "the cycle that merging makes in a call graph counts nothing twice" {
	write_calls >plain.out
	write_calls 'creator: callgrind-3.19.0' >levels.out
	for file in plain.out levels.out; do
		same "$(rows --rename "$IO" $file)" 'io 1010 1110, main 1 1111, retry 100 1100'
	done
	# retry is now entered from outside too, and nothing says how that reaches save.
	printf '%s\n' 'fl=main.c' 'fn=other' 'cfn=retry' 'calls=1 5' '9 550' 'fn=retry' '5 50' \
		'cfl=save.c' 'cfn=save' 'calls=1 1' '6 500' 'fl=save.c' 'fn=save' '1 500' >>levels.out
	same "$(query '.rows[] | select(.function == "io") | [.inclusive.Ir, .cycle]' \
		summary --inclusive --rename "$IO" levels.out)" '[1510,1]'
	same "$(cost inclusive Ir retry --rename "$IO" levels.out)" 1650
}

@test "a deeper level follows its function" {
	printf '%s\n' 'events: Ir' 'fn=walk' '1 1' "cfn=walk'2" 'calls=1 1' '1 2' "fn=walk'2" '1 2' >in.out
	same "$(rows --rename 's/^walk$/go/' in.out)" 'go 3 3'
	contains "$(proftool convert --rename 's/^walk$/go/' in.out)" "go'2"
}

@test "namesakes that had one name stay apart, and objects do under --by object" {
	printf '%s\n' 'events: Ir' 'ob=p' 'fl=a.c' 'fn=init1' '1 1' 'fl=b.c' 'fn=init1' '1 2' 'fn=f1' '2 4' \
		'ob=q' 'fl=c.c' 'fn=f2' '1 8' >in.out
	same "$(query '[.rows[] | [.function, .file, .object, .self.Ir]]' summary --rename 's/[0-9]//' in.out)" \
		'[["f",null,"(several)",12],["init","b.c","p",2],["init","a.c","p",1]]'
	same "$(query '[.rows[] | [.object, .self.Ir]]' summary --by object --rename 's/[0-9]//' in.out)" '[["q",8],["p",7]]'
	same "$(query '[.rows[] | [.file, .self.Ir]]' summary --by file --rename 's/^[ab][.]/ab./' in.out)" '[["c.c",8],["ab.c",7]]'
}

@test "--focus and --hide see the old names, and --function the new" {
	write_stacks >in.folded
	same "$(rows --focus '^save$' --rename "$IO" in.folded)" 'io 11000 11000, main 0 11000, retry 0 1000'
	same "$(rows --hide '^load$' --rename "$IO" in.folded)" 'io 11000 11000, main 11 11111, retry 100 1100'
	says 3 11,000 summary --focus '^save$' --fail-above 10999 --rename "$IO" in.folded
	contains "$(proftool tree --function '^io$' --rename "$IO" in.folded)" retry
}

@test "sources are found by their recorded paths" {
	write_calls >in.out
	echo 'int load;' >load.c
	contains "$(proftool annotate --function '^io$' --rename 's/load|save/io/' --rename 's/^io.c$/x.c/' in.out)" 'int load;'
	proftool report --rename 's/load/fetch/' in.out -o page.html
	contains "$(cat page.html)" 'int load;'
	contains "$(cat page.html)" '"fetch.c"'
	lacks "$(cat page.html)" '"load.c"'
}

@test "bands merge, and a limit on focused code still holds" {
	local file=$FIXTURES/faults/hp-cost-centres.hp all='s/^[(]32.*/server/'
	same "$(query '[.bands[].name] | sort' graph --rename "$all" "$file")" '["(278)GHC.Conc.Signal.CAF","server"]'
	contains "$(proftool convert --to hp --rename "$all" "$file")" $'server\t3016'
	says 3 limit summary --focus '^parse$' --fail-above 2999 --rename 's/parse/read/' "$file"
}

@test "every picture and every format has the new names" {
	write_calls >in.out
	for format in callgrind cachegrind massif pprof folded; do
		proftool convert --to $format --rename "$IO" in.out -o copy
		same "$format $(cost self Ir io copy)" "$format 1010"
	done
	proftool flame --rename "$IO" in.out -o flame.svg
	contains "$(cat flame.svg)" '>io'
	lacks "$(cat flame.svg)" '>save'
	echo 'main (a.py:1);load (v1/b.py:2) 3' >in.folded
	same "$(proftool convert --to folded --rename 's|v1/||' --rename "$IO" in.folded)" 'main (a.py:1);io (b.py:2) 3'
}

@test "a line of two files that become one is covered once" {
	printf '%s\n' SF:v1/a.c FN:1,f FNDA:1,f DA:1,1 DA:2,0 DA:3,0 end_of_record \
		SF:v2/a.c FN:1,f FNDA:2,f DA:1,2 DA:2,2 DA:3,0 end_of_record >in.info
	for command in coverage summary; do
		same "$(query '.totals | [.Executed, .DebugInfo]' $command --rename 's|^v./||' in.info)" '[2,3]'
	done
	same "$(proftool coverage --format lcov --rename 's|^v./||' in.info | grep -E '^(SF|FNDA|DA)' | xargs)" \
		'SF:a.c FNDA:3,f DA:1,3 DA:2,2 DA:3,0'
	# Each run adds one x, so a second would show.
	same "$(query '[.rows[].function] | unique' coverage --by function --rename 's/^f/fx/' in.info)" '["fx"]'
}

@test "a leak is judged, and named, by the merged function" {
	{
		printf '%s\n' 'JOB "p"' 'DATE ""' 'SAMPLE_UNIT "seconds"' 'VALUE_UNIT "bytes"'
		for time in {1..40}; do
			printf 'BEGIN_SAMPLE %d.0\nload\t%d\nsave\t%d\nEND_SAMPLE %d.0\n' "$time" "${time}000" "${time}000" "$time"
		done
	} >in.hp
	proftool summary --growth --fail-leak 41000 in.hp
	says 3 'io grows' summary --growth --fail-leak 41000 --rename "$IO" in.hp
}

@test "patterns match characters, not bytes, in any locale" {
	printf '%s\n' 'main;café 1' 'main;caffe 10' 'main;日本 100' >in.folded
	for locale in C C.UTF-8; do
		export LC_ALL=$locale
		same "$(query .totals.samples summary --focus '^caf.$' in.folded)" 1
		same "$(query .totals.samples summary --focus '^[本日]{2}$' in.folded)" 100
		same "$(query .totals.samples summary --focus '^caffé?e$' in.folded)" 10
		same "$(rows --rename 's/.$//' in.folded)" 'caf 1 1, caff 10 10, mai 0 111, 日 100 100'
		same "$(cost self samples -日-本 --rename 's/x*/-/g' in.folded)" 100
		same "$(cost self samples cafe --rename 's/É/e/i' in.folded)" 1
	done
}
