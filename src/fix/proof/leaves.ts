import type { Install } from '../../eks/model.ts';
import type { Step } from '../../findings/intent.ts';
import { cached, perObject } from '../../text/once.ts';
import { textOf } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { pathKey } from './candidate.ts';

interface Leaf {
  readonly path: KeyPath;
  readonly content: string;
}

/** Every value that some layer of an install sets. */
interface Leaves {
  readonly all: Leaf[];
  /** The contents at each path. A map or a list has none. */
  readonly byPath: Map<string, Set<string>>;
}

const leavesOf = perObject((install: Install): Leaves => {
  const leaves: Leaves = { all: [], byPath: new Map() };
  for (const { tree } of install.values.layers) collect(tree, [], leaves);
  return leaves;
});

function collect(value: Value, path: KeyPath, leaves: Leaves): void {
  const contents = cached(leaves.byPath, pathKey(path), () => new Set<string>());
  if (value.kind === 'map') {
    for (const [name, entry] of value.entries) collect(entry.value, [...path, name], leaves);
  } else if (value.kind === 'list') {
    for (const [index, item] of value.items.entries()) collect(item, [...path, index], leaves);
  } else {
    const content = `${value.kind} ${textOf(value)}`;
    contents.add(content);
    leaves.all.push({ path, content });
  }
}

/** Whether what the steps move or add is where they meant it to be. A variable's type can drop it on the way. */
export function hasArrived(steps: readonly Step[], after: Install): boolean {
  return steps.every((step) => {
    if (step.kind !== 'move-value' && step.kind !== 'add-value') return true;
    return leavesOf(after).byPath.has(pathKey(step.kind === 'move-value' ? step.to : step.path));
  });
}

/** Whether every value is what it was, and where it was unless the steps moved or removed it. */
export function keepsValues(steps: readonly Step[], before: Install, after: Install): boolean {
  const removed = new Set(steps.flatMap((step) => (step.kind === 'remove-value' ? pathKey(step.path) : [])));
  const moved = new Map(steps.flatMap((step) => (step.kind === 'move-value' ? [[pathKey(step.from), step.to]] : [])));
  const { byPath } = leavesOf(after);

  // A fix that has others folded into it can move a value more than once.
  const isKept = ({ path, content }: Leaf, moves: readonly string[]): boolean =>
    byPath.get(pathKey(path))?.has(content) ||
    path.some((_, at) => {
      const from = pathKey(path.slice(0, at + 1));
      const to = moves.includes(from) ? undefined : moved.get(from);
      return removed.has(from) || (to && isKept({ path: [...to, ...path.slice(at + 1)], content }, [...moves, from]));
    });
  return leavesOf(before).all.every((leaf) => isKept(leaf, []));
}
