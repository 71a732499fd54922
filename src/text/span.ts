/** Offsets in UTF-16 units into a file's text, which keeps its BOM and line endings. The end is exclusive. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export interface Span extends Range {
  /** From the snapshot's root, with forward slashes and symlinks resolved. */
  readonly file: string;
}

export const spanIn = (file: string, { start, end }: Range): Span => ({ file, start, end });

export const spanKey = ({ file, start, end }: Span): string => `${file}:${start}:${end}`;

export const contains = (outer: Range, inner: Range): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** `contains` for spans, which may be in different files. False when either is missing. */
export const isSpanWithin = (inner: Span | undefined, outer: Span | undefined): boolean =>
  inner !== undefined && inner.file === outer?.file && contains(outer, inner);

export const overlaps = (a: Range, b: Range): boolean => a.start < b.end && b.start < a.end;

/** Where a part of a sensitive value is typed. */
export interface SecretSpan extends Span {
  /** It is the name of a key, which is masked here but is an ordinary word anywhere else. */
  readonly isKey?: boolean;
}
