import type { HelmInstall } from '../../model/install.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import type { ValuesLayer } from '../../helm/values/types.ts';
import { code, formatList } from '../../text/prose.ts';
import { formatPath } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { isKeystrokeError, resembles } from '../../text/similar.ts';
import { formatPathAsCode } from '../common/wording.ts';
import type { Rule } from '../rule.ts';
import { chartNamesKey, type ChartContract } from '../../analysis/keys/chart-contract.ts';
import { listFields, type ValueField } from './fields.ts';
import { ONLY_AS_LIST, getKubernetesSections, type FieldSchema } from '../../analysis/keys/kubernetes-fields.ts';
import { fixUnlessRisky } from '../values/risky-keys.ts';
import { isValueSet } from '../../analysis/keys/unused-keys.ts';
import { getReleaseContracts } from '../../analysis/keys/subchart-contracts.ts';

interface WrongField extends ValueField {
  readonly meant: readonly KeyPath[];
}

export const helmKubernetesField: Rule = {
  id: 'helm-kubernetes-field',
  summary: 'A field that the chart passes on to Kubernetes is misspelt or misplaced',
  readsSubcharts: true,
  *check({ model, catalog }) {
    for (const install of model.installs) {
      if (install.kind !== 'helm') continue;
      for (const layer of install.values.layers.filter(({ injected }) => !injected)) {
        const suspects = [...findWrongFieldsInSections(layer.tree, [])];
        const contracts = suspects.length > 0 ? getReleaseContracts(install, catalog) : undefined;
        const wrong = suspects.filter((field) => contracts && isPassedOn(field, contracts.at(field.path)));
        yield* wrong.map((field) => describeWrongField(field, install, layer));
      }
    }
  },
};

/** The chart prints the section as it is, and has no use of its own for that key. */
function isPassedOn({ section, path, meant }: WrongField & { section: KeyPath }, contract: ChartContract): boolean {
  const { keys } = contract;
  if (chartNamesKey(contract, path)) return false;
  // Deep inside something else that is passed on, a section of that name may be laid out otherwise.
  return (
    keys.at(section)?.open === true || (keys.isPassedThrough(path) && meant.every((to) => to.length === path.length))
  );
}

function* findWrongFieldsInSections(value: Value, parent: KeyPath): Generator<WrongField & { section: KeyPath }> {
  for (const { path, entry } of listFields(value, parent)) {
    const shape = getKubernetesSections().get(entry.key.value);
    if (!shape) yield* findWrongFieldsInSections(entry.value, path);
    else if (entry.value.kind === 'list' || !ONLY_AS_LIST.has(entry.key.value)) {
      for (const field of findWrongFields(entry.value, path, shape)) yield { ...field, section: path };
    }
  }
}

/** A field that resembles none of ours may be newer than our table, and is left alone. */
function findWrongFields(value: Value, parent: KeyPath, shape: FieldSchema): WrongField[] {
  return listFields(value, parent).flatMap(({ path, entry }) => {
    const name = entry.key.value;
    if (shape.has(name)) {
      const inner = shape.get(name);
      return inner ? findWrongFields(entry.value, path, inner) : [];
    }
    const here = path.slice(0, -1);
    const alike = [...shape.keys()].filter((field) => resembles(name, field) || isKeystrokeError(name, field));
    const below = [...shape].filter(([, inner]) => inner?.has(name)).map(([field]) => [...here, field, name]);
    const meant = below.length > 0 ? below : alike.map((field) => [...here, field]);
    return meant.length > 0 && entry.value.kind !== 'null' ? [{ path, entry, meant }] : [];
  });
}

function describeWrongField({ path, entry, meant }: WrongField, install: HelmInstall, layer: ValuesLayer): Problem {
  return {
    address: install.address,
    subject: formatPath(path),
    certain: false,
    span: entry.key.origin ?? install.at,
    title: `Kubernetes has no field ${code(entry.key.value)} there`,
    detail: `The chart passes ${formatPathAsCode(path)} on as it is, so the field is dropped or the object refused. Use ${formatList(meant.map(formatPathAsCode), 'or')}.`,
    ...renameFix({ path, entry, meant }, install, layer),
  };
}

function renameFix(
  { path, entry, meant }: WrongField,
  install: HelmInstall,
  layer: ValuesLayer,
): Pick<Problem, 'intent' | 'noFix'> {
  const [to, another] = meant;
  if (!to || another) return { noFix: 'Several fields could be meant.' };
  if (to.length !== path.length) return { noFix: 'The missing level may be a list, which a move cannot make.' };
  if (isValueSet(install, to))
    return { noFix: `${formatPathAsCode(to)} is set already, so one of the two values has to go.` };
  const intent: Intent = {
    title: `Rename ${formatPathAsCode(path)} to ${formatPathAsCode(to)}`,
    effect: `${formatPathAsCode(to)} takes effect on the next apply, and the pods are replaced.`,
    steps: [{ kind: 'move-value', layer, from: path, to }],
  };
  return fixUnlessRisky(intent, install, [{ path: to, value: entry.value }], `rename it to ${formatPathAsCode(to)}`);
}
