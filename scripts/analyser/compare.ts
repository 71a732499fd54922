import { parseAllDocuments } from 'yaml';
import type { ChartObjects, RenderedObject, RenderedWorkload } from '../../src/helm/chart/types.ts';
import { fromPlain, textOf, toPlain, unknown } from '../../src/value/access.ts';
import { isList, isMap, arrayItems, getProperty } from '../../src/value/plain.ts';
import type { Plain, Value } from '../../src/value/value.ts';

const KINDS = /^kind: ["']?(?:ServiceAccount|(?:Cluster)?Role|Deployment|DaemonSet|StatefulSet)\b/m;

export interface Comparison {
  /** Objects that Helm rendered, and how many of them the analyser was certain of, by name. */
  objects: number;
  named: number;
  /** Fields of those objects, and how many of them it knew in full. */
  fields: number;
  known: number;
  readonly wrong: string[];
}

type Claim = readonly [field: string, derived: Value, rendered: Plain | undefined];

const at = (plain: Plain | undefined, ...path: string[]): Plain | undefined => path.reduce(getProperty, plain);

const isNothing = (plain: Plain | undefined): boolean =>
  plain === undefined || plain === null || (typeof plain === 'object' && Object.keys(plain).length === 0);

/** Whether what Helm rendered is one of the things that the derived value may be. */
function admits(derived: Value, rendered: Plain | undefined): boolean {
  if (derived.kind === 'unknown' || derived.kind === 'partial') return true;
  if (derived.kind === 'null') return isNothing(rendered);
  if (derived.kind === 'list') {
    const items = arrayItems(rendered);
    if (derived.open) return derived.items.every((item) => items.some((other) => admits(item, other)));
    return items.length === derived.items.length && derived.items.every((item, index) => admits(item, items[index]));
  }
  if (derived.kind !== 'map') return !isMap(rendered) && !isList(rendered) && textOf(derived) === String(rendered);
  const noOthers = derived.open || Object.keys(rendered ?? {}).every((key) => derived.entries.has(key));
  return noOthers && [...derived.entries].every(([key, { value }]) => admits(value, getProperty(rendered, key)));
}

const flag = (value: boolean | undefined): Value => (value === undefined ? unknown('undecided') : fromPlain(value));

function workloadClaims(workload: RenderedWorkload, manifest: Plain): Claim[] {
  const pod = at(manifest, 'spec', 'template', 'spec');
  const containers = [...arrayItems(at(pod, 'containers')), ...arrayItems(at(pod, 'initContainers'))];
  const account = at(pod, 'serviceAccountName') || at(pod, 'serviceAccount') || 'default';
  return [
    ['serviceAccountName', workload.serviceAccountName.value, account],
    ['replicas', workload.replicas.value, at(manifest, 'spec', 'replicas')],
    ['podLabels', workload.podLabels.value, at(manifest, 'spec', 'template', 'metadata', 'labels')],
    ['nodeAffinity', workload.nodeAffinity.value, at(pod, 'affinity', 'nodeAffinity')],
    ['privileged', flag(workload.privileged), containers.some((each) => at(each, 'securityContext', 'privileged'))],
    ['hostPath', flag(workload.hostPath), arrayItems(at(pod, 'volumes')).some((volume) => at(volume, 'hostPath'))],
    ...(['nodeSelector', 'tolerations', 'hostNetwork', 'dnsPolicy'] as const).map((name): Claim => [
      name,
      workload[name].value,
      at(pod, name),
    ]),
  ];
}

function derivedObjects({ serviceAccounts, roles, workloads }: ChartObjects) {
  const entry = (kind: string, object: RenderedObject, claims: (manifest: Plain) => Claim[]) => ({
    kind,
    object,
    claims,
  });
  return [
    ...serviceAccounts.map((account) =>
      entry('ServiceAccount', account, (manifest) => [
        ['annotations', account.annotations.value, at(manifest, 'metadata', 'annotations')],
      ]),
    ),
    ...roles.map((role) => entry(role.kind, role, () => [])),
    ...workloads.map((workload) => entry(workload.kind, workload, (manifest) => workloadClaims(workload, manifest))),
  ];
}

function manifestsIn(output: string): Plain[] {
  const wanted = output.split(/^---$/m).filter((document) => KINDS.test(document));
  return parseAllDocuments(wanted.join('---'), { uniqueKeys: false }).map((document): Plain => document.toJS());
}

/** Checks the derived accounts, roles and workloads against Helm's output. */
export function compareObjects(objects: ChartObjects, output: string): Comparison {
  const manifests = manifestsIn(output);
  const derived = derivedObjects(objects).filter(({ object }) => object.rendered !== false);
  const mayBe = ({ kind, object }: (typeof derived)[number], manifest: Plain): boolean =>
    kind === at(manifest, 'kind') && admits(object.name.value, at(manifest, 'metadata', 'name'));
  const result: Comparison = { objects: manifests.length, named: 0, fields: 0, known: 0, wrong: [] };

  for (const manifest of objects.complete ? manifests : []) {
    const title = JSON.stringify([at(manifest, 'kind'), at(manifest, 'metadata', 'name')]);
    if (!derived.some((candidate) => mayBe(candidate, manifest))) result.wrong.push(`${title} was not foreseen`);
  }
  for (const candidate of derived) {
    const name = textOf(candidate.object.name.value);
    if (!candidate.object.rendered || name === undefined) continue;
    const manifest = manifests.find((each) => mayBe(candidate, each));
    if (!manifest) {
      result.wrong.push(`${candidate.kind} ${name} is not rendered`);
      continue;
    }
    result.named++;
    for (const [field, value, rendered] of candidate.claims(manifest)) {
      result.fields++;
      if (toPlain(value) !== undefined) result.known++;
      if (!admits(value, rendered)) result.wrong.push(`${name}: ${field} is ${JSON.stringify(rendered)}`);
    }
  }
  return result;
}
