// Rules under a key that the chart does not read.
import { ruleField } from '../../eks/kubernetes/rbac-rules.ts';
import type { HelmInstall } from '../../eks/model.ts';
import type { Step } from '../../findings/intent.ts';
import { installValues } from '../../helm/values/install-values.ts';
import { parseSet } from '../../helm/values/set.ts';
import type { Layer, SetEntry } from '../../helm/values/types.ts';
import { groupBy } from '../../text/group.ts';
import { liesIn, type Span } from '../../text/span.ts';
import {
  boolOf,
  formatPath,
  inheriting,
  mapOf,
  possibilitiesOf,
  string,
  toPlain,
  valueAt,
} from '../../value/access.ts';
import type { KeyPath, MapEntry, Value } from '../../value/value.ts';
import type { ChartReader } from '../values/chart-reader.ts';
import { decoded, holdsRules, rulesIn, type Request } from './request.ts';

/** A key that holds rules, and what writes it: one document, or some `set` entries. */
interface Holder {
  readonly path: KeyPath;
  readonly value: Value;
  readonly layers: readonly Layer[];
  readonly at: Span;
  readonly spans: readonly Span[];
  /** Helm reads the value as we do. */
  readonly isLiteral: boolean;
}

export function requestsInValues(install: HelmInstall, readerOf: () => ChartReader | undefined): Request[] {
  const documents = install.values.layers.filter(({ kind, injected }) => kind === 'document' && !injected);
  const holders = [...documents.flatMap((layer) => inDocument(install, layer, layer.tree, [])), ...inSets(install)];
  return holders.filter(({ path }) => readerOf()?.refuses(path)).map((holder) => requestOf(holder, install));
}

function inDocument(install: HelmInstall, layer: Layer, parent: Value, above: readonly MapEntry[]): Holder[] {
  return possibilitiesOf(parent).flatMap((map) => {
    // A whole manifest is not about the release's own account.
    if (map.kind !== 'map' || map.entries.has('apiVersion')) return [];
    return [...map.entries.values()].flatMap((entry): Holder[] => {
      if (entry.key.sensitive || entry.value.aliased) return [];
      const chain = [...above, entry];
      const value = inheriting(entry.value, map, entry.key);
      if (!holdsRules(value)) return inDocument(install, layer, value, chain);
      const at = entry.key.origin ?? install.at;
      const emptied = above.filter((ancestor) => holdsOnlyRules(ancestor.value)).map(({ key }) => key.origin);
      const spans = [at, ...emptied, ...keysIn(value)].filter((span) => span !== undefined);
      return [{ path: chain.map(({ key }) => key.value), value, layers: [layer], at, spans, isLiteral: true }];
    });
  });
}

const holdsOnlyRules = (value: Value): boolean =>
  holdsRules(value) ||
  (value.kind === 'map' && [...value.entries.values()].every((entry) => holdsOnlyRules(entry.value)));

const keysIn = (value: Value): (Span | undefined)[] =>
  value.kind === 'map' ? Array.from(value.entries.values(), ({ key }) => key.origin) : [];

/** `a.rules` for `a.rules`, `a.rules[0]` and `a.rules[0].verbs[1]`. */
function listPathOf(entry: SetEntry): KeyPath {
  const [assignment] = parseSet({ ...entry, channel: 'set', type: undefined, value: string('') }).assignments;
  const path = assignment?.path.map((step) => (typeof step === 'number' ? step : step.value)) ?? [];
  const isInside = (step: string | number): boolean => typeof step === 'number' || ruleField(step) !== undefined;
  return path.slice(0, path.findLastIndex((step) => !isInside(step)) + 1);
}

function inSets(install: HelmInstall): Holder[] {
  const { providerMajor } = install;
  const entries = install.values.sets
    .filter(({ name }) => name.kind === 'string' && !name.sensitive)
    .map((entry) => ({ entry, path: listPathOf(entry) }));
  return [...groupBy(entries, ({ path }) => formatPath(path)).values()].flatMap((group): Holder[] => {
    const [{ path, entry: first }] = group;
    const sets = group.map(({ entry }) => entry);
    const encoded = sets.filter(({ value }) => holdsRules(value));
    if (path.length === 0 || (encoded.length === 0 && sets.length === 1)) return [];

    const isLiteral = encoded.length === 0;
    const parsed = installValues({ documents: undefined, sets, providerMajor });
    const value = isLiteral ? valueAt(parsed.effective, path) : encodedRules(sets);
    if (!value || !holdsRules(value)) return [];
    // A bare comma makes Helm drop the rest of a value, so what was meant is not what we see.
    const isCut = isLiteral && sets.some((entry) => isCutShort(entry, install));
    const spans = sets.flatMap(({ span, name, value: given }) => [span, name.origin ?? span, given.origin ?? span]);
    return [
      {
        path,
        value: inheriting(value, ...sets.map(({ name }) => name), { conditional: isCut }),
        layers: sets.map((entry) => ({ kind: 'set', entry, tree: mapOf([]) })),
        at: first.name.origin ?? first.span,
        spans,
        isLiteral,
      },
    ];
  });
}

function isCutShort(entry: SetEntry, { providerMajor }: HelmInstall): boolean {
  const { assignments, error } = parseSet(entry, providerMajor);
  return error !== undefined || assignments.length !== 1;
}

/** Each entry gives a rule or a list of them as JSON or YAML. */
function encodedRules(sets: readonly SetEntry[]): Value {
  const values = sets.map(({ value }) => decoded(value));
  const items = values.flatMap((value) =>
    value.kind === 'list' ? value.items.map((item) => inheriting(item, value)) : [value],
  );
  const overrides = new Set(sets.map(({ name }) => toPlain(name))).size < sets.length;
  return { kind: 'list', items, open: overrides || values.some((value) => value.kind === 'list' && value.open) };
}

function requestOf(holder: Holder, install: HelmInstall): Request {
  const { path, value, layers, at, spans, isLiteral } = holder;
  const isCertain =
    !isOverridden(holder, install) && !isSwitchedOff(path, install) && !layers.some((layer) => layer.conditional);
  const rules = isCertain && !comesFromVariable(holder, install) ? rulesIn(value) : undefined;
  const isAsChartsWant = isLiteral && rules !== undefined && JSON.stringify(toPlain(value)) === JSON.stringify(rules);
  const removal = layers.map((layer): Step => ({ kind: 'remove-value', layer, path }));
  const failsApply = layers.some((layer) => layer.kind === 'set' && parseSet(layer.entry, install.providerMajor).error);
  return { at, spans, path, rules, failsApply, removal, movable: isAsChartsWant ? layers : undefined };
}

/** Lists replace each other, so rules that are given twice are not all wanted. */
function isOverridden({ path, layers }: Holder, install: HelmInstall): boolean {
  const own = new Set(layers.map((layer) => (layer.kind === 'set' ? layer.entry : layer)));
  return install.values.layers.some(
    (layer) => !own.has(layer.kind === 'set' ? layer.entry : layer) && valueAt(layer.tree, path) !== undefined,
  );
}

function isSwitchedOff(path: KeyPath, { values }: HelmInstall): boolean {
  const [parent] = path.slice(-2, -1);
  // An account that the chart does not create still needs its rules.
  if (typeof parent !== 'string' || /account/i.test(parent)) return false;
  return ['create', 'enabled'].some((name) => {
    const flag = valueAt(values.effective, [...path.slice(0, -1), name]);
    return flag !== undefined && (boolOf(flag) !== true || flag.assumed);
  });
}

/** Copying such rules would leave a variable that seems to control them and does not. */
function comesFromVariable({ value, at }: Holder, { declaredBy: { module } }: HelmInstall): boolean {
  const folderOf = (file: string): string => file.slice(0, file.lastIndexOf('/') + 1);
  const defaults = module.blocks('variable').map(({ span }) => span);
  return originsIn(value).some(
    (origin) =>
      /\.tfvars(?:\.json)?$/.test(origin.file) ||
      (/\.(?:tf|tofu)$/.test(origin.file) && folderOf(origin.file) !== folderOf(at.file)) ||
      defaults.some((span) => liesIn(origin, span)),
  );
}

function originsIn(value: Value): Span[] {
  const data = decoded(value);
  if (data.kind === 'list') return data.items.flatMap(originsIn);
  if (data.kind === 'map') return [...data.entries.values()].flatMap((entry) => originsIn(entry.value));
  const pieces = data.kind === 'string' ? (data.pieces ?? []) : [];
  return [data, ...pieces].flatMap(({ origin }) => origin ?? []);
}
