// Profiles of one imaginary program, small enough to work every figure out by hand.

const SHOP = `#include "parse.h"

static int render(int n)
{
	return parse(n) + 1;
}

int main(void)
{
	int sum = parse(1);

	return sum + render(2);
}
`;

const PARSE = `int parse(int n)
{
	if (n < 0)
		return 0;
	return n * 3;
}
`;

/** main (100) calls parse (200) and render, which calls parse (400). */
function callgrind(renderCost) {
  return `# callgrind format
cmd: ./shop --fast
events: Ir Dr D1mr
ob=/bin/shop
fl=src/shop.c
fn=main
10 100 10 1
cfi=src/text/parse.c
cfn=parse
calls=1 1
10 200 20 10
cfn=render
calls=1 3
12 ${renderCost + 400} 90 22
fn=render
5 ${renderCost} 50 2
cfi=src/text/parse.c
cfn=parse
calls=4 1
5 400 40 20
fl=src/text/parse.c
fn=parse
3 150 0 0
5 450 60 30
`;
}

/** A Massif file. Each snapshot has a time, bytes by "function (file:line)", and perhaps no tree. */
export function massif(snapshots) {
  const texts = snapshots.map(({ time, sites, detailed = true }, number) => {
    const entries = Object.entries(sites);
    const total = entries.reduce((sum, [, bytes]) => sum + bytes, 0);
    const tree = [
      "detailed",
      `n${entries.length}: ${total} (heap allocation functions) malloc/new/new[], --alloc-fns, etc.`,
      ...entries.flatMap(([site, bytes], at) => [
        ` n1: ${bytes} 0x${at + 1}0: ${site}`,
        `  n0: ${bytes} 0x${at + 1}8: main (shop.c:${at ? 12 : 10})`,
      ]),
    ];
    return `snapshot=${number}
time=${time}
mem_heap_B=${total}
mem_heap_extra_B=0
mem_stacks_B=0
heap_tree=${detailed ? tree.join("\n") : "empty"}
`;
  });
  return `desc: (none)\ncmd: ./shop\ntime_unit: ms\n${texts.join("")}`;
}

const MASSIF = massif(
  [
    [100, 100],
    [300, 200],
    [3000, 1000],
    [200, 600],
    [100, 800],
  ].map(([parse, render], number) => ({
    time: number * 100,
    sites: { "parse (parse.c:5)": parse, "render (shop.c:5)": render },
    detailed: number !== 1,
  })),
);

const LCOV = `SF:src/shop.c
FN:3,render
FN:8,main
DA:5,1
DA:10,1
DA:12,1
end_of_record
SF:src/text/parse.c
FN:1,parse
DA:3,5
BRDA:3,0,0,0
BRDA:3,0,1,5
DA:4,0
end_of_record
`;

export const SHOP_FILES = {
  "src/shop.c": SHOP,
  "src/text/parse.c": PARSE,
  "callgrind.out": callgrind(300),
  "callgrind.slow": callgrind(1300),
  "massif.out": MASSIF,
  "shop.info": LCOV,
};
