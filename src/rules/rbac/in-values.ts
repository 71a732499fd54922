// Rules under a key that the chart does not read.
import { toRuleField } from '../../sources/terraform/kubernetes/rbac-rules.ts';
import type { FixStep } from '../../findings/intent.ts';
import { computeInstallValues } from '../../helm/values/install-values.ts';
import { parseSet } from '../../helm/values/set.ts';
import type { ValuesLayer, SetEntry } from '../../helm/values/types.ts';
import { groupBy } from '../../util/group.ts';
import { isSpanWithin, type Span } from '../../text/span.ts';
import {
  toBoolean,
  formatPath,
  inheritMarks,
  mapFromEntries,
  possibleValues,
  string,
  toPlain,
  valueAt,
} from '../../value/access.ts';
import type { KeyPath, MapEntry, Value } from '../../value/value.ts';
import type { ChartContract } from '../../analysis/keys/chart-contract.ts';
import { decodeIfRulesText, holdsRules, readRuleList, type RbacRequest } from './request.ts';
import type { TerraformHelmInstall } from '../../sources/terraform/model.ts';

/** A key that holds rules, and what writes it: one document, or some `set` entries. */
interface RulesKey {
  readonly path: KeyPath;
  readonly value: Value;
  readonly layers: readonly ValuesLayer[];
  readonly at: Span;
  readonly spans: readonly Span[];
  /** Helm reads the value as we do. */
  readonly isLiteral: boolean;
}

export function findRequestsInValues(
  install: TerraformHelmInstall,
  getContract: () => ChartContract | undefined,
): RbacRequest[] {
  const documents = install.values.layers.filter(({ kind, injected }) => kind === 'document' && !injected);
  const rulesKeys = [
    ...documents.flatMap((layer) => findRulesKeysInDocument(install, layer, layer.tree, [])),
    ...findRulesKeysInSets(install),
  ];
  return rulesKeys
    .filter(({ path }) => getContract()?.isUnusedInAllVersions(path))
    .map((rulesKey) => toRbacRequest(rulesKey, install));
}

function findRulesKeysInDocument(
  install: TerraformHelmInstall,
  layer: ValuesLayer,
  parent: Value,
  above: readonly MapEntry[],
): RulesKey[] {
  return possibleValues(parent).flatMap((map) => {
    // A whole manifest is not about the release's own account.
    if (map.kind !== 'map' || map.entries.has('apiVersion')) return [];
    return [...map.entries.values()].flatMap((entry): RulesKey[] => {
      if (entry.key.sensitive || entry.value.aliased) return [];
      const chain = [...above, entry];
      const value = inheritMarks(entry.value, map, entry.key);
      if (!holdsRules(value)) return findRulesKeysInDocument(install, layer, value, chain);
      const at = entry.key.origin ?? install.at;
      const emptied = above.filter((ancestor) => holdsOnlyRules(ancestor.value)).map(({ key }) => key.origin);
      const spans = [at, ...emptied, ...listKeyOrigins(value)].filter((span) => span !== undefined);
      return [{ path: chain.map(({ key }) => key.value), value, layers: [layer], at, spans, isLiteral: true }];
    });
  });
}

const holdsOnlyRules = (value: Value): boolean =>
  holdsRules(value) ||
  (value.kind === 'map' && [...value.entries.values()].every((entry) => holdsOnlyRules(entry.value)));

const listKeyOrigins = (value: Value): (Span | undefined)[] =>
  value.kind === 'map' ? Array.from(value.entries.values(), ({ key }) => key.origin) : [];

/** `a.rules` for `a.rules`, `a.rules[0]` and `a.rules[0].verbs[1]`. */
function ruleListPath(entry: SetEntry): KeyPath {
  const [assignment] = parseSet({ ...entry, channel: 'set', type: undefined, value: string('') }).assignments;
  const path = assignment?.path.map((step) => (typeof step === 'number' ? step : step.value)) ?? [];
  const isInside = (step: string | number): boolean => typeof step === 'number' || toRuleField(step) !== undefined;
  return path.slice(0, path.findLastIndex((step) => !isInside(step)) + 1);
}

function findRulesKeysInSets(install: TerraformHelmInstall): RulesKey[] {
  const { providerMajor } = install;
  const entries = install.values.sets
    .filter(({ name }) => name.kind === 'string' && !name.sensitive)
    .map((entry) => ({ entry, path: ruleListPath(entry) }));
  return [...groupBy(entries, ({ path }) => formatPath(path)).values()].flatMap((group): RulesKey[] => {
    const [{ path, entry: first }] = group;
    const sets = group.map(({ entry }) => entry);
    const encoded = sets.filter(({ value }) => holdsRules(value));
    if (path.length === 0 || (encoded.length === 0 && sets.length === 1)) return [];

    const isLiteral = encoded.length === 0;
    const parsed = computeInstallValues({ documents: undefined, sets, providerMajor });
    const value = isLiteral ? valueAt(parsed.effective, path) : decodeRuleEntries(sets);
    if (!value || !holdsRules(value)) return [];
    // A bare comma makes Helm drop the rest of a value, so what was meant is not what we see.
    const isCut = isLiteral && sets.some((entry) => isCutShort(entry, install));
    const spans = sets.flatMap(({ span, name, value: given }) => [span, name.origin ?? span, given.origin ?? span]);
    return [
      {
        path,
        value: inheritMarks(value, ...sets.map(({ name }) => name), { conditional: isCut }),
        layers: sets.map((entry) => ({ kind: 'set', entry, tree: mapFromEntries([]) })),
        at: first.name.origin ?? first.span,
        spans,
        isLiteral,
      },
    ];
  });
}

function isCutShort(entry: SetEntry, { providerMajor }: TerraformHelmInstall): boolean {
  const { assignments, error } = parseSet(entry, providerMajor);
  return error !== undefined || assignments.length !== 1;
}

/** Each entry gives a rule or a list of them as JSON or YAML. */
function decodeRuleEntries(sets: readonly SetEntry[]): Value {
  const values = sets.map(({ value }) => decodeIfRulesText(value));
  const items = values.flatMap((value) =>
    value.kind === 'list' ? value.items.map((item) => inheritMarks(item, value)) : [value],
  );
  const overrides = new Set(sets.map(({ name }) => toPlain(name))).size < sets.length;
  return { kind: 'list', items, open: overrides || values.some((value) => value.kind === 'list' && value.open) };
}

function toRbacRequest(rulesKey: RulesKey, install: TerraformHelmInstall): RbacRequest {
  const { path, value, layers, at, spans, isLiteral } = rulesKey;
  const isCertain =
    !isOverridden(rulesKey, install) && !isSwitchedOff(path, install) && !layers.some((layer) => layer.conditional);
  const rules = isCertain && !comesFromVariable(rulesKey, install) ? readRuleList(value) : undefined;
  const isAsChartsWant = isLiteral && rules !== undefined && JSON.stringify(toPlain(value)) === JSON.stringify(rules);
  const removal = layers.map((layer): FixStep => ({ kind: 'remove-value', layer, path }));
  const failsApply = layers.some((layer) => layer.kind === 'set' && parseSet(layer.entry, install.providerMajor).error);
  return { at, spans, path, rules, failsApply, removal, movable: isAsChartsWant ? layers : undefined };
}

/** Lists replace each other, so rules that are given twice are not all wanted. */
function isOverridden({ path, layers }: RulesKey, install: TerraformHelmInstall): boolean {
  const own = new Set(layers.map((layer) => (layer.kind === 'set' ? layer.entry : layer)));
  return install.values.layers.some(
    (layer) => !own.has(layer.kind === 'set' ? layer.entry : layer) && valueAt(layer.tree, path) !== undefined,
  );
}

function isSwitchedOff(path: KeyPath, { values }: TerraformHelmInstall): boolean {
  const [parent] = path.slice(-2, -1);
  // An account that the chart does not create still needs its rules.
  if (typeof parent !== 'string' || /account/i.test(parent)) return false;
  return ['create', 'enabled'].some((name) => {
    const flag = valueAt(values.effective, [...path.slice(0, -1), name]);
    return flag !== undefined && (toBoolean(flag) !== true || flag.assumed);
  });
}

/** Copying such rules would leave a variable that seems to control them and does not. */
function comesFromVariable({ value, at }: RulesKey, { declaredBy: { module } }: TerraformHelmInstall): boolean {
  const parentFolder = (file: string): string => file.slice(0, file.lastIndexOf('/') + 1);
  const defaults = module.blocks('variable').map(({ span }) => span);
  return collectOrigins(value).some(
    (origin) =>
      /\.tfvars(?:\.json)?$/.test(origin.file) ||
      (/\.(?:tf|tofu)$/.test(origin.file) && parentFolder(origin.file) !== parentFolder(at.file)) ||
      defaults.some((span) => isSpanWithin(origin, span)),
  );
}

function collectOrigins(value: Value): Span[] {
  const data = decodeIfRulesText(value);
  if (data.kind === 'list') return data.items.flatMap(collectOrigins);
  if (data.kind === 'map') return [...data.entries.values()].flatMap((entry) => collectOrigins(entry.value));
  const pieces = data.kind === 'string' ? (data.pieces ?? []) : [];
  return [data, ...pieces].flatMap(({ origin }) => origin ?? []);
}
