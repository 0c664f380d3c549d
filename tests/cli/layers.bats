# build-aux/check-includes, on a small tree that keeps its rules and then breaks one.

load helpers

# put FILE LINE
put() {
	mkdir -p "tree/$(dirname "$1")"
	echo "$2" >>"tree/$1"
}

sound_tree() {
	rm -rf tree
	put libprof/model/a.c '#include "libprof/base/a.h"'
	put libprof/symbols/a.c '#include "libprof/model/a.h"'
	put libprof/analysis/calls/a.c '#include "libprof/analysis/view/a.h"'
	put libprof/analysis/tree/a.c '#include "libprof/analysis/calls/a.h"'
	put libprof/questions/a.c '#include "libprof/table/a.h"'
	put libprof/questions/a.c 'PROF_OPT_WIDTH'
	put formats/hp/a.c '#include "formats/input/a.h"'
	put render/a.c '#include "libprof/questions/tree/a.h"'
	put cmd/a.c '#include <libprof/libprof.h>'
}

@test "a tree that keeps its layers passes" {
	sound_tree
	run -0 "$SOURCE_DIR/build-aux/check-includes" tree
	same "$output" ''
}

@test "each kind of breach is named" {
	while IFS=';' read -r file line reason; do
		sound_tree
		put "$file" "$line"
		run -1 "$SOURCE_DIR/build-aux/check-includes" tree
		contains "$output" "$reason"
	done <<-'END'
		cmd/a.c;#include "libprof/base/a.h";cmd/ may include only
		cmd/a.c;#include <libprof/base/a.h>;cmd/ may include only
		formats/a.c;#include "render/a.h";formats/ may include only
		formats/a.c;#include "formats/../render/a.h";formats/ may include only
		libprof/questions/a.c;#include "formats/a.h";libprof/questions/ may include only
		libprof/base/a.c;#include "libprof/options/a.h";libprof/base/ may include only
		libprof/model/a.c;#include "libprof/source/a.h";libprof/model/ may include only
		libprof/analysis/view/a.c;#include "libprof/table/a.h";libprof/analysis/ may include only
		libprof/other/a.c;int a;in no layer
		libprof/model/a.c;#include "libprof/symbols/a.h";include each other
		libprof/analysis/view/deep/a.c;#include "libprof/analysis/tree/a.h";include each other
		formats/input/a.c;#include "formats/hp/a.h";include each other
		libprof/analysis/view/a.c;PROF_OPT_FORMAT;how its answers are shown
		libprof/analysis/view/a.c;PROF_OPT_WIDTH;how its answers are shown
		libprof/analysis/view/a.c;PROF_OPT_COLOR;how its answers are shown
		libprof/analysis/view/a.h;PROF_OPT_FULL_NAMES;how its answers are shown
		libprof/analysis/view/a.c;prof_for_people(opts);how its answers are shown
		libprof/analysis/view/a.c;#include <libprof/table.h>;how its answers are shown
		libprof/analysis/view/a.c;strcmp(input->format, "hp");which format was read
	END
}
