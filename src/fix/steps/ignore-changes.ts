// Keeps `lifecycle { ignore_changes }` in step with the arguments that a fix renames or reshapes.
import { literalText } from '../../hcl/walk.ts';
import { code } from '../../text/prose.ts';
import type { Range } from '../../text/span.ts';
import { decline } from '../decline.ts';
import type { EditDraft } from '../draft.ts';
import { HclDocument } from '../syntax/hcl.ts';
import { entriesNamed, type EntryContainer, type DocumentEntry } from '../syntax/tree.ts';

/** An item of `ignore_changes`. The range is that of its first name. */
export interface IgnoredPath extends Range {
  readonly item: DocumentEntry;
  /** What follows the name, such as `[0].args`. */
  readonly rest: string;
}

/** The items of a resource's `ignore_changes` that start with this name, in quotes or not. */
export function findIgnoredPaths(body: EntryContainer, name: string): IgnoredPath[] {
  const { document } = body;
  if (body.kind !== 'body' || !(document instanceof HclDocument)) return [];
  const items = entriesNamed(body, 'lifecycle')
    .flatMap(({ child }) => (child ? entriesNamed(child, 'ignore_changes') : []))
    .flatMap(({ child }) => child?.entries ?? []);
  return items.flatMap((item) => {
    const quote = literalText(document.nodeAt(item)?.expression) === undefined ? 0 : 1;
    const start = item.start + quote;
    const path = document.text.slice(start, item.end - quote);
    if (/^[\w-]+/.exec(path)?.[0] !== name) return [];
    return [{ item, start, end: start + name.length, rest: path.slice(name.length) }];
  });
}

/** Makes `ignore_changes` name the arguments that take over from an old one. */
export function renameInIgnoreChanges(
  draft: EditDraft,
  body: EntryContainer,
  old: string,
  names: readonly string[],
): void {
  const { document } = body;
  for (const path of findIgnoredPaths(body, old)) {
    const { item } = path;
    const [first, ...others] = names;
    if (first === undefined) decline(`${code('ignore_changes')} names ${code(old)}, which the fix would remove`);
    draft.replace(document, path, first);
    const copies = others.map((name) => ({
      text: document.text.slice(item.start, path.start) + name + document.text.slice(path.end, item.end),
    }));
    if (copies.length > 0) draft.insert(item.container, copies, item.index + 1);
  }
}
