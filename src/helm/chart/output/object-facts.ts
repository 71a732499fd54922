import type { ChartFact } from '../types.ts';
import { type OutlineNode, areMutuallyExclusive } from './outline.ts';
import { textToData, EVERY_ITEM, selectPath } from './select.ts';
import type { TermStore } from './store.ts';
import {
  allTerm,
  anyTerm,
  isOperation,
  matchOperator,
  getOperands,
  collectValuesPaths,
  memoizeByTerm,
  type Term,
  toCondition,
  UNKNOWN_TERM,
} from './term.ts';

type Fields = Readonly<Record<string, Parameters<typeof selectPath>[1]>>;

const POD = ['spec', 'template', 'spec'];
const METADATA_FIELDS: Fields = {
  name: ['metadata', 'name'],
  namespace: ['metadata', 'namespace'],
  hook: ['metadata', 'annotations', 'helm.sh/hook'],
};
const SERVICE_ACCOUNT_FIELDS: Fields = { ...METADATA_FIELDS, annotations: ['metadata', 'annotations'] };
const ROLE_FIELDS: Fields = { ...METADATA_FIELDS, rules: ['rules'] };
const WORKLOAD_FIELDS: Fields = {
  ...METADATA_FIELDS,
  replicas: ['spec', 'replicas'],
  podLabels: ['spec', 'template', 'metadata', 'labels'],
  serviceAccountName: [...POD, 'serviceAccountName'],
  serviceAccount: [...POD, 'serviceAccount'],
  nodeSelector: [...POD, 'nodeSelector'],
  nodeAffinity: [...POD, 'affinity', 'nodeAffinity'],
  tolerations: [...POD, 'tolerations'],
  hostNetwork: [...POD, 'hostNetwork'],
  dnsPolicy: [...POD, 'dnsPolicy'],
  hostPath: [...POD, 'volumes', EVERY_ITEM, 'hostPath'],
  privileged: [...POD, 'containers', EVERY_ITEM, 'securityContext', 'privileged'],
  privilegedInit: [...POD, 'initContainers', EVERY_ITEM, 'securityContext', 'privileged'],
  env: [...POD, 'containers', EVERY_ITEM, 'env'],
  envFrom: [...POD, 'containers', EVERY_ITEM, 'envFrom'],
};
const FIELDS_BY_KIND = new Map<Term, Fields>([
  ['ServiceAccount', SERVICE_ACCOUNT_FIELDS],
  ['Role', ROLE_FIELDS],
  ['ClusterRole', ROLE_FIELDS],
  ['Deployment', WORKLOAD_FIELDS],
  ['DaemonSet', WORKLOAD_FIELDS],
  ['StatefulSet', WORKLOAD_FIELDS],
]);
/** Too large and too changeable to keep: only the values that feed them are. */
const SOURCES_ONLY = new Set(['rules', 'env', 'envFrom']);
/** Only whether any item has it is kept. */
const FLAGS = new Set(['hostPath', 'privileged', 'privilegedInit']);

/** A term that is true when any item of this list is. */
const anyItemTruthy = (list: Term): Term => (isOperation(list) ? anyItemTruthyCached(list) : false);

const anyItemTruthyCached = memoizeByTerm((list): Term => {
  const [operator, ...operands] = list;
  const [condition = null, then = null, otherwise = null] = operands;
  if (operator === 'list') return anyTerm(operands.map(toCondition));
  if (operator === 'join') return anyTerm(operands.map(anyItemTruthy));
  return operator === 'if'
    ? toCondition(['if', condition, anyItemTruthy(then), anyItemTruthy(otherwise)])
    : ['some', list];
});

/** The list of rules whose `verbs` a `range` prints somewhere in this term. */
const findRangedRules = memoizeByTerm((term): Term => {
  const [target, key] = matchOperator('member', term) ?? [];
  if (key === 'verbs') return matchOperator('item', target)?.[0] ?? null;
  const inOperands = getOperands(term).filter(isOperation).map(findRangedRules);
  return inOperands.find((found) => found !== null) ?? null;
});

/** Rules are fed by the lists that are printed among them, and not by a value that fills in one word of a rule. */
const wholeItemSources = (list: Term): Term => (isOperation(list) ? wholeItemSourcesCached(list) : null);

const wholeItemSourcesCached = memoizeByTerm((list): Term => {
  const [operator, ...operands] = list;
  if (operator === 'list') return findRangedRules(list);
  if (operator === 'if') return ['?', ...operands.slice(1).map(wholeItemSources)];
  return operator === 'join' ? ['?', ...operands.map(wholeItemSources)] : list;
});

function deriveFieldFact(id: string, name: string, term: Term, terms: TermStore): ChartFact[] {
  if (FLAGS.has(name))
    return anyItemTruthy(term) === false ? [] : [['field', id, name, terms.store(anyItemTruthy(term))]];
  const sources = collectValuesPaths(name === 'rules' ? wholeItemSources(term) : term, 'without conditions');
  // Annotations that the user gives could hold a hook too, but that is not worth a fact for every object.
  if (name === 'hook' && isOperation(term) && !matchOperator('scalar', term)) return [];
  if (SOURCES_ONLY.has(name)) return sources.length > 0 ? [['field', id, name, UNKNOWN_TERM, ...sources]] : [];
  return term === null ? [] : [['field', id, name, terms.store(term), ...sources]];
}

/**
 * `['object', id, kind, condition, ...paths in it]`, and `['field', id, name, term, ...paths that feed it]` for each field it has.
 * `['unlisted', condition]`: the chart may then render objects that these facts leave out.
 */
export function deriveObjectFacts(
  file: string,
  documents: readonly (readonly OutlineNode[])[],
  terms: TermStore,
): ChartFact[] {
  const facts: ChartFact[] = [];
  let count = 0;
  for (const document of documents) {
    const kinds = document.filter((entry) => entry.key === 'kind');
    for (const { kind, guard } of kinds.length === 0 ? document : []) {
      if (kind === 'block') facts.push(['unlisted', terms.storeCondition(allTerm(guard))]);
    }
    for (const { value, guard } of kinds) {
      const kind = textToData(value);
      const fields = isOperation(kind)
        ? { ...SERVICE_ACCOUNT_FIELDS, ...ROLE_FIELDS, ...WORKLOAD_FIELDS }
        : FIELDS_BY_KIND.get(kind);
      if (!fields) continue;
      const entries = document.filter((entry) => !areMutuallyExclusive(entry.guard, guard));
      const id = `${file.replace(/^templates\/|\.ya?ml$/g, '')}#${count++}`;
      facts.push([
        'object',
        id,
        terms.store(kind),
        terms.storeCondition(allTerm(guard)),
        ...collectValuesPaths(allTerm(guard), 'with conditions'),
      ]);
      for (const [name, path] of Object.entries(fields)) {
        facts.push(...deriveFieldFact(id, name, selectPath(entries, path, guard), terms));
      }
    }
  }
  return facts;
}
