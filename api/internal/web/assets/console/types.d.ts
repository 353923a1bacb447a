// The API's answers, as far as the console reads them. openapi.yaml is the reference.

import type { Client } from "../shared/client.js";
import type { Child } from "../shared/dom.js";
import type { IconName } from "../shared/icons.js";
import type { Mode, Part, StoredRecord, Warning } from "../shared/types.js";

/** What a page is given. */
export interface Visit {
  client: Client;
  /** It follows the server. */
  me: Me;
  /** The chosen connection's id. */
  connection: string;
  params: URLSearchParams;
  /** Aborted when the page is left or reloaded. */
  signal: AbortSignal;
  /** The place for the page's buttons, beside its title. */
  actions: HTMLElement;
  /** Draws the page again, from fresh answers, and so empties its forms. It does nothing once the page is left. */
  reload(): Promise<void>;
  /** Takes the connection's rows and dialogs off the page without asking the server. They return if access does. */
  withdraw(): void;
}

export interface Page {
  path: string;
  title: string;
  summary: string;
  icon: IconName;
  section: string;
  adminOnly: boolean;
  perConnection: boolean;
  render(visit: Visit): Child | Child[] | Promise<Child | Child[]>;
}

export interface Me {
  subject: string;
  role: "user" | "support" | "admin";
  connections: string[];
  grants: Grant[];
}

export interface Grant {
  id: string;
  subject: string;
  connectionId: string;
  reason: string;
  grantedBy: string;
  createdAt: string;
  expiresAt: string;
  revokedAt?: string;
  revokedBy?: string;
  /** Lookups are logged under this one. */
  inForce?: boolean;
}

export interface LogEntry {
  at: string;
  subject: string;
  action: string;
  connectionId: string;
  query: string;
  grantId: string;
  detail: string;
}

export interface Connection {
  id: string;
  mode: Mode;
  decidedBy: "kill_switch" | "provider" | "runtime" | "config" | "type";
  /** What the two above are while the kill switch is released. */
  ownMode: Mode;
  ownDecidedBy: "provider" | "runtime" | "config" | "type";
  etag: string;
  providerDown?: boolean;
  overridden?: string[];
  settings: Settings;
  followsDefaults?: boolean;
  view: ViewHealth;
}

export interface ViewHealth {
  state: "idle" | "loading" | "loaded" | "behind" | "failing";
  records: number | null;
  secondsSinceScan: number | null;
  secondsSinceCheck: number | null;
  secondsFailing: number | null;
}

export interface KillSwitch {
  engaged: boolean;
  /** The config holds it, so it cannot be released. */
  configured: boolean;
  confirmation: string;
  history: FlagChange[];
}

/** What a change would do to a connection's own mode. A new connection has no `from`. */
export interface Effect {
  from?: Mode;
  to: Mode;
  decidedBy: Connection["ownDecidedBy"];
  killSwitch: boolean;
  confirmation: string;
}

export interface Settings {
  id: string;
  type?: string;
  currency?: string;
  price_tolerance?: string;
  sku_suffixes?: string[];
  synonyms?: string[][];
  accept_sure?: boolean;
  units?: object;
  channels?: object;
  sources?: object;
  intermediates?: object;
  only?: object;
  except?: object;
}

export interface FlagChange {
  at: string;
  subject: string;
  mode: string;
  reason: string;
  source: "runtime" | "settings" | "created" | "config" | "provider" | "kill_switch";
  from?: Mode;
  to?: Mode;
}

export interface Decision {
  keptId: string;
  source: string | null;
  name?: string;
  absorbedIds: string[];
  absorbedNames?: string[];
  currency?: string;
  warnings: Warning[];
  price: number | null;
  priceFrom: string | null;
  hidden: boolean;
}

export interface Shadow {
  since: string | null;
  searches: number;
  changed: number;
  merged: number;
  priced: number;
  hidden: number;
  conflicts: number;
  hasRepeats?: boolean;
  conflicting: Decision[];
  samples: { at: string; query: string; decisions: Decision[] }[];
}

export interface Miss {
  query: string;
  count: number;
  lastAt: string;
}

export interface Finding {
  code: string;
  ids: string[];
  /** The ids of the links that caused it. */
  links?: string[];
  message: string;
  records: StoredRecord[];
}

export interface FindingKind {
  code: string;
  title: string;
  advice: string;
  /** The kind of link that the advice calls for. There is none where no link helps. */
  link?: LinkKind;
  count: number;
}

export interface Audit {
  before: { records: number; priced: number; unpriced: number };
  after: { goods: number; priced: number; unpriced: number };
  absorbed: number;
  intermediates: number;
  summary: FindingKind[];
  findings: Finding[];
}

export interface Candidate {
  id: string;
  score: number;
  evidence: string[];
  record: StoredRecord;
}

export interface Suggestion {
  id: string;
  record: StoredRecord;
  candidates: Candidate[];
  /** Whether the first candidate is beyond doubt. */
  sure: boolean;
}

/** One good under several SKUs. The records are in the order of the ids. */
export interface Duplicate {
  ids: string[];
  keep: string;
  evidence: string[];
  records: StoredRecord[];
}

export type LinkKind = "same" | "different";

export interface Link {
  id: string;
  kind: LinkKind;
  first: string;
  second: string;
  author: string;
  reason: string;
  createdAt: string;
  batch?: string;
  /** Only lists have the records. One that is no longer in the catalog is null. */
  firstRecord?: StoredRecord | null;
  secondRecord?: StoredRecord | null;
}

/** An old code or a phrase that finds a good. Its record is null once the catalog has lost it. */
export interface Pointer {
  id: string;
  text: string;
  partId: string;
  source?: string | null;
  author: string;
  reason: string;
  createdAt: string;
  record: StoredRecord | null;
}

export interface Customer {
  id: string;
  entries: number;
}

export interface CustomerPart {
  customerSku?: string;
  name?: string;
  partId: string;
  source?: string;
  unit?: string;
  factor?: number;
  price?: number;
}

/** A customer's entry as it is listed. Its part is null once the catalog has lost it. */
export interface ListedEntry extends CustomerPart {
  part: Part | null;
  partUnit?: string;
  partCurrency?: string;
  author?: string;
  updatedAt?: string;
}

/** How to read a file, each as it was typed. */
export type FileOptions = Record<"sheet" | "encoding" | "decimal" | "map", string>;
