import type { CustomerPart, FileOptions, ListedEntry } from "../types.js";
import type { Part, Warning } from "../../shared/types.js";

// The answer of the route that matches orders. openapi.yaml is the reference.

export interface OrderLine {
  row: number;
  text?: string;
  sku?: string;
  upc?: string;
  customerSku?: string;
  name?: string;
  pack?: string;
  unit?: string;
  quantity?: number;
  price?: number;
  pricePer?: number;
  priceUnit?: string;
  currency?: string;
}

export interface Pick {
  partId?: string;
  source?: string;
  leaveOut?: boolean;
  quantity?: number;
  factor?: number;
  agreesPrice?: boolean;
}

export interface LineResult {
  ref: unknown;
  status: "matched" | "ambiguous" | "conflict" | "unmatched";
  needsReview: boolean;
  part: Part | null;
  booking: { quantity: number; unit: string | null; unitPrice: number | null } | null;
  candidates: Part[];
  warnings: Warning[];
  remember?: CustomerPart;
  line: OrderLine;
}

export interface Skipped {
  row: number;
  text: string;
  reason: string;
  needsReview?: boolean;
}

export interface MatchAnswer {
  results: LineResult[];
  skipped?: Skipped[];
}

// What the page holds.

/** An order as the browser keeps it. It has none of the catalog's answers, which are asked for anew. */
export interface Draft {
  id: string;
  /** The subject of the person who wrote it. */
  owner: string;
  connection: string;
  savedAt: number;
  /** Empty for none. */
  customer: string;
  text: string;
  /** Where there is one, it is the order, and the text is not. */
  file: { name: string; content: ArrayBuffer } | null;
  options: FileOptions;
  /** Goes up with each change of the text or the file. */
  revision: number;
  /** The revision that the server has counted in its metrics. */
  countedRevision?: number;
  /** Whether the page shows the results, and not the form. */
  isChecked: boolean;
  /** By customer, and then by the key of the line. */
  choices: Map<string, Map<string, Choice>>;
  /** Oldest first. */
  lessons: Lesson[];
}

/** What a person decided on a line. It is replaced as a whole, and never edited. */
export interface Choice {
  pick: Pick;
  isThisOrderOnly?: boolean;
}

/** An entry that a pick has saved, with what is needed to take it back. */
export interface Lesson {
  customer: string;
  lineKey: string;
  pick: Pick;
  entry: CustomerPart;
  replaced: ListedEntry | undefined;
  /** False while it is not known whether the server has it. */
  isSaved: boolean;
}

export interface CheckedLine {
  key: string;
  result: LineResult;
  /** The pick that the result answers. */
  answeredPick: Pick | undefined;
  /** The parts that the server offered while the line had no pick. */
  offered: Part[];
}
