import type { BlockView } from '../terraform/types.ts';

/** `spec[0].selector["a"]` and `spec.0.selector.a` are both `spec.selector.a`. */
const dotted = (path: string): string => path.replace(/\s|\[\d+\]|\.\d+(?=\.|$)/g, '').replace(/\["([^"]*)"\]/g, '.$1');

interface IgnoredChanges {
  /** Whether it names this path, or one above it. */
  readonly covers: (path: string) => boolean;
}

export function ignoredChanges(resource: BlockView): IgnoredChanges {
  const ignored = (resource.blocks('lifecycle')[0]?.listed('ignore_changes') ?? []).map(dotted);
  return { covers: (path) => ignored.some((one) => one === 'all' || `${dotted(path)}.`.startsWith(`${one}.`)) };
}
