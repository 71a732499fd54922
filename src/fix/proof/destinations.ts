// Checks on the keys that a fix switches on, whichever rule asked for it and whichever steps it took.
import type { Install } from '../../model/install.ts';
import type { ValuesLayer } from '../../helm/values/types.ts';
import { code } from '../../text/prose.ts';
import { spanKey } from '../../text/span.ts';
import { formatPath, isBlank, mayHaveUnlistedItems, possibleValues } from '../../value/access.ts';
import { toPieces } from '../../value/strings.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import type { ValueLeaf } from './leaves.ts';

/** Why a value must not be switched on at its new path: it would wipe out the chart's default. */
export function explainHarmfulBlank({ path, value, layer }: ValueLeaf, install: Install): string | undefined {
  // A `set` entry pads a list with nulls up to its index, and nobody typed those.
  const isPadding = typeof path.at(-1) === 'number' && !value.origin;
  if (isPadding || !listAlternatives(value, layer).some(isBlank) || !mayHaveDefault(install, path)) return undefined;
  return `the value of ${code(formatPath(path))} can be null or empty, and would then replace the chart's default`;
}

/** Text that is parsed again, as a `set` value or YAML is, keeps its alternatives only where it was interpolated. */
function listAlternatives(value: Value, layer: ValuesLayer): Value[] {
  if (value.kind !== 'unknown' || !value.origin) return [value];
  const place = spanKey(value.origin);
  const holes = toPieces(layer.kind === 'set' ? layer.entry.value : layer.source).flatMap((piece) =>
    'hole' in piece && piece.hole.origin && spanKey(piece.hole.origin) === place ? [piece.hole] : [],
  );
  return holes.flatMap(possibleValues);
}

function mayHaveDefault(install: Install, path: KeyPath): boolean {
  const releases = install.kind === 'helm' ? (install.chart?.version.releases ?? []) : [];
  const isSubchartKey = (key: { key: string }): boolean => key.key === path[0];
  return (
    releases.length === 0 ||
    releases.some((release) => {
      const knowledge = release.knowledge();
      return !knowledge || knowledge.mayHaveDefault(path) || knowledge.subcharts().some(isSubchartKey);
    })
  );
}

/** Why a value must not be switched on at its new path: another of the install's layers may set that path already. */
export function explainOccupiedDestination({ path }: ValueLeaf, { values }: Install): string | undefined {
  const key = code(formatPath(path));
  if (values.unreadLayer) return `values that cannot be read may already set ${key} (${values.unreadLayer})`;
  const isTaken = values.layers.some(({ tree, injected }) => !injected && maySet(tree, path));
  return isTaken ? `other values of the install may already set ${key}` : undefined;
}

function maySet(value: Value, [step, ...rest]: KeyPath): boolean {
  return possibleValues(value).some((branch) => {
    if (step === undefined) return branch.kind !== 'null';
    const child =
      branch.kind === 'map'
        ? branch.entries.get(String(step))?.value
        : branch.kind === 'list' && typeof step === 'number' && branch.items[step];
    return mayHaveUnlistedItems(branch) || (child ? maySet(child, rest) : false);
  });
}
