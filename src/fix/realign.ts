import { misalignments } from '../hcl/print-align.ts';
import { formatLines, type FormatLine } from '../hcl/print-lines.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { TextEdit } from '../text/edits.ts';
import type { Range } from '../text/span.ts';
import { cached } from './cache.ts';
import { byFile, compose, editedSlice, shifted, tightened } from './edits.ts';
import { clustersOf, lastStartingBy } from './ranges.ts';
import { isHcl, sourceOf, type Source } from './syntax/source.ts';

/** Lines that fmt aligns with each other and with no others. */
interface Group extends Range {
  aligned?: boolean;
}

const groupsOf = new WeakMap<Source, Group[]>();

/** The edits, with those that keep the groups they touch aligned as `terraform fmt` has them. Others stay as they are. */
export function realigned(edits: readonly TextEdit[], snapshot: Snapshot): TextEdit[] {
  const all = [...byFile(edits)].flatMap(([file, inFile]) =>
    isHcl(file) ? realignFile(sourceOf(snapshot, file), inFile) : inFile,
  );
  return tightened(all, snapshot);
}

function realignFile(source: Source, edits: readonly TextEdit[]): TextEdit[] {
  const { file, text } = source;
  const groups = cached(groupsOf, source, () => findGroups(text));
  const groupAt = (offset: number): Group => lastStartingBy(groups, offset) ?? { start: 0, end: 0 };
  const isAligned = (group: Group): boolean =>
    (group.aligned ??= misalignments(text.slice(group.start, group.end)).length === 0);
  // A line that changes can join the group above it or the one below.
  const reach = ({ start, end }: Range): Range => ({
    start: groupAt(groupAt(start).start - 1).start,
    end: groupAt(groupAt(end).end).end,
  });

  return clustersOf(edits, reach).flatMap((window) => {
    const inside: Group[] = [];
    for (let at = window.start; at < window.end; at = groupAt(at).end) inside.push(groupAt(at));
    if (!inside.every(isAligned)) return window.items;
    const paddings = misalignments(editedSlice(text, window, window.items));
    return compose(
      text,
      window.items,
      paddings.map((padding) => shifted({ ...padding, file }, window.start)),
    );
  });
}

function findGroups(text: string): Group[] {
  const groups: { start: number; end: number }[] = [];
  let previous: FormatLine | undefined;
  for (const line of formatLines(text)) {
    const shares = (cell: 'equals' | 'comment'): boolean => line[cell] !== undefined && previous?.[cell] !== undefined;
    const last = groups.at(-1);
    if (last && (line.nested || shares('equals') || shares('comment'))) last.end = line.end;
    else groups.push({ start: line.start, end: line.end });
    previous = line;
  }
  return groups;
}
