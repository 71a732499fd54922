import { isUnknownLifecycleSetting } from '../terraform/lifecycle.ts';
import type { BlockView } from '../terraform/types.ts';
import { boolOf } from '../value/access.ts';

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

/** Whether its `lifecycle` has a setting that we do not know, so that we cannot tell what an apply does to it. */
export const hasUnknownLifecycle = (block: BlockView): boolean =>
  block.blocks('lifecycle').some(({ members }) => members.some(({ name }) => isUnknownLifecycleSetting(name)));

/** Whether Terraform may drop a resource, or what a `removed` block names, from state instead of destroying it. */
export function mayBeForgotten(block: BlockView): boolean {
  const destroy = block.blocks('lifecycle')[0]?.attribute('destroy');
  return hasUnknownLifecycle(block) || (destroy !== undefined && destroy.kind !== 'null' && boolOf(destroy) !== true);
}
