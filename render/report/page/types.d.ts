// What the C files of render/report/ write into the page. Rows are tuples, to keep the file small.
// A Report is one part of the data, and each CostSelection is four: see selections.c.

/** Null has no value. An integer past 2^53 is a string of its digits. */
type Figure = number | string | null;

/** One figure for each of CostSelection.metrics. */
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

/**
 * The rows that were left out of a list, which is the `owner`'s unless that is -1. The sums are of
 * the metrics that add up, or null if they are the owner's inclusive costs.
 */
type Rest = [owner: number, rows: number, sums: Figure[] | null, calls: Figure];

/** The rows are in the order in which `summary` puts a tie. */
interface CostTable {
  rows: CostRow[];
  rests: Rest[];
  inclusiveEstimated: boolean;
}

/** The costs of a recursive call are part of those of another call, to the same function. */
type Call = [caller: PlaceId, callee: PlaceId, count: Figure, costs: Costs, recursive?: true];

/** With `self`, only that much of the inner one lies in the outer. */
type Content = [outer: PlaceId, inner: PlaceId, self?: Costs];

type Change = [old: Costs, now: Costs, change: Costs];

/** A node comes after its parent. The first is the root. If `cut`, some children were left out. */
type TreeNode = [parent: number, place: PlaceId, cut: boolean, costs: Costs];

/** Where stacks are guessed, the change is that of all the calls to the node's function. */
type FlameNode = [...TreeNode, old?: Costs, change?: [isOfFunction: boolean, ...Change]];

interface Flames {
  topDown: FlameNode[];
  /** Absent if no calls were recorded, so that it would be the same. */
  bottomUp?: FlameNode[];
  /** The functions that are not the program's own. Empty against a baseline. */
  libraries: PlaceId[];
  estimate: string | null;
}

/** The file is -1 and the line 0 if they are unknown. */
type Spot = [file: PlaceId, line: number];

type AllocationNode = [...TreeNode, spot: Spot, rest?: Costs];

interface Sample {
  time: number;
  snapshot: number;
  /** In a series, the name of the input that it is. */
  input?: string;
  total: Figure;
  estimated: boolean;
  values: Figure[];
}

interface Band {
  /** -1 for OTHER. */
  function: PlaceId;
  /** What it is called: as its function, but for OTHER and a band that has callers too. */
  place: PlaceId;
  spot: Spot;
}

interface Timeline {
  event: string;
  unit: string;
  scale: Scale;
  timeUnit: string;
  timeScale: Scale;
  isFlow: boolean;
  /** The time that each sample of a flow covers, or 0 if that is not known. */
  step: number;
  bands: Band[];
  /** The colour of each band, as 0xRRGGBB. */
  light: number[];
  dark: number[];
  /** One that is not in scale is far taller than the bands. */
  curves: { name: string; isInScale: boolean; points: [time: number, value: Figure][] }[];
  marks: [time: number, label: string][];
  samples: Sample[];
  /** Snapshot numbers. The last two are those of `--snapshot`, and so detailed if any is. */
  peak: number;
  end: number;
  last: number;
  beforeExit: number;
}

interface Site extends Band {
  /** The one of Timeline.bands that holds it. */
  band: number;
  trend: string | null;
  grows: boolean;
  growth: Figure;
  most: Figure;
  last: Figure;
  sum: Figure;
  /** The snapshot in which it is, which a long timeline may have no sample of. */
  greatest: number;
  /** Its height at each of Sites.times, as a digit in base 36. */
  sparkline: string;
}

interface Sites {
  times: number[];
  rows: Site[];
  advice: string[];
}

/** A folder, or a file if it has a path. It comes after its parent, which is -1 at the top. */
type FolderEntry = [parent: number, name: StringId, path: StringId | null, costs: Costs];

type LineCall = [callee: PlaceId, count: Figure, costs: Costs];

/** Line 0 has the costs that have no line. The place is a function, or -1 if there are several. */
type Line = [path: StringId, line: number, place: PlaceId, self: Costs, calls: LineCall[]];

type ChangeRow = [place: PlaceId, ...Change];

interface ChangeTable {
  rows: ChangeRow[];
  /** In the stead of a place, it has the number of rows that were left out. */
  rest?: ChangeRow;
}

interface Diff {
  totals: ChangeRow;
  tables: Partial<Record<Grouping, ChangeTable>>;
}

/** What is unknown is 0 or "". */
interface DivisionRow {
  pid: number;
  thread: number;
  name: string;
  /** The one of Report.selections that is confined to it, or -1. */
  selection: number;
  costs: Costs;
}

/** Of the first selection. A label has a key. */
interface Division {
  by: "pid" | "thread" | "label";
  key: string | null;
  rows: DivisionRow[];
  rests: Rest[];
}

type PartName = "tables" | "calls" | "lines" | "flames";

/** The costs that the page shows at one time. Only the parts that were asked for are there. */
interface CostSelection {
  // "tables"
  metrics: Metric[];
  /** The metric to start with, and the one that gives widths when a ratio is chosen. */
  firstMetric: number;
  widthMetric: number;
  totals: Costs;
  captions: string[];
  tables: Partial<Record<Grouping, CostTable>>;
  folders: FolderEntry[];
  folderRests: Rest[];
  diff?: Diff;
  allocations?: AllocationNode[];

  // "calls"
  calls: Call[];
  callerRests: Rest[];
  calleeRests: Rest[];
  /** By the outer grouping. A directory holds files, and the others functions. */
  contents: Partial<Record<Grouping, Content[]>>;

  // "lines"
  /** Those of the files in Report.sources, in order. */
  lines: Line[];
  /** Each function's part of the lines that several share, and lines of other files. */
  ownLines: Line[];

  // "flames"
  flames?: Flames;
}

/** It concerns every view unless it names one, or a source file. */
interface Remark {
  kind: "warning" | "note" | "omission";
  view: string | null;
  file: string | null;
  text: string;
}

interface Report {
  version: string;
  title: string;
  kind: "cost" | "heap" | "coverage";
  facts: [label: string, text: string][];
  remarks: Remark[];
  hasFlames: boolean;
  /**
   * The first is the one that the command was asked for. Its snapshot may be -1, and if it
   * `isMixed`, some events are from others.
   */
  selections: { snapshot: number; isMixed: boolean }[];
  timeline?: Timeline;
  sites?: Sites;
  divisions: Division[];
  sources: [path: StringId, text: string[]][];
  /** See placeAt(). A spelling that is missing is the same as the one before it. */
  places: [file: StringId, object: StringId, ending: StringId, name: StringId, ...StringId[]][];
  strings: string[];
}
