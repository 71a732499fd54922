import type { HelmInstall } from '../../src/model/install.ts';
import type { ValuesLayer } from '../../src/helm/values/types.ts';
import { getKeyIndex } from '../../src/analysis/keys/values-contract.ts';
import type { ScanResult } from '../../src/engine/types.ts';
import type { TextEdit } from '../../src/text/edits.ts';
import { overlaps, type Span } from '../../src/text/span.ts';
import { formatPath, possibleValues, valueAt } from '../../src/value/access.ts';
import type { KeyPath, Value } from '../../src/value/value.ts';
import { pick, type Planting } from './fault.ts';
import { entryAt, lifted, misspelt, nested } from './key-edits.ts';

interface TypedKey {
  readonly layer: ValuesLayer;
  readonly path: KeyPath;
  readonly name: string;
  /** Of the name alone, without quotes. */
  readonly span: Span;
  readonly parent?: TypedKey;
  readonly isOnlyChild: boolean;
}

interface Slip {
  readonly from: KeyPath;
  readonly to: KeyPath;
  readonly edit: TextEdit;
}

const WRONG_PARENTS = ['controller', 'config', 'server', 'options', 'chart'];
/** Their keys are the user's to choose, so no spelling is wrong. */
const USERS_OWN = /(?:annotations|labels|nodeSelector)$/i;

/** One typo and one key at the wrong depth, each anywhere among the keys that a release is given. */
export function keyFaults(install: HelmInstall, root: string, scanned: ScanResult, seed: string): Planting[] {
  const keys = typedKeys(install, scanned);
  const { chart, version } = install.chart ?? {};
  const knowledge = (version?.releases.at(-1) ?? chart?.releases.findLast((each) => each.knowledge()))?.knowledge();
  const known = knowledge && getKeyIndex(knowledge);
  const isFree = ({ to }: Slip): boolean => !known?.at(to) && !install.values.layers.some((each) => isIn(each, to));
  const slipsByKind = {
    typo: keys.flatMap((key) => typo(key, seed)),
    'wrong depth': keys.flatMap((key) => misplaced(key, scanned.snapshot.textOf(key.span.file), seed)),
  };
  return Object.entries(slipsByKind).map(([kind, slips]): Planting => {
    const slip = pick(slips.filter(isFree), `${seed} ${kind}`);
    if (!slip) return { kind, why: whyNone(install, keys) };
    const { from, to, edit } = slip;
    const isPassedOn = from.some((_, length) => length > 0 && known?.at(from.slice(0, length))?.open);
    return {
      kind: `${kind}, ${isPassedOn ? 'in a section passed on whole' : "in the chart's own keys"}`,
      root,
      description: `${install.name} (${version?.kind}): ${formatPath(from)} as ${formatPath(to)}`,
      edits: [edit],
    };
  });
}

function isIn({ tree }: ValuesLayer, path: KeyPath): boolean {
  const parent = valueAt(tree, path.slice(0, -1));
  return parent?.kind === 'map' && parent.entries.has(String(path.at(-1)));
}

function whyNone({ values }: HelmInstall, keys: readonly TypedKey[]): string {
  if (keys.length > 0) return 'no key can be edited';
  return values.gaps.length > 0 ? 'values out of view' : 'no values';
}

/** Less those that have a finding already. */
function typedKeys(install: HelmInstall, { snapshot, findings }: ScanResult): TypedKey[] {
  const reported = findings.flatMap(({ span, related = [] }) => [span, ...related.map((place) => place.span)]);
  function* walk(layer: ValuesLayer, value: Value, path: KeyPath, parent?: TypedKey): Generator<TypedKey> {
    if (value.kind === 'list') {
      for (const [index, item] of value.items.entries()) yield* walk(layer, item, [...path, index]);
    }
    for (const map of possibleValues(value).filter((each) => each.kind === 'map')) {
      for (const [name, entry] of map.entries) {
        const { origin } = entry.key;
        if (!origin || reported.some((span) => span.file === origin.file && overlaps(span, origin))) continue;
        const offset = snapshot.textOf(origin.file).slice(origin.start, origin.end).indexOf(name);
        if (offset < 0) continue;
        const span = { file: origin.file, start: origin.start + offset, end: origin.start + offset + name.length };
        const key = { layer, path: [...path, name], name, span, parent, isOnlyChild: map.entries.size === 1 };
        yield key;
        if (!USERS_OWN.test(name)) yield* walk(layer, entry.value, key.path, key);
      }
    }
  }
  return install.values.layers.filter(({ injected }) => !injected).flatMap((layer) => [...walk(layer, layer.tree, [])]);
}

function typo({ path, name, span }: TypedKey, seed: string): Slip[] {
  const text = misspelt(name, `${seed} ${name}`);
  return text ? [{ from: path, to: [...path.slice(0, -1), text], edit: { ...span, text } }] : [];
}

/** A key at the top level gains a parent, and any other loses one. */
function misplaced({ layer, path, name, span, parent, isOnlyChild }: TypedKey, source: string, seed: string): Slip[] {
  const entry = entryAt(source, span);
  if (path.length === 1) {
    const unused = WRONG_PARENTS.filter((each) => !layer.tree.entries.has(each));
    const added = pick(unused, `${seed} ${name}`);
    if (!added) return [];
    const edit = layer.kind === 'set' ? { ...span, text: `${added}.${name}` } : entry && nested(entry, added);
    return edit ? [{ from: path, to: [added, name], edit }] : [];
  }
  if (parent?.span.file !== span.file) return [];
  const to = [...path.slice(0, -2), name];
  if (layer.kind === 'set') {
    const edit = { ...parent.span, end: span.start, text: '' };
    return parent.span.end + 1 === span.start ? [{ from: path, to, edit }] : [];
  }
  const outer = entryAt(source, parent.span);
  const edit = entry && outer && lifted(entry, outer, isOnlyChild);
  return edit ? [{ from: path, to, edit }] : [];
}
