import type { HelmInstall } from '../eks/model.ts';
import type { Problem } from '../findings/finding.ts';
import type { Intent } from '../findings/intent.ts';
import type { Layer } from '../helm/values/types.ts';
import { code } from '../text/prose.ts';
import { formatPath } from '../value/access.ts';
import type { KeyPath, Value } from '../value/value.ts';
import { isSlip } from './common/similar.ts';
import { pathCode } from './common/wording.ts';
import type { Rule } from './rule.ts';
import { fieldsOf, type Field } from './values/fields.ts';
import { SECTIONS } from './values/kubernetes-fields.ts';
import { fixUnlessRisky } from './values/risky-keys.ts';
import { isSet, typedLayers } from './values/strays.ts';
import { isRefused, readersOf, type Readers } from './values/subchart-reader.ts';
import { holdsOwnNames } from './values/vocabulary.ts';

interface Slip extends Field {
  readonly to: KeyPath;
}

export const helmMisspeltValue: Rule = {
  id: 'helm-misspelt-value',
  summary: 'A key is misspelt in a section where the chart takes any key',
  *check({ model, catalog }) {
    for (const install of model.installs) {
      const readers = install.kind === 'helm' && readersOf(install, catalog);
      if (!readers) continue;
      for (const layer of typedLayers(install)) {
        const slips = slipsIn(layer.tree, [], readers).filter(({ to }) => !isSet(install, to));
        yield* slips.map((slip) => problemOf(slip, install, layer, readers));
      }
    }
  },
};

/** A plural, or a short word with one letter less, is too often a key of its own. */
const isMisspeltAs = (typed: string, meant: string): boolean =>
  typed.toLowerCase() === meant.toLowerCase() ||
  (isSlip(typed, meant) && `${typed}s` !== meant && (meant.length > 4 || typed.length >= meant.length));

function slipsIn(value: Value, parent: KeyPath, readers: Readers): Slip[] {
  return fieldsOf(value, parent).flatMap(({ path, entry }) => {
    const [name, here, reader] = [entry.key.value, path.slice(0, -1), readers.at(path)];
    const names = reader.namesIn(here);
    const [meant, another] = names.includes(name) ? [] : names.filter((each) => isMisspeltAs(name, each));
    if (meant === undefined) {
      return holdsOwnNames(name) || SECTIONS.has(name) ? [] : slipsIn(entry.value, path, readers);
    }
    const isSound = another === undefined && entry.value.kind !== 'null' && !entry.value.aliased;
    return isSound && !isRefused(path, readers) && !reader.everNames(path)
      ? [{ path, entry, to: [...here, meant] }]
      : [];
  });
}

function problemOf({ path, entry, to }: Slip, install: HelmInstall, layer: Layer, readers: Readers): Problem {
  const intent: Intent = {
    title: `Rename ${pathCode(path)} to ${pathCode(to)}`,
    effect: `${pathCode(to)} takes effect on the next apply.`,
    steps: [{ kind: 'move-value', layer, from: path, to }],
  };
  return {
    address: install.address,
    subject: formatPath(path),
    severity: 'warning',
    span: entry.key.origin ?? install.at,
    title: `${pathCode(path)} looks like a misspelt ${code(String(to.at(-1)))}`,
    detail: `${readers.at(path).label} takes any key there, so nothing objects. The key that it knows is ${pathCode(to)}, which stays at its default.`,
    ...fixUnlessRisky(intent, install, [{ path: to, value: entry.value }], `rename it to ${pathCode(to)}`),
  };
}
