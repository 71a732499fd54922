import { buildChartContract } from '../../analysis/keys/chart-contract.ts';
import type { Problem } from '../../findings/finding.ts';
import type { SetEntry } from '../../helm/values/types.ts';
import type { HelmInstall } from '../../model/install.ts';
import { code, formatList, joinSentences } from '../../text/prose.ts';
import { isSpanWithin } from '../../text/span.ts';
import { groupBy } from '../../util/group.ts';
import { formatPath, isBlank, nonSensitiveText, textOf, valueAt } from '../../value/access.ts';
import { isSameText } from '../../value/matching.ts';
import type { KeyPath, MapEntry, Value } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';
import { formatPathAsCode } from '../common/wording.ts';
import type { Rule } from '../rule.ts';
import { isDefault } from '../values/harmless.ts';
import { listAllFields } from './fields.ts';

export const helmDuplicateKey: Rule = {
  id: 'helm-duplicate-key',
  summary: 'A Helm value is lost because its key is written twice',
  readsSubcharts: true,
  *check({ model }) {
    for (const install of model.installs) {
      if (install.kind !== 'helm') continue;
      yield* checkRepeatedSets(install);
      for (const layer of install.values.layers) {
        // A variant of a template may combine branches that exclude each other.
        if (layer.kind !== 'document' || layer.injected || layer.source.conditional) continue;
        yield* listAllFields(layer.tree).flatMap(({ path, entry }) => checkRepeatedKey(install, path, entry));
      }
    }
  },
};

const mayBeEqual = (a: Value, b: Value): boolean =>
  textOf(a) === undefined && textOf(b) === undefined
    ? a.kind === b.kind && (!a.reference || !b.reference || isSameText(a, b))
    : isSameText(a, b);

/** The scalars of an earlier entry that neither the last entry nor another layer gives again. */
function listLostPaths({ values }: HelmInstall, path: KeyPath, earlier: Value, last: Value): KeyPath[] {
  const isLost = ({ path: inner, value }: { path: KeyPath; value: Value }): boolean => {
    if (value.kind === 'map' || value.kind === 'list' || isBlank(value)) return false;
    const others = [valueAt(last, inner), valueAt(values.effective, [...path, ...inner])];
    return !others.some((other) => other && mayBeEqual(value, other));
  };
  return [...walkValue(earlier)].filter(isLost).map((lost) => [...path, ...lost.path]);
}

function* listReplaced(latest: MapEntry | undefined): Generator<MapEntry> {
  for (let entry = latest; entry; entry = entry.replaced) yield entry;
}

function checkRepeatedKey(install: HelmInstall, path: KeyPath, { key, value, replaced }: MapEntry): Problem[] {
  for (const earlier of listReplaced(replaced)) {
    const lost = listLostPaths(install, path, earlier.value, value);
    if (lost.length === 0) continue;
    const isSection = earlier.value.kind === 'map';
    const isDropped = (each: KeyPath): boolean => valueAt(install.values.effective, each) === undefined;
    const contract = buildChartContract(install);
    const isDefaultAnyway = (each: KeyPath): boolean => {
      const written = valueAt(earlier.value, each.slice(path.length));
      return Boolean(contract && written && !written.assumed && isDropped(each) && isDefault(written, each, contract));
    };
    const isHarmless = lost.every(isDefaultAnyway);
    return [
      {
        address: install.address,
        subject: formatPath(path),
        // A second scalar may be a deliberate override.
        certain: isSection && lost.some(isDropped) && !key.assumed && !key.conditional,
        advisory: isHarmless,
        span: earlier.key.origin ?? install.at,
        title: `${formatPathAsCode(path)} is written twice, and only the last one counts`,
        detail: isSection
          ? `Repeated keys are not merged, so the chart never gets ${formatList(lost.map(formatPathAsCode), 'and', 3)} as set here. ${isHarmless ? 'Its defaults are the same, so nothing is lost today. ' : ''}Join the two sections.`
          : 'The chart never gets this value. Keep one of the two.',
        related: [{ message: 'This one replaces it', span: key.origin ?? install.at }],
      },
    ];
  }
  return [];
}

/** Only entries that the release itself names count: a list from elsewhere may be meant to override them. */
function checkRepeatedSets({ address, block, values, providerMajor }: HelmInstall): Problem[] {
  const isOwn = ({ name }: SetEntry): boolean =>
    nonSensitiveText(name) !== undefined && !name.conditional && !name.assumed && isSpanWithin(name.origin, block.span);
  const groups = groupBy(values.sets.filter(isOwn), ({ channel, name }) => `${channel} ${textOf(name)}`);
  return [...groups.values()].flatMap((entries): Problem[] => {
    const last = entries.at(-1) ?? entries[0];
    const lost = entries.find(({ value }) => !mayBeEqual(value, last.value));
    if (!lost) return [];
    const name = textOf(lost.name) ?? '';
    const isOrdered = providerMajor === 3 || lost.channel === 'set_list';
    // As in `concat(defaults, overrides)`, where the later entry is meant to win.
    if (isOrdered && last.isComputed) return [];
    return [
      {
        address,
        subject: `${lost.channel} ${name}`,
        certain: entries.every(({ value }) => textOf(value) !== undefined && !value.assumed),
        span: lost.name.origin ?? lost.span,
        title: `${code(name)} is set ${entries.length === 2 ? 'twice' : `${entries.length} times`}, and only one value counts`,
        detail: joinSentences(
          `Entries of ${code(lost.channel)} with one name replace each other, and ${isOrdered ? 'the last' : 'any of them may be the one that'} wins.`,
          `Keep one, or for a list give each item an index, as in ${code('name[0]')}.`,
        ),
        related: [{ message: 'It is set again here', span: last.span }],
      },
    ];
  });
}
