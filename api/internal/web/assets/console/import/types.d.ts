// The import routes' answers and parameters. openapi.yaml is the reference.

export interface Target {
  isEmpty: boolean;
  /** The Typesense collection, or null on the embedded engine. */
  collection: string | null;
  systems: { id: string; name: string }[];
  maxBytes: number;
}

/** How a file is read, which is what a mapping saves. */
export interface Reading {
  map: Record<string, string>;
  set: Record<string, string>;
  system: string;
  sheet: string;
  encoding: string;
  decimal: string;
  source: string;
}

export interface Switches {
  skipBad: boolean;
  full: boolean;
  force: boolean;
}

export interface Mapping extends Partial<Reading> {
  name: string;
  savedBy: string;
  savedAt: string;
}

export interface Fault {
  detail: string;
  parameter?: string;
}

export interface FieldReading {
  field: string;
  columns: string[];
  map: string;
  constant: string;
  rivals: string[];
}

export interface Preview {
  system: string;
  sheet: string;
  sheets: string[];
  header: string[];
  rows: string[][];
  fields: FieldReading[];
  mappable: string[];
  records: { line: number; values: Record<string, string>; fault?: string }[];
  notes: string[];
  fault: Fault | null;
  savedMapping?: Mapping;
  savedMappingDoubt?: string;
}

export interface Change {
  action: "create" | "update" | "delete";
  id: string;
  name: string;
  fields?: { field: string; old: string; new: string }[];
}

export interface Report {
  read: number;
  created: number;
  updated: number;
  unchanged: number;
  inactive: number;
  deleted: number;
  rejected: number;
  rejections: { line: number; reason: string }[];
  changes: Change[];
  notes: string[];
  refusal: Fault | null;
  acceptedSure?: { batch: string; added: number };
}

export interface Progress {
  stage: string;
  done: number;
  total: number;
}

/** A dry run's report, with exactly what was sent for it. */
export interface Plan {
  file: File;
  options: Reading & Switches;
  report: Report;
}

/** A part of the page that stays, so that it keeps the focus and what is being typed. */
export interface View {
  element: HTMLElement;
  update(): void;
}
