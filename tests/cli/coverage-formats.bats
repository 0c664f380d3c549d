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
		DA:1,-4|3: the count -4 is negative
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
