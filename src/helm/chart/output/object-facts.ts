import type { Fact } from '../types.ts';
import { type Entry, exclusive } from './outline.ts';
import { dataOf, ITEMS, select } from './select.ts';
import type { TermStore } from './store.ts';
import { all, any, isOperation, match, operandsOf, pathsIn, remembering, type Term, truth, UNKNOWN } from './term.ts';

type Fields = Readonly<Record<string, Parameters<typeof select>[1]>>;

const POD = ['spec', 'template', 'spec'];
const NAMED: Fields = {
  name: ['metadata', 'name'],
  namespace: ['metadata', 'namespace'],
  hook: ['metadata', 'annotations', 'helm.sh/hook'],
};
const ACCOUNT: Fields = { ...NAMED, annotations: ['metadata', 'annotations'] };
const ROLE: Fields = { ...NAMED, rules: ['rules'] };
const WORKLOAD: Fields = {
  ...NAMED,
  replicas: ['spec', 'replicas'],
  podLabels: ['spec', 'template', 'metadata', 'labels'],
  serviceAccountName: [...POD, 'serviceAccountName'],
  serviceAccount: [...POD, 'serviceAccount'],
  nodeSelector: [...POD, 'nodeSelector'],
  nodeAffinity: [...POD, 'affinity', 'nodeAffinity'],
  tolerations: [...POD, 'tolerations'],
  hostNetwork: [...POD, 'hostNetwork'],
  dnsPolicy: [...POD, 'dnsPolicy'],
  hostPath: [...POD, 'volumes', ITEMS, 'hostPath'],
  privileged: [...POD, 'containers', ITEMS, 'securityContext', 'privileged'],
  privilegedInit: [...POD, 'initContainers', ITEMS, 'securityContext', 'privileged'],
  env: [...POD, 'containers', ITEMS, 'env'],
  envFrom: [...POD, 'containers', ITEMS, 'envFrom'],
};
const FIELDS_BY_KIND = new Map<Term, Fields>([
  ['ServiceAccount', ACCOUNT],
  ['Role', ROLE],
  ['ClusterRole', ROLE],
  ['Deployment', WORKLOAD],
  ['DaemonSet', WORKLOAD],
  ['StatefulSet', WORKLOAD],
]);
/** Too large and too changeable to keep: only the values that feed them are. */
const SOURCES_ONLY = new Set(['rules', 'env', 'envFrom']);
/** Only whether any item has it is kept. */
const FLAGS = new Set(['hostPath', 'privileged', 'privilegedInit']);

/** A term that is true when any item of this list is. */
const anyItem = (list: Term): Term => (isOperation(list) ? anyItemOf(list) : false);

const anyItemOf = remembering((list): Term => {
  const [operator, ...operands] = list;
  const [condition = null, then = null, otherwise = null] = operands;
  if (operator === 'list') return any(operands.map(truth));
  if (operator === 'join') return any(operands.map(anyItem));
  return operator === 'if' ? truth(['if', condition, anyItem(then), anyItem(otherwise)]) : ['some', list];
});

/** The list of rules whose `verbs` a `range` prints somewhere in this term. */
const rangedRules = remembering((term): Term => {
  const [target, key] = match('member', term) ?? [];
  if (key === 'verbs') return match('item', target)?.[0] ?? null;
  const inOperands = operandsOf(term).filter(isOperation).map(rangedRules);
  return inOperands.find((found) => found !== null) ?? null;
});

/** Rules are fed by the lists that are printed among them, and not by a value that fills in one word of a rule. */
const wholeItems = (list: Term): Term => (isOperation(list) ? wholeItemsOf(list) : null);

const wholeItemsOf = remembering((list): Term => {
  const [operator, ...operands] = list;
  if (operator === 'list') return rangedRules(list);
  if (operator === 'if') return ['?', ...operands.slice(1).map(wholeItems)];
  return operator === 'join' ? ['?', ...operands.map(wholeItems)] : list;
});

function fieldFact(id: string, name: string, term: Term, terms: TermStore): Fact[] {
  if (FLAGS.has(name)) return anyItem(term) === false ? [] : [['field', id, name, terms.store(anyItem(term))]];
  const sources = pathsIn(name === 'rules' ? wholeItems(term) : term, 'without conditions');
  // Annotations that the user gives could hold a hook too, but that is not worth a fact for every object.
  if (name === 'hook' && isOperation(term) && !match('scalar', term)) return [];
  if (SOURCES_ONLY.has(name)) return sources.length > 0 ? [['field', id, name, UNKNOWN, ...sources]] : [];
  return term === null ? [] : [['field', id, name, terms.store(term), ...sources]];
}

/**
 * `['object', id, kind, condition, ...paths in it]`, and `['field', id, name, term, ...paths that feed it]` for each field it has.
 * `['unlisted', condition]`: the chart may then render objects that these facts leave out.
 */
export function objectFacts(file: string, documents: readonly (readonly Entry[])[], terms: TermStore): Fact[] {
  const facts: Fact[] = [];
  let count = 0;
  for (const document of documents) {
    const kinds = document.filter((entry) => entry.key === 'kind');
    for (const { kind, guard } of kinds.length === 0 ? document : []) {
      if (kind === 'block') facts.push(['unlisted', terms.storeCondition(all(guard))]);
    }
    for (const { value, guard } of kinds) {
      const kind = dataOf(value);
      const fields = isOperation(kind) ? { ...ACCOUNT, ...ROLE, ...WORKLOAD } : FIELDS_BY_KIND.get(kind);
      if (!fields) continue;
      const entries = document.filter((entry) => !exclusive(entry.guard, guard));
      const id = `${file.replace(/^templates\/|\.ya?ml$/g, '')}#${count++}`;
      facts.push([
        'object',
        id,
        terms.store(kind),
        terms.storeCondition(all(guard)),
        ...pathsIn(all(guard), 'with conditions'),
      ]);
      for (const [name, path] of Object.entries(fields)) {
        facts.push(...fieldFact(id, name, select(entries, path, guard), terms));
      }
    }
  }
  return facts;
}
