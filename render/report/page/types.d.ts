// What the C files of render/report/ write into the page. Rows are tuples, to keep the file small.

/** Null has no value. An integer past 2^53 is a string of its digits. */
type Figure = number | string | null;

/** One figure for each of Report.metrics. */
type Costs = Figure[];

/** Indexes in Report.strings and Report.places. */
type StringId = number;
type PlaceId = number;

type Grouping = "function" | "file" | "dir" | "object";

/** Times `factor`, an amount is in the first of `suffixes`; each is `step` times the one before. */
interface Scale {
  dimension: "count" | "bytes" | "time";
  factor: number;
  step: number;
  decimals: number;
  suffixes: string[];
  /** Follows the suffix, as " x ms" does. */
  tail: string;
}

interface Metric {
  name: string;
  unit: string;
  scale: Scale;
  description: string;
  addsUp: boolean;
  isRate: boolean;
  shown: boolean;
}

/** With a `ceiling`, the most that they can be, the inclusive costs are only a lower bound. */
type CostRow = [
  place: PlaceId,
  self: Costs,
  inclusive: Costs | null,
  calls: Figure,
  cycle: number,
  ceiling?: Costs,
];

interface CostTable {
  rows: CostRow[];
  inclusiveEstimated: boolean;
}

/** The costs of a recursive call are part of those of another call, to the same function. */
type Call = [caller: PlaceId, callee: PlaceId, count: Figure, costs: Costs, recursive: boolean];

/** A node comes after its parent. The first is the root. If `cut`, some children were left out. */
type FlameNode = [
  parent: number,
  place: PlaceId,
  cut: boolean,
  costs: Costs,
  old?: Costs,
  change?: Costs,
];

interface Flames {
  topDown: FlameNode[];
  /** Absent if no calls were recorded, so that it would be the same. */
  bottomUp?: FlameNode[];
  /** The functions that are not the program's own. Empty against a baseline. */
  libraries: PlaceId[];
  estimate: string | null;
}

type AllocationNode = [parent: number, place: PlaceId, cut: boolean, cost: Figure, line: number];

interface Sample {
  time: number;
  snapshot: number;
  total: Figure;
  estimated: boolean;
  values: Figure[];
  tree?: AllocationNode[];
}

interface Timeline {
  event: string;
  unit: string;
  scale: Scale;
  timeUnit: string;
  timeScale: Scale;
  isFlow: boolean;
  bands: { name: StringId; label: StringId; brief: StringId; own: StringId; place: string }[];
  /** The colour of each band, as 0xRRGGBB. */
  light: number[];
  dark: number[];
  marks: number[];
  samples: Sample[];
  /** Snapshot numbers. The rest of the report shows the chosen one. */
  peak: number;
  chosen: number;
}

/** A folder, or a file if it has a path. It comes after its parent, which is -1 at the top. */
type FolderEntry = [parent: number, name: StringId, path: StringId | null, costs: Costs];

interface SourceFile {
  path: StringId;
  text: string[];
  costs: [line: number, self: Costs, place: PlaceId][];
  calls: [line: number, callee: PlaceId, count: Figure, costs: Costs][];
}

type Change = [old: Costs, now: Costs, change: Costs];
type ChangeRow = [place: PlaceId, ...Change];

interface Diff {
  totals: Change;
  tables: Partial<Record<Grouping, ChangeRow[]>>;
}

interface Report {
  version: string;
  title: string;
  kind: "cost" | "heap" | "coverage";
  facts: [label: string, text: string][];
  warnings: string[];
  notes: string[];
  folded: [view: string, text: string][];
  metrics: Metric[];
  /** The metric to start with, and the one that gives widths when a ratio is chosen. */
  firstMetric: number;
  widthMetric: number;
  totals: Costs;
  tables: Partial<Record<Grouping, CostTable>>;
  calls: Call[];
  flames?: Flames;
  timeline?: Timeline;
  folders: FolderEntry[];
  sources: SourceFile[];
  diff?: Diff;
  places: [
    name: StringId,
    label: StringId,
    brief: StringId,
    own: StringId,
    file: StringId,
    object: StringId,
    ending: StringId,
  ][];
  strings: string[];
}
