import { isList, isMap } from '../../../value/plain.ts';
import type { ValuesNode } from '../reads/things.ts';
import type { Fact, ValueForm } from '../types.ts';
import { descendants, type Entry } from './outline.ts';
import { copiedCollection, unwrap } from './select.ts';
import { disjuncts, isOperation, match, operandsOf, type Term, valuesPath } from './term.ts';

/** Fields of Kubernetes' own types, by what they hold. */
const LISTS = new Set<Term>(
  `accessModes args command containers egress env envFrom externalIPs hostAliases hosts imagePullSecrets ingress
   initContainers ipFamilies loadBalancerSourceRanges ports rules tls tolerations topologySpreadConstraints
   volumeMounts volumes`.split(/\s+/),
);
const MAPS = new Set<Term>(
  `affinity dnsConfig lifecycle livenessProbe readinessProbe resources securityContext startupProbe strategy
   updateStrategy`.split(/\s+/),
);
const KINDS_WITH_KNOWN_FIELDS = new Set<Term>(
  `ClusterRole CronJob DaemonSet Deployment Ingress Job NetworkPolicy PersistentVolumeClaim Pod Role Service
   ServiceAccount StatefulSet`.split(/\s+/),
);
const COMBINERS = new Set(['or', 'merge', 'join', 'tpl']);

/** The values paths whose data reaches the output as it is. */
function passedOn(term: Term | undefined, seen = new Set<Term>()): string[][] {
  if (!isOperation(term) || seen.has(term)) return [];
  seen.add(term);
  const path = valuesPath(term);
  if (path) return [path];
  const operands = COMBINERS.has(term[0]) ? operandsOf(term) : (match('if', term)?.slice(1) ?? []);
  return operands.flatMap((operand) => passedOn(operand, seen));
}

const dumpedIn = (entry: Entry): string[][] =>
  [entry, ...entry.children.filter((child) => child.kind === 'block')].flatMap(({ value }) =>
    passedOn(match('toYaml', value)?.[0]),
  );

function stringMapForms(entry: Entry): [string[], ValueForm][] {
  const copied = entry.children.flatMap((child) => {
    const { wrappers } = unwrap(child.value);
    const quoted = wrappers.some((name) => name.endsWith('quote'));
    const form = quoted ? 'quoted-strings' : wrappers.includes('toYaml') ? 'typed-strings' : 'bare-strings';
    return passedOn(child.kind === 'key' ? copiedCollection(child) : null).map((path): [string[], ValueForm] => [
      path,
      form,
    ]);
  });
  return [...copied, ...dumpedIn(entry).map((path): [string[], ValueForm] => [path, 'typed-strings'])];
}

function formsAt(entry: Entry, knownKind: boolean): [string[], ValueForm][] {
  const { key, parent } = entry;
  const inMetadata = parent?.key === 'metadata' && (key === 'annotations' || key === 'labels');
  if (inMetadata || (knownKind && key === 'nodeSelector')) return stringMapForms(entry);
  // A rule's `resources` are a list, and a container's are a map.
  const form = LISTS.has(key) || (key === 'resources' && parent?.parent?.key === 'rules') ? 'list' : 'map';
  return knownKind && (LISTS.has(key) || MAPS.has(key)) ? dumpedIn(entry).map((path) => [path, form]) : [];
}

function contradictsChart(values: ValuesNode, path: readonly string[], form: ValueForm): boolean {
  const node = path.reduce<ValuesNode | undefined>((parent, key) => parent?.children.get(key), values);
  const [fallback = null] = node?.defaults ?? [];
  if (!node || node.inspected || node.rewritten) return true;
  // An empty default of the wrong type is common, and is never printed.
  if (form === 'collection' || fallback === null || Object.keys(fallback).length === 0) return false;
  return form === 'list' ? !isList(fallback) : !isMap(fallback);
}

/** `['form', path, form]`: what the place where a value is printed asks of it. */
export function formFacts(document: readonly Entry[], values: ValuesNode): Fact[] {
  const knownKind = document.some(
    ({ key, value }) => key === 'kind' && (isOperation(value) || KINDS_WITH_KNOWN_FIELDS.has(String(value).trim())),
  );
  const entries = [...descendants(document)];
  const ranged = [...new Set(entries.flatMap((entry) => entry.guard))]
    .flatMap((condition) => passedOn(match('each', condition)?.[0]))
    .map((path): [string[], ValueForm] => [path, 'collection']);
  return [...entries.flatMap((entry) => formsAt(entry, knownKind)), ...ranged]
    .filter(([path, form]) => !contradictsChart(values, path, form))
    .map(([path, form]) => ['form', path, form]);
}

const keyPathOf = (entry: Entry | undefined): string =>
  entry ? `${keyPathOf(entry.parent)}/${typeof entry.key === 'string' ? entry.key : '-'}` : '';

/** `['displaces', path, key]`: where the value is printed, the chart prints that key instead when it is not set. */
export function displacementFacts(document: readonly Entry[]): Fact[] {
  const keys = [...descendants(document)].filter((entry) => entry.kind === 'key');
  const placeOf = (path: readonly string[], entry?: Entry): string => JSON.stringify([path, keyPathOf(entry)]);
  const printed = new Set(keys.flatMap((entry) => dumpedIn(entry).map((path) => placeOf(path, entry))));
  return keys.flatMap(({ key, guard, parent }) => {
    const denied = guard.flatMap((condition) => match('not', condition) ?? []);
    const unset = denied.flatMap(disjuncts).flatMap((term) => passedOn(term));
    const displacing = unset.filter((path) => typeof key === 'string' && printed.has(placeOf(path, parent)));
    return displacing.map((path): Fact => ['displaces', path, key]);
  });
}
