// The API's answers, as far as the modal reads them. openapi.yaml is the reference.

export type Mode = "off" | "shadow" | "on";

export interface Warning {
  code: string;
  message: string;
}

export interface StoredRecord {
  id: string;
  source: string | null;
  name: string;
  pack: string | null;
  sku: string | null;
  upc: string | null;
  upcCase: string | null;
  unitOfMeasure: string | null;
  price: number | null;
  currency: string | null;
  priceFrom: string | null;
}

export interface Part extends StoredRecord {
  unitsPerCase: number | null;
  mergedIds: string[];
  matchedBy: string | null;
  /** The query is this part's code beyond doubt. At most one part of a search has it. */
  sure?: boolean;
  warnings: Warning[];
  /** On a candidate of an order line, how well the description fits it, from 0 to 1. */
  score?: number;
  records?: StoredRecord[];
}

export interface Answer {
  parts: Part[];
  page: number;
  limit: number;
  total: number;
  totalIsExact: boolean;
  hasMore: boolean;
  merge: Mode;
  warnings: Warning[];
}
