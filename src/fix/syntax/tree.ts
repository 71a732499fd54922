import type { TextEdit } from '../../text/edits.ts';
import { groupBy } from '../../util/group.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import type { Range } from '../../text/span.ts';

/** A line break that no indentation may follow, such as one in a heredoc. */
export const FIXED_BREAK = '\0';

/** Nothing may follow such a text on its last line, which is the marker that closes the heredoc. */
export const endsWithHeredoc = (text: string): boolean => /\0[^\n\0]*$/.test(text);

/** A change to a document's text. It breaks lines with `\n` or FIXED_BREAK, whatever the file does. */
export interface DocumentChange extends Range {
  readonly text: string;
}

/** An HCL file, or the YAML or JSON in a file or a string. The ranges in its tree count in `text`. */
export interface EditableDocument {
  readonly language: 'hcl' | 'yaml' | 'json';
  readonly text: string;
  /** One level of the author's indentation. */
  readonly indentUnit: string;
  /** In order. */
  readonly comments: readonly Range[];
  /** Heredocs and template directives, whose lines keep their indentation when they move. In order. */
  readonly fixed: readonly Range[];
  /** Template text that may yield whole lines, which cannot be indented or dropped. In order. */
  readonly generated: readonly Range[];
  /** The YAML nodes that have an anchor, which must stay ahead of its aliases. Only their starts, in order. */
  readonly anchors: readonly Range[];
  /** The text of each comment that overlaps a range, as the author wrote it. Those inside heredocs count. */
  commentTexts(range: Range): string[];
  /** A part of `text` with its template tags written out. */
  withTags(text: string): string;
  /** Names the branch of a condition, or the loop, that an offset is in. */
  scopeAt(offset: number): unknown;
  /** Text that yields the value of an HCL expression. */
  interpolate(expression: string): string;
  /** Whether a string may be written as it is, rather than with escapes. */
  allows(text: string): boolean;
  toEdits(changes: readonly DocumentChange[]): TextEdit[];
}

/** A map, an object, a list or a block's body. The range includes its brackets. */
export interface EntryContainer extends Range {
  readonly document: EditableDocument;
  /** `indented`: a YAML map in block style. `file`: the top of an HCL file. */
  readonly kind: 'indented' | 'object' | 'list' | 'body' | 'file';
  readonly entries: readonly DocumentEntry[];
  /** The entry whose whole value it is. */
  readonly parentEntry?: DocumentEntry;
  /** It, or a node around it, has a YAML anchor: aliases would change with it. */
  readonly anchored?: boolean;
}

/** From its key to the end of its value, without a comma. */
export interface DocumentEntry extends Range {
  readonly container: EntryContainer;
  readonly index: number;
  readonly key?: Range & { readonly name?: string };
  /** Absent for a nested block. */
  readonly value?: Range;
  /** Its value, or its body, when that is written in place. */
  child?: EntryContainer;
}

const byName = memoizeWeak(({ entries }: EntryContainer) => groupBy(entries, ({ key }) => key?.name));

export const entriesNamed = (container: EntryContainer, name: string): readonly DocumentEntry[] =>
  byName(container).get(name) ?? [];
