import { isUnknownLifecycleSetting } from '../../terraform/lifecycle.ts';
import type { BlockView } from '../../terraform/types.ts';
import { toBoolean } from '../../value/access.ts';

/** `spec[0].selector["a"]` and `spec.0.selector.a` are both `spec.selector.a`. */
const toDottedPath = (path: string): string =>
  path.replace(/\s|\[\d+\]|\.\d+(?=\.|$)/g, '').replace(/\["([^"]*)"\]/g, '.$1');

interface IgnoredChanges {
  /** Whether it names this path, or one above it. */
  readonly covers: (path: string) => boolean;
}

export function readIgnoreChanges(resource: BlockView): IgnoredChanges {
  const ignored = (resource.blocks('lifecycle')[0]?.listedNames('ignore_changes') ?? []).map(toDottedPath);
  return { covers: (path) => ignored.some((one) => one === 'all' || `${toDottedPath(path)}.`.startsWith(`${one}.`)) };
}

/** Whether its `lifecycle` has a setting that we do not know, so that we cannot tell what an apply does to it. */
export const hasUnknownLifecycle = (block: BlockView): boolean =>
  block.blocks('lifecycle').some(({ members }) => members.some(({ name }) => isUnknownLifecycleSetting(name)));

/** Whether Terraform may drop a resource, or what a `removed` block names, from state instead of destroying it. */
export function mayBeForgotten(block: BlockView): boolean {
  const destroy = block.blocks('lifecycle')[0]?.attribute('destroy');
  return (
    hasUnknownLifecycle(block) || (destroy !== undefined && destroy.kind !== 'null' && toBoolean(destroy) !== true)
  );
}
