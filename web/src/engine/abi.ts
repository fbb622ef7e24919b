// The forms in which scripts/declarations.ts describes the C API.

type Named = [name: string, type: string];

/** A struct's fields, an enum's members or a list's item. A handle has none. */
export interface Layout {
  fields?: Named[];
  members?: string[];
  item?: string;
}

export interface Signature {
  parameters: Named[];
  result?: string;
}
