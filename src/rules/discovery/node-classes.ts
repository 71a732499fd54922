// The objects that say how a controller launches nodes, and what they select.
import { PROFILES } from '../../catalog/find-profile.ts';
import type { NodeClassKind } from '../../catalog/profile.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import type { Infrastructure, Tags } from '../../model/infrastructure.ts';
import { readApiGroup, type Manifest } from '../../model/objects.ts';
import { valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import type { RuleContext } from '../rule.ts';

export interface NodeClass {
  readonly manifest: Manifest;
  readonly facts: NodeClassKind;
  readonly infrastructure: Infrastructure;
}

const KINDS = PROFILES.flatMap(({ nodeClassFields = [] }) => nodeClassFields);

/** Those on a cluster that is defined in the repository. */
export function listNodeClasses({ model, otherUnits }: RuleContext): NodeClass[] {
  return model.manifests().items.flatMap((manifest) => {
    const facts = KINDS.find(({ group, kind }) => kind === manifest.kind && group === readApiGroup(manifest));
    if (!facts || isOffByDefault(manifest)) return [];
    const infrastructure = model.infrastructure?.(manifest.target().cluster, otherUnits);
    return infrastructure ? { manifest, facts, infrastructure } : [];
  });
}

function readTerm(tags: Value | undefined, { infrastructure: { fillIn } }: NodeClass): Tags | undefined {
  if (tags?.kind !== 'map' || (tags.open && !tags.isWrittenOut)) return undefined;
  const written = [...tags.entries.values(), ...(tags.unkeyed ?? [])];
  return written.map(({ key, value }) => ({ key: fillIn(key), value: fillIn(value) }));
}

/**
 * A selector picks what has all the tags of any one term. A term is undefined when it cannot be read, or selects by
 * something other than tags.
 */
export function readSelectorTerms(nodeClass: NodeClass, field: string): (Tags | undefined)[] {
  const selector = valueAt(nodeClass.manifest.body, ['spec', field]);
  if (selector?.kind !== 'list') return [readTerm(selector, nodeClass)];
  const terms = selector.items.map((term) => readTerm(valueAt(term, ['tags']), nodeClass));
  return selector.open ? [...terms, undefined] : terms;
}
