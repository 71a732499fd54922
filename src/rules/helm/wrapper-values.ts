// Values for a dependency that stand at the top level of the wrapper chart's own values.yaml, where it never sees them.
import { chartNamesKey } from '../../analysis/keys/chart-contract.ts';
import { getKeyIndex } from '../../analysis/keys/values-contract.ts';
import type { Catalog } from '../../catalog/types.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Install } from '../../model/install.ts';
import { code, formatList } from '../../text/prose.ts';
import { toPlain, valueAt } from '../../value/access.ts';
import { listEntries } from '../../value/collections.ts';
import type { MapEntry } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';
import { decodeYaml } from '../../value/yaml.ts';

/** An anchor is used elsewhere in the file, and an empty value loses nothing. */
function isSetting({ key, value }: MapEntry): boolean {
  const parts = Array.from(walkValue(value), (part) => part.value);
  const hasContent = parts.some(({ kind }) => kind !== 'map' && kind !== 'list' && kind !== 'null');
  return key.value !== 'global' && hasContent && !parts.some(({ aliased }) => aliased);
}

/** What `helm create` writes, and people leave behind when they delete its templates. */
const isScaffold = (entries: readonly MapEntry[]): boolean =>
  entries.some(
    ({ key, value }) => key.value === 'image' && toPlain(valueAt(value, ['repository']) ?? value) === 'nginx',
  );

export function checkWrapperValues(install: Install, catalog: Catalog): Problem[] {
  const { wrapperFile, effective } = install.values;
  const wrapper = install.kind === 'helm' && wrapperFile && install.chart?.version.releases[0]?.knowledge();
  if (!wrapper || wrapper.opaque !== undefined || wrapper.rendersUserTemplates) return [];
  const decoded = decodeYaml(wrapperFile, 'helm');
  const entries = 'value' in decoded ? listEntries(decoded.value).items : [];
  const keys = getKeyIndex(wrapper);
  const unread = entries.filter((entry) => !keys.at([entry.key.value]) && isSetting(entry));
  const [subchart, another] = wrapper.subcharts();
  if (!subchart || another || unread.length === 0 || keys.at(['*']) || isScaffold(entries)) return [];

  const wrapped = catalog.resolveSubchart(subchart)?.version.releases.at(-1)?.knowledge();
  const misplaced = unread
    .map(({ key }) => key)
    .filter(({ value: name }) => name !== subchart.key && wrapped && chartNamesKey(wrapped, [name]))
    .filter(({ value: name }) => (valueAt(effective, [subchart.key, name])?.kind ?? 'unknown') === 'unknown');
  const [first] = misplaced;
  if (!first?.origin) return [];
  const names = misplaced.map(({ value }) => value);
  const [has, it] = names.length > 1 ? ['have', 'them'] : ['has', 'it'];
  return [
    {
      address: install.address,
      subject: 'wrapper',
      items: names,
      // A pipeline may read the file too, or add templates when it packages the chart.
      certain: false,
      span: first.origin,
      title: `${formatList(names.map(code), 'and', 4)} ${has} no effect at the top level`,
      detail: `The dependency gets only the values below ${code(subchart.key)}, and no template of this chart reads ${it}. Move ${it} below that key.`,
      noFix: 'The move switches on settings that have never been in effect, so check each one first.',
    },
  ];
}
