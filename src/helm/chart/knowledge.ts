import { groupBy } from '../../text/group.ts';
import { valuesSchema } from '../schema/schema.ts';
import { isIgnored, keptDefault, keyTree, listKeys } from './key-tree.ts';
import { stringsOf } from './plain.ts';
import type { ChartKnowledge, Fact } from './types.ts';

/** Answers questions about a chart version from its facts, which may come in any order. */
export function chartKnowledge(facts: readonly Fact[]): ChartKnowledge {
  const byTag = groupBy(facts, ([tag]) => tag);
  const tagged = (tag: string): readonly Fact[] => byTag.get(tag) ?? [];
  const about = (tag: string, path: readonly unknown[]): Fact[] =>
    tagged(tag).filter(([, subject]) => JSON.stringify(subject) === JSON.stringify(path));
  const keys = keyTree(tagged('key'));
  const [opaque] = stringsOf(tagged('opaque').map(([, reason = null]) => reason));
  return {
    opaque,
    schema: valuesSchema(facts),
    rendersUserTemplates: byTag.has('tpl'),
    keys: () => listKeys(keys),
    ignores: (path, values) => opaque === undefined && isIgnored(keys, path, values),
    defaultAt: (path) => keptDefault(keys, path),
    displacedBy: (path) => about('displaces', path).flatMap(([, , displaced]) => stringsOf(displaced)),
  };
}
