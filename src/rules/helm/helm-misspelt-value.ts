import type { HelmInstall } from '../../model/install.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import type { ValuesLayer } from '../../helm/values/types.ts';
import { code } from '../../text/prose.ts';
import { formatPath } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { isKeystrokeError } from '../../text/similar.ts';
import { formatPathAsCode } from '../common/wording.ts';
import type { Rule } from '../rule.ts';
import { listFields, type ValueField } from './fields.ts';
import { getKubernetesSections } from '../../analysis/keys/kubernetes-fields.ts';
import { fixUnlessRisky } from '../values/risky-keys.ts';
import { isValueSet, listUserWrittenLayers } from '../../analysis/keys/unused-keys.ts';
import { isUnusedPath, getReleaseContracts, type ReleaseContracts } from '../../analysis/keys/subchart-contracts.ts';
import { hasUserChosenKeys } from '../../analysis/keys/vocabulary.ts';

interface MisspeltKey extends ValueField {
  readonly to: KeyPath;
}

export const helmMisspeltValue: Rule = {
  id: 'helm-misspelt-value',
  summary: 'A key is misspelt in a section where the chart takes any key',
  readsSubcharts: true,
  *check({ model, catalog }) {
    for (const install of model.installs) {
      const contracts = install.kind === 'helm' && getReleaseContracts(install, catalog);
      if (!contracts) continue;
      for (const layer of listUserWrittenLayers(install)) {
        const misspeltKeys = findMisspeltKeys(layer.tree, [], contracts).filter(({ to }) => !isValueSet(install, to));
        yield* misspeltKeys.map((misspeltKey) => describeMisspeltKey(misspeltKey, install, layer, contracts));
      }
    }
  },
};

/** A plural, or a short word with one letter less, is too often a key of its own. */
const isMisspeltAs = (typed: string, meant: string): boolean =>
  typed.toLowerCase() === meant.toLowerCase() ||
  (isKeystrokeError(typed, meant) && `${typed}s` !== meant && (meant.length > 4 || typed.length >= meant.length));

function findMisspeltKeys(value: Value, parent: KeyPath, contracts: ReleaseContracts): MisspeltKey[] {
  return listFields(value, parent).flatMap(({ path, entry }) => {
    const [name, here, contract] = [entry.key.value, path.slice(0, -1), contracts.at(path)];
    const names = contract.keyNamesAt(here);
    const [meant, another] = names.includes(name) ? [] : names.filter((each) => isMisspeltAs(name, each));
    if (meant === undefined) {
      return hasUserChosenKeys(name) || getKubernetesSections().has(name)
        ? []
        : findMisspeltKeys(entry.value, path, contracts);
    }
    const isSound = another === undefined && entry.value.kind !== 'null' && !entry.value.aliased;
    return isSound && !isUnusedPath(path, contracts) && !contract.isNamedInAnyVersion(path)
      ? [{ path, entry, to: [...here, meant] }]
      : [];
  });
}

function describeMisspeltKey(
  { path, entry, to }: MisspeltKey,
  install: HelmInstall,
  layer: ValuesLayer,
  contracts: ReleaseContracts,
): Problem {
  const intent: Intent = {
    title: `Rename ${formatPathAsCode(path)} to ${formatPathAsCode(to)}`,
    effect: `${formatPathAsCode(to)} takes effect on the next apply.`,
    steps: [{ kind: 'move-value', layer, from: path, to }],
  };
  return {
    address: install.address,
    subject: formatPath(path),
    certain: false,
    span: entry.key.origin ?? install.at,
    title: `${formatPathAsCode(path)} looks like a misspelt ${code(String(to.at(-1)))}`,
    detail: `${contracts.at(path).label} takes any key there, so nothing objects. The key that it knows is ${formatPathAsCode(to)}, which stays at its default.`,
    ...fixUnlessRisky(intent, install, [{ path: to, value: entry.value }], `rename it to ${formatPathAsCode(to)}`),
  };
}
