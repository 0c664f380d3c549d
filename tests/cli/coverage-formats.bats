#!/usr/bin/env bats
# Reading and writing lcov and Cobertura.

load helpers

TOTALS='.totals | [.DebugInfo, .Executed, .ExecCount, .Branches, .BranchesTaken]'

# lcov_file RECORDS: a tracefile of /src/a.c, from records with ";" between them.
lcov_file() {
	printf 'TN:\nSF:/src/a.c\n%s\nend_of_record\n' "${1//;/$'\n'}"
}

# cobertura_file CLASS_CONTENT
cobertura_file() {
	echo "<coverage><sources><source>/src</source></sources><packages><package><classes>
		<class filename='a.c'>$1</class></classes></package></packages></coverage>"
}

owners() {
	query '[.rows[] | select(.self.DebugInfo > 0) | "\(.function)=\(.self.DebugInfo)"] | sort | join(" ")' summary "$@"
}

@test "lcov records add up as lcov adds them" {
	while IFS='|' read -r why records want; do
		lcov_file "$records" >in
		same "$why $(query "$TOTALS" summary in)" "$why $want"
	done <<-'EOF'
		no record, no code|DA:1,5;DA:3,0|[2,1,5,0,0]
		repeats|DA:1,5;DA:1,0;DA:1,2|[1,1,7,0,0]
		two sections|DA:1,0;end_of_record;SF:/src/x/../a.c;DA:1,4;DA:2,0|[2,1,4,0,0]
		a checksum|DA:1,5,PF4Rz2r7RTliO9u6bZ7h6g|[1,1,5,0,0]
		wrong tallies, new keys|VER:2;DA:1,1;MCDC:1,2,t,1,0,a;LF:9;LH:9|[1,1,1,0,0]
		branches|DA:1,1;BRDA:1,0,0,1;BRDA:1,0,1,0;BRDA:1,4294967295,0,-|[1,1,1,3,1]
		repeated branches|DA:1,1;BRDA:1,0,0,0;BRDA:1,0,0,3|[1,1,1,1,1]
		named branches|DA:1,1;BRDA:1,0,f(a, b),1;BRDA:1,0,!f(a, b),0;BRDA:1,e0,0,0|[1,1,1,3,1]
		past 32 bits|DA:1,5000000000|[1,1,5000000000,0,0]
	EOF
}

@test "an lcov line belongs to the function around it" {
	while IFS='|' read -r records want; do
		lcov_file "$records;DA:1,1;DA:2,1;DA:3,1;DA:4,1;DA:5,1" >in
		same "$(owners in)" "$want"
	done <<-'EOF'
		FN:2,f;FN:4,g|???=1 f=2 g=2
		FN:1,5,outer;FN:2,3,inner|inner=2 outer=3
		FNL:0,1,5;FNA:0,1,outer;FNL:1,2,3;FNA:1,0,inner|inner=2 outer=3
		FN:1,_Z1fii|f(int, int)=5
		FN:1,f(int, int)|f(int, int)=5
		FN:1,_Z1fIiEvv;FN:1,_Z1fIlEvv;FNDA:0,_Z1fIiEvv;FNDA:2,_Z1fIlEvv|void f<long>()=5
		FN:1,main;FN:2,_ZZ4mainENKUlvE_clEv|main::{lambda()#1}::operator()() const=1 main=4
		FN:1,init;FN:3,other;FN:5,init|init=3 other=2
	EOF
}

@test "damaged lcov is refused at its line" {
	while IFS='|' read -r records want; do
		lcov_file "$records" >in
		says 1 "in:$want" summary in
	done <<-'EOF'
		DA:1,12k|3: expected a count
		DA:1|3: expected a count
		DA:x,1|3: expected a line number
		DA:1,1e30|3:
		BRDA:1,0,1|3: expected BRDA:line,block,branch,count
		FNA:3,1,f|3: no FNL record
		DA:1,1;rubbish|4: expected an lcov record
		DA:1,1;SF:b.c|4: expected end_of_record
		end_of_record;DA:1,1|4: expected SF:
		DA:1,9223372036854775807;DA:2,1|5:
	EOF
	lcov_file DA:1,1 | tr '\n' '\r' >in
	says 1 "in:1: lines end in a bare carriage return" summary --from lcov in
}

@test "cut files keep their whole records, with a warning" {
	printf 'SF:a.c\nDA:1,7\nDA:2,12' >cut.info
	printf '<coverage><class filename="a.c"><line number="1" hits="7"/><line number="2" hits="12' >cut.xml
	for file in cut.info cut.xml; do
		says 0 "cut short" summary $file
		same "$(query "$TOTALS" summary $file)" "[1,1,7,0,0]"
		says 1 "cut short" coverage $file --fail-under 50
	done
}

@test "Cobertura counts a class's lines, and takes only names from its methods" {
	cobertura_file '<methods><method name="f" signature="(I)V"><lines><line number="2" hits="3"/>
		<line number="3" hits="0"/></lines></method></methods><lines><line number="2" hits="3"
		branch="true" condition-coverage="25% (1/4)"/><line number="3" hits="0"/>
		<line number="9" hits="1"/></lines>' >in
	same "$(query "$TOTALS" summary in)" "[3,2,4,4,1]"
	same "$(owners in)" "???=1 f(I)V=2"
	same "$(query '.rows[].file' summary in --by file)" /src/a.c
}

@test "damaged Cobertura is refused at its line" {
	while IFS='|' read -r content want; do
		cobertura_file "$content" >in
		says 1 "in:2: $want" summary in
	done <<-'EOF'
		<line number="1"/>|<line> has no attribute "hits"
		<line number="1" hits="many"/>|expected a count
		<line number="1" hits="1" condition-coverage="(3/2)"/>|"(3/2)" has more branches taken
	EOF
}

@test "inputs merge by union, though they give a line to different functions" {
	lcov_file 'FN:1,f;DA:1,1;DA:2,0;DA:3,0;BRDA:1,0,0,1;BRDA:1,0,1,0' >a.info
	lcov_file 'FN:1,g;DA:1,2;DA:2,2;DA:3,0;BRDA:1,0,0,0;BRDA:1,0,1,2' >b.info
	cobertura_file '<line number="1" hits="1" condition-coverage="50% (1/2)"/>' >c.xml
	same "$(query "$TOTALS" summary a.info b.info)" "[3,2,5,2,2]"
	same "$(query "$TOTALS" coverage a.info b.info)" "[3,2,5,2,2]"
	same "$(query "$TOTALS" coverage a.info c.xml)" "[3,1,2,2,1]"
}

@test "lcov to lcov loses nothing, also by way of Callgrind's format" {
	lcov_file 'FN:1,f;FNDA:4,f;FN:5,g;FNDA:0,g;FNF:2;FNH:1;DA:2,4;BRDA:2,0,0,4;BRDA:2,7,1,0;DA:6,0;BRDA:6,0,0,-;BRF:3;BRH:1;LF:2;LH:1' >in
	proftool convert in --to lcov | diff in -
	proftool convert in --to callgrind | proftool convert - --to lcov | diff in -
}

@test "our Cobertura is sound XML with the same figures, whatever the names" {
	needs xmllint
	printf '%s\n' 'SF:/p/a&b/"x".c' 'FN:1,f<int>' DA:1,3 DA:2,0 BRDA:1,0,0,3 BRDA:1,0,1,0 end_of_record \
		SF:/p/y.c DA:1,1 DA:2,1 end_of_record >in
	proftool convert in -o out.xml
	same "$(xmllint --xpath 'concat(/coverage/@line-rate, " ", //source, " ", //class[@line-rate=0.5]/@filename)' out.xml)" \
		'0.75 /p a&b/"x".c'
	same "$(query "$TOTALS" summary out.xml)" "[4,3,5,2,1]"
	same "$(owners out.xml)" "???=2 f<int>=2"
	proftool convert out.xml -o back.info
	same "$(query "$TOTALS" summary back.info)" "[4,3,5,2,1]"
}

@test "--path-map rewrites the sources, so that results from two machines merge" {
	lcov_file 'DA:1,1;DA:2,0' >here.info
	lcov_file 'DA:1,0;DA:2,1' | sed 's|/src|/build/job|' >there.info
	same "$(query "$TOTALS" coverage here.info there.info --path-map /build/job=/src)" "[2,2,2,0,0]"
}

@test "a profile of what ran is not written as coverage" {
	says 1 "proftool coverage --format lcov" convert "$CASES/callgrind-two-parts.out" --to lcov
}

FAULTS=$FIXTURES/faults

@test "odd counts cost one warning, and not the file or a gate" {
	while IFS='|' read -r records want warning; do
		lcov_file "$records" >in
		same "$records $(query "$TOTALS" summary in 2>messages)" "$records $want"
		same "$records $(grep -c . messages)" "$records $((${#warning} > 0))"
		[[ -n $warning ]] || continue
		contains "$(<messages)" "in:$warning"
		says 1 "in:${warning:0:1}" summary --strict in
		says 0 warning coverage --fail-under 10 in
	done <<-'EOF'
		DA:1,2.5e+15;DA:2,3.0;DA:3,0|[3,2,2500000000000003,0,0]|
		DA:1,5;DA:2,18446744073709551615|[2,2,6,0,0]|4: the count 18446744073709551615 has wrapped
		DA:1,18446744073709552000;DA:2,1.8446744073709552e+19|[2,2,2,0,0]|3: the count 18446744073709552000 has wrapped round, and is taken as 1 (the first of 2
		DA:1,9;DA:2,-3|[2,1,9,0,0]|4: the count -3 is negative
		DA:1,2;BRDA:1,0,0,2;BRDA:1,0,1,NaN|[1,1,2,2,1]|5: the count NaN is no number
		FN:1,f;FNDA:undefined,f;DA:1,1|[1,1,1,0,0]|4: the count undefined
		FN:-1,f;FNDA:1,f;DA:1,1;BRDA:1,-1,0,1|[1,1,1,1,1]|
	EOF
}

@test "the producers' own odd files give their true totals" {
	while read -r file want; do
		same "$file $(query '.totals | [.DebugInfo, .Executed, .Branches, .BranchesTaken]' summary \
			"$FAULTS/$file" 2>/dev/null)" "$file $want"
	done <<-'EOF'
		lcov-gcc14.info [6,6,37,20]
		lcov-gcc12.info [6,6,35,19]
		lcov-unreachable.info [3,3,2,2]
		lcov-wrapped-count.info [4,3,0,0]
		lcov-negative-count.info [4,2,0,0]
		lcov-nan-count.info [3,2,2,1]
		lcov-exponent-count.info [3,2,0,0]
		lcov-negative-fn-line.info [2,1,0,0]
		cobertura-two-classes.xml [1,1,4,2]
		cobertura-method-lines.xml [3,2,0,0]
		cobertura-wrapped-count.xml [3,2,0,0]
		cobertura-odd-number.xml [2,1,0,0]
	EOF
	says 0 'odd-number.xml:6: a record is skipped' summary "$FAULTS/cobertura-odd-number.xml"
	says 3 '2 of 3 lines' coverage --fail-under 90 "$FAULTS/cobertura-method-lines.xml"
}

@test "a Cobertura class that is repeated, or a file that is, adds no branches" {
	local class='<class name="A" filename="a.c"><line number="7" hits="1" condition-coverage="50% (1/2)"/></class>'

	echo "<coverage>$class$class</coverage>" >in
	same "$(query "$TOTALS" summary in)" '[1,1,2,2,1]'
	cp "$FAULTS/cobertura-two-classes.xml" again.xml
	same "$(query "$TOTALS" summary again.xml "$FAULTS/cobertura-two-classes.xml")" '[1,1,4,4,2]'
}

@test "branches keep their order and flags, and a note names what is dropped" {
	local file

	for file in lcov-gcc12.info lcov-unreachable.info; do
		proftool convert "$FAULTS/$file" -o copy.info 2>/dev/null
		diff <(grep ^BRDA "$FAULTS/$file") <(grep ^BRDA copy.info)
		proftool coverage "$FAULTS/$file" --format callgrind 2>/dev/null |
			proftool convert - --to lcov 2>/dev/null | grep ^BRDA | diff <(grep ^BRDA copy.info) -
	done
	proftool convert "$FAULTS/lcov-gcc14.info" -o copy.info 2>/dev/null
	diff <(grep ^BRDA "$FAULTS/lcov-gcc14.info" | cut -d, -f1,2,4) <(grep ^BRDA copy.info | cut -d, -f1,2,4)
	contains "$(<copy.info)" 'FNDA:1,_ZN1BD2Ev'
	same "$(query .totals.Branches summary copy.info "$FAULTS/lcov-gcc14.info")" 37
	run -0 proftool convert "$FAULTS/lcov-mcdc.info" -o copy.info
	contains "$output" '(MCDC)'
	contains "$output" '(VER)'
	contains "$output" checksums
}

@test "a branch is the same one with and without the flag f" {
	lcov_file 'DA:1,1;BRDA:1,f0,0,1;BRDA:1,0,1,0' >new.info
	lcov_file 'DA:1,1;BRDA:1,0,0,1;BRDA:1,0,1,1' >old.info
	same "$(query "$TOTALS" summary new.info old.info)" '[1,1,2,2,2]'
}

@test "lcov 1 counts our functions rightly, and we read their true names back" {
	needs lcov
	lcov_file 'FN:1,f(int, int);FNDA:1,f(int, int);FN:2,f(int, long);FN:3,g;FNDA:1,g;FN:4,g;DA:1,1;DA:2,0;DA:3,1;DA:4,0' >in
	proftool convert in -o out.info
	contains "$(lcov --summary out.info 2>&1)" '(2 of 4 functions)'
	same "$(owners out.info)" 'f(int, int)=1 f(int, long)=1 g=2'
	proftool convert "$FAULTS/cobertura-same-method-name.xml" -o out.info
	contains "$(lcov --summary out.info 2>&1)" '(1 of 2 functions)'
}

# lcov 2 lets a function reach to the next, and wants it to have run just if a line there did.
@test "a function whose reach would mislead lcov 2 is listed beside one that ran" {
	while IFS='|' read -r records want; do
		lcov_file "$records" >in
		same "$(proftool convert in --to lcov | grep ^FN: | xargs)" "$want"
		proftool convert in --to lcov | proftool convert - --to lcov | diff - <(proftool convert in --to lcov)
	done <<-'EOF'
		FN:1,f;FNDA:1,f;FN:3,g;DA:1,1;DA:3,0|FN:1,f FN:3,g
		FN:1,9,f;FNDA:1,f;FN:3,4,inner;DA:1,1;DA:3,0;DA:5,1|FN:1,f FN:1,inner
		FN:1,g;FN:3,f;FNDA:1,f;DA:1,0;DA:2,1;DA:3,1|FN:3,g FN:3,f
		FN:1,f;FNDA:1,f;FN:2,g;FNDA:1,g;DA:2,1|FN:2,f FN:2,g
		FN:1,f;FNDA:1,f;FN:9,g;DA:1,1|FN:1,f FN:1,g
	EOF
}

@test "--exclusions leaves out what lcov's markers mark, as lcov does" {
	needs gcc gcov lcov
	cat >a.c <<-'EOF'
		static int unused(int x) /* LCOV_EXCL_START */
		{
			return x;
		}
		int kept(int x) /* LCOV_EXCL_STOP */
		{
			return x > 9 ? unused(x) : 0; /* LCOV_EXCL_BR_LINE */
		}
		int main(int count, char **words)
		{
			if (count > 5)
				return 1; /* LCOV_EXCL_LINE */
			return kept(count);
		}
	EOF
	gcc --coverage a.c && ./a.out
	lcov -q --rc lcov_branch_coverage=1 -c -d . --no-markers -o all.info
	lcov -q --rc lcov_branch_coverage=1 -c -d . -o marked.info
	same "$(query .totals coverage all.info --exclusions)" "$(query .totals coverage marked.info)"
	says 3 'below the limit' coverage all.info --fail-under 100
	says 0 '' coverage all.info --exclusions --fail-under 100
	sed -i s/LCOV_EXCL_STOP// a.c
	says 1 'a.c:1: no LCOV_EXCL_STOP follows' coverage all.info --exclusions
	rm a.c
	says 0 'so nothing is excluded there' coverage all.info --exclusions
}

@test "a region may start and stop on one line, in either order" {
	printf '%s\n' 'a /* LCOV_EXCL_START */ b /* LCOV_EXCL_STOP */' kept '// LCOV_EXCL_START' \
		'/* LCOV_EXCL_STOP */ c /* LCOV_EXCL_START */' d '// LCOV_EXCL_STOP' kept >a.c
	printf '%s\n' SF:a.c DA:{1,2,4,5,7},1 end_of_record >in.info
	same "$(proftool coverage in.info --exclusions --format lcov | grep ^DA | xargs)" 'DA:2,1 DA:7,1'
}

@test "lines that cost the same stay apart when one of them changes" {
	printf '%s\n' SF:a.c DA:{1..200},1 end_of_record >same.info
	printf '%s\n' SF:a.c DA:7,2 end_of_record >again.info
	printf '%s\n' SF:a.c FN:7,f DA:7,2 end_of_record >claimed.info
	printf '%s\n' SF:a.c BRDA:7,U0,0,0 DA:201,1 end_of_record >wider.info
	same "$(query "$TOTALS" summary same.info again.info)" '[200,200,202,0,0]'
	same "$(owners same.info claimed.info)" '???=199 f=1'
	same "$(cat same.info wider.info again.info | proftool convert - --to lcov | grep '^DA:.*,1$' -c)" 200
	printf 'a\nb // LCOV_EXCL_LINE\n' >a.c
	same "$(query "$TOTALS" coverage same.info --exclusions)" '[199,199,199,0,0]'
}

@test "a line counts once in a long file, however far apart its claims are" {
	printf '%s\n' SF:a.c FN:1,f DA:{1..40000},0 end_of_record SF:b.c DA:16385,1 end_of_record \
		SF:a.c FN:1,g DA:16385,1 end_of_record >in
	same "$(owners in)" '???=1 f=39999 g=1'
}
