import { isList, isMap } from '../../../value/plain.ts';
import type { ValuesNode } from '../reads/abstract-values.ts';
import type { ChartFact, ValueForm } from '../types.ts';
import { descendants, type OutlineNode } from './outline.ts';
import { findCopiedCollection, unwrapPrintFunctions } from './select.ts';
import { disjuncts, isOperation, matchOperator, getOperands, type Term, valuesPath } from './term.ts';

/** Fields of Kubernetes' own types, by what they hold. */
const LIST_FIELDS = new Set<Term>(
  `accessModes args command containers egress env envFrom externalIPs hostAliases hosts imagePullSecrets ingress
   initContainers ipFamilies loadBalancerSourceRanges ports rules tls tolerations topologySpreadConstraints
   volumeMounts volumes`.split(/\s+/),
);
const MAP_FIELDS = new Set<Term>(
  `affinity dnsConfig lifecycle livenessProbe readinessProbe resources securityContext startupProbe strategy
   updateStrategy`.split(/\s+/),
);
const KINDS_WITH_KNOWN_FIELDS = new Set<Term>(
  `ClusterRole CronJob DaemonSet Deployment Ingress Job NetworkPolicy PersistentVolumeClaim Pod Role Service
   ServiceAccount StatefulSet`.split(/\s+/),
);
const COMBINERS = new Set(['or', 'merge', 'join', 'tpl']);

/** The values paths whose data reaches the output as it is. */
export function passThroughPaths(term: Term | undefined, seen = new Set<Term>()): string[][] {
  if (!isOperation(term) || seen.has(term)) return [];
  seen.add(term);
  const path = valuesPath(term);
  if (path) return [path];
  const operands = COMBINERS.has(term[0]) ? getOperands(term) : (matchOperator('if', term)?.slice(1) ?? []);
  return operands.flatMap((operand) => passThroughPaths(operand, seen));
}

const toYamlPaths = (entry: OutlineNode): string[][] =>
  [entry, ...entry.children.filter((child) => child.kind === 'block')].flatMap(({ value }) =>
    passThroughPaths(matchOperator('toYaml', value)?.[0]),
  );

function stringMapForms(entry: OutlineNode): [string[], ValueForm][] {
  const copied = entry.children.flatMap((child) => {
    const { wrappers } = unwrapPrintFunctions(child.value);
    const quoted = wrappers.some((name) => name.endsWith('quote'));
    const form = quoted ? 'quoted-strings' : wrappers.includes('toYaml') ? 'typed-strings' : 'bare-strings';
    return passThroughPaths(child.kind === 'key' ? findCopiedCollection(child) : null).map(
      (path): [string[], ValueForm] => [path, form],
    );
  });
  return [...copied, ...toYamlPaths(entry).map((path): [string[], ValueForm] => [path, 'typed-strings'])];
}

function formsAt(entry: OutlineNode, knownKind: boolean): [string[], ValueForm][] {
  const { key, parent } = entry;
  const inMetadata = parent?.key === 'metadata' && (key === 'annotations' || key === 'labels');
  if (inMetadata || (knownKind && key === 'nodeSelector')) return stringMapForms(entry);
  // A rule's `resources` are a list, and a container's are a map.
  const form = LIST_FIELDS.has(key) || (key === 'resources' && parent?.parent?.key === 'rules') ? 'list' : 'map';
  return knownKind && (LIST_FIELDS.has(key) || MAP_FIELDS.has(key))
    ? toYamlPaths(entry).map((path) => [path, form])
    : [];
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
export function deriveFormFacts(document: readonly OutlineNode[], values: ValuesNode): ChartFact[] {
  const knownKind = document.some(
    ({ key, value }) => key === 'kind' && (isOperation(value) || KINDS_WITH_KNOWN_FIELDS.has(String(value).trim())),
  );
  const entries = [...descendants(document)];
  const ranged = [...new Set(entries.flatMap((entry) => entry.guard))]
    .flatMap((condition) => passThroughPaths(matchOperator('each', condition)?.[0]))
    .map((path): [string[], ValueForm] => [path, 'collection']);
  return [...entries.flatMap((entry) => formsAt(entry, knownKind)), ...ranged]
    .filter(([path, form]) => !contradictsChart(values, path, form))
    .map(([path, form]) => ['form', path, form]);
}

const formatEntryPath = (entry: OutlineNode | undefined): string =>
  entry ? `${formatEntryPath(entry.parent)}/${typeof entry.key === 'string' ? entry.key : '-'}` : '';

/** `['displaces', path, key]`: where the value is printed, the chart prints that key instead when it is not set. */
export function deriveDisplacementFacts(document: readonly OutlineNode[]): ChartFact[] {
  const keys = [...descendants(document)].filter((entry) => entry.kind === 'key');
  const locationKey = (path: readonly string[], entry?: OutlineNode): string =>
    JSON.stringify([path, formatEntryPath(entry)]);
  const printed = new Set(keys.flatMap((entry) => toYamlPaths(entry).map((path) => locationKey(path, entry))));
  return keys.flatMap(({ key, guard, parent }) => {
    const negated = guard.flatMap((condition) => matchOperator('not', condition) ?? []);
    const unset = negated.flatMap(disjuncts).flatMap((term) => passThroughPaths(term));
    if (typeof key !== 'string') return [];
    const displacing = unset.filter((path) => printed.has(locationKey(path, parent)));
    return displacing.map((path): ChartFact => ['displaces', path, key]);
  });
}
