import type { HelmInstall } from '../eks/model.ts';
import type { Problem } from '../findings/finding.ts';
import type { Intent } from '../findings/intent.ts';
import type { Layer } from '../helm/values/types.ts';
import { code, listOf } from '../text/prose.ts';
import { formatPath } from '../value/access.ts';
import type { KeyPath, Value } from '../value/value.ts';
import { isSlip, resembles } from './common/similar.ts';
import { pathCode } from './common/wording.ts';
import type { Rule } from './rule.ts';
import { namesKey, type ChartReader } from './values/chart-reader.ts';
import { fieldsOf, type Field } from './values/fields.ts';
import { ONLY_AS_LIST, SECTIONS, type Shape } from './values/kubernetes-fields.ts';
import { fixUnlessRisky } from './values/risky-keys.ts';
import { isSet } from './values/strays.ts';
import { readersOf } from './values/subchart-reader.ts';

interface WrongField extends Field {
  readonly meant: readonly KeyPath[];
}

export const helmKubernetesField: Rule = {
  id: 'helm-kubernetes-field',
  summary: 'A field that the chart passes on to Kubernetes is misspelt or misplaced',
  *check({ model, catalog }) {
    for (const install of model.installs) {
      if (install.kind !== 'helm') continue;
      for (const layer of install.values.layers.filter(({ injected }) => !injected)) {
        const suspects = [...inSections(layer.tree, [])];
        const readers = suspects.length > 0 ? readersOf(install, catalog) : undefined;
        const wrong = suspects.filter((field) => readers && isPassedOn(field, readers.at(field.path)));
        yield* wrong.map((field) => problemOf(field, install, layer));
      }
    }
  },
};

/** The chart prints the section as it is, and has no use of its own for that key. */
function isPassedOn({ section, path, meant }: WrongField & { section: KeyPath }, reader: ChartReader): boolean {
  const { keys } = reader;
  if (namesKey(reader, path)) return false;
  // Deep inside something else that is passed on, a section of that name may be laid out otherwise.
  return keys.at(section)?.open === true || (keys.passesOn(path) && meant.every((to) => to.length === path.length));
}

function* inSections(value: Value, parent: KeyPath): Generator<WrongField & { section: KeyPath }> {
  for (const { path, entry } of fieldsOf(value, parent)) {
    const shape = SECTIONS.get(entry.key.value);
    if (!shape) yield* inSections(entry.value, path);
    else if (entry.value.kind === 'list' || !ONLY_AS_LIST.has(entry.key.value)) {
      for (const field of wrongFields(entry.value, path, shape)) yield { ...field, section: path };
    }
  }
}

/** A field that resembles none of ours may be newer than our table, and is left alone. */
function wrongFields(value: Value, parent: KeyPath, shape: Shape): WrongField[] {
  return fieldsOf(value, parent).flatMap(({ path, entry }) => {
    const name = entry.key.value;
    if (shape.has(name)) {
      const inner = shape.get(name);
      return inner ? wrongFields(entry.value, path, inner) : [];
    }
    const here = path.slice(0, -1);
    const alike = [...shape.keys()].filter((field) => resembles(name, field) || isSlip(name, field));
    const below = [...shape].filter(([, inner]) => inner?.has(name)).map(([field]) => [...here, field, name]);
    const meant = below.length > 0 ? below : alike.map((field) => [...here, field]);
    return meant.length > 0 && entry.value.kind !== 'null' ? [{ path, entry, meant }] : [];
  });
}

function problemOf({ path, entry, meant }: WrongField, install: HelmInstall, layer: Layer): Problem {
  return {
    address: install.address,
    subject: formatPath(path),
    severity: 'warning',
    span: entry.key.origin ?? install.at,
    title: `Kubernetes has no field ${code(entry.key.value)} there`,
    detail: `The chart passes ${pathCode(path)} on as it is, so the field is dropped or the object refused. Use ${listOf(meant.map(pathCode), 'or')}.`,
    ...renameFix({ path, entry, meant }, install, layer),
  };
}

function renameFix(
  { path, entry, meant }: WrongField,
  install: HelmInstall,
  layer: Layer,
): Pick<Problem, 'intent' | 'noFix'> {
  const [to, another] = meant;
  if (!to || another) return { noFix: 'Several fields could be meant.' };
  if (to.length !== path.length) return { noFix: 'The missing level may be a list, which a move cannot make.' };
  if (isSet(install, to)) return { noFix: `${pathCode(to)} is set already, so one of the two values has to go.` };
  const intent: Intent = {
    title: `Rename ${pathCode(path)} to ${pathCode(to)}`,
    effect: `${pathCode(to)} takes effect on the next apply, and the pods are replaced.`,
    steps: [{ kind: 'move-value', layer, from: path, to }],
  };
  return fixUnlessRisky(intent, install, [{ path: to, value: entry.value }], `rename it to ${pathCode(to)}`);
}
