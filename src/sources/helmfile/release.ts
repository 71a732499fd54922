// Reads a release of a helmfile into Helm's terms: its chart, its layers of values and its `set` entries.
import type { SetEntry } from '../../helm/values/types.ts';
import { code } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import {
  fromPlain,
  inheritMarks,
  mapFromEntries,
  string,
  textOf,
  toBoolean,
  unknown,
  valueAt,
} from '../../value/access.ts';
import { listItems, NOT_GIVEN } from '../../value/collections.ts';
import { fieldAt, itemsAt, textAt } from '../../value/fields.ts';
import { FlatText, joinPieces, toPieces } from '../../value/strings.ts';
import type { MapEntry, MapValue, Value } from '../../value/value.ts';
import type { ReleaseSettings } from '../gitops/release.ts';
import { renderFields, replaceMatches } from '../gitops/template.ts';
import { findRepository, findSetting, isFileOptional, type State } from './state.ts';
import { readValuesList, render, toMap, type Scope } from './templates.ts';

const MAX_INHERITANCE_DEPTH = 5;
const MAX_INHERITED = 5;
/** The fields by which helmfile changes what the chart has rendered. */
const REWRITING_FIELDS = ['strategicMergePatches', 'jsonPatches', 'transformers', 'postRenderer', 'forceNamespace'];
/** The fields that helmfile renders once more for each release. Inline `values` are not rendered again. */
const TEMPLATED_FIELDS = /^(?:name|namespace|chart|version|secrets|needs|set|\w+Template)$/;

/** Files with such names are usually kept out of Git on purpose. */
const UNCOMMITTED_FILE = /local|secret|generated|private/i;

export interface Release {
  readonly state: State;
  /** The item of `releases` as it is written. */
  readonly written: MapValue;
  /** With its templates inherited and rendered. */
  readonly fields: MapValue;
  readonly scope: Scope;
}

/** A release's own fields win over a template's, but lists are joined, the template's first. */
function inherit(release: MapValue, state: State, depth = 0): MapValue {
  const entries = new Map<string, MapEntry>();
  const add = (name: string, entry: MapEntry): void => {
    const [earlier, { value }] = [entries.get(name)?.value, entry];
    const isJoined = earlier?.kind === 'list' && value.kind === 'list';
    entries.set(
      name,
      isJoined
        ? { ...entry, value: { ...value, items: [...earlier.items, ...value.items], open: earlier.open || value.open } }
        : entry,
    );
  };
  let { open } = release;
  const list = release.entries.get('inherit')?.value;
  for (const [at, item] of (list?.kind === 'map' ? [list] : itemsAt(list)).entries()) {
    const template = findSetting(state, 'templates', textAt(item, 'template') ?? '');
    const excepted = new Set(itemsAt(item, 'except').map(textOf));
    if (template?.kind !== 'map' || depth >= MAX_INHERITANCE_DEPTH || at >= MAX_INHERITED) open = true;
    else
      for (const [name, entry] of inherit(template, state, depth + 1).entries)
        if (!excepted.has(name)) add(name, entry);
  }
  for (const [name, entry] of release.entries) add(name, entry);
  return { ...release, entries, open };
}

export function expandRelease(written: MapValue, state: State): Release {
  const merged = inherit(written, state);
  const describe = (from: MapValue): Scope => {
    const [Name, Namespace, Chart, Labels] = ['name', 'namespace', 'chart', 'labels'].map((key) => fieldAt(from, key));
    return { ...state.scope, release: toMap({ Name, Namespace, Chart, Labels }) };
  };
  function renderAll(scope: Scope): MapValue {
    const entries = Array.from(merged.entries.values(), ({ key, value }): MapEntry => {
      if (TEMPLATED_FIELDS.test(key.value)) return { key, value: renderFields(value, (text) => render(text, scope)) };
      if (key.value !== 'values' || value.kind !== 'list') return { key, value };
      return { key, value: { ...value, items: value.items.map((item) => render(item, scope)) } };
    });
    return { ...merged, entries: mapFromEntries(entries).entries };
  }
  // One field may use another that is itself a template, as a values path uses a namespace made from the name.
  const fields = renderAll(describe(renderAll(describe(merged))));
  return { state, written, fields, scope: describe(fields) };
}

/** Undefined when that is unknown. */
export function isInstalled({ fields, scope }: Release): boolean | undefined {
  const given = (name: string): Value | undefined => fields.entries.get(name)?.value;
  const condition = given('condition');
  const enabled = condition && (valueAt(scope.values, textOf(condition)?.split('.') ?? []) ?? fromPlain(false));
  const switches = [given('installedTemplate') ?? given('installed'), enabled].flatMap((each) =>
    each ? [toBoolean(each)] : [],
  );
  return switches.includes(false) ? false : switches.includes(undefined) ? undefined : true;
}

function readChartAddress({ fields, state }: Release): Pick<ReleaseSettings, 'repository' | 'chartName'> {
  const chart = fieldAt(fields, 'chart') ?? NOT_GIVEN;
  const [alias = '', ...rest] = textOf(chart)?.split('/') ?? [];
  const declared = rest.length > 0 ? findRepository(state, alias) : undefined;
  if (!declared) return { chartName: chart };
  const flat = new FlatText(chart);
  const chartName = inheritMarks(
    joinPieces(flat.piecesIn(alias.length + 1, flat.text.length), { origin: chart.origin }),
    chart,
  );
  const url = fieldAt(declared, 'url') ?? NOT_GIVEN;
  const needsScheme = toBoolean(fieldAt(declared, 'oci')) && !textOf(url)?.includes('://');
  return {
    chartName,
    repository: needsScheme ? joinPieces([{ text: 'oci://' }, ...toPieces(url)], { origin: url.origin }) : url,
  };
}

const escapeForSet = (value: Value): Value =>
  replaceMatches(value, /[,{}]/g, ([character]) => string(`\\${character}`));

function readSets({ fields }: Release, at: Span): SetEntry[] {
  return ['setTemplate', 'set', 'setString'].flatMap((field) => {
    const { items, hidden } = listItems(fields.entries.get(field)?.value);
    return [...items, ...(hidden === undefined ? [] : [unknown(hidden)])].flatMap((item): SetEntry[] => {
      const [value, list] = [fieldAt(item, 'value'), fieldAt(item, 'values')];
      const entry = {
        name: fieldAt(item, 'name') ?? NOT_GIVEN,
        type: field === 'setString' ? string('string') : undefined,
        span: item.origin ?? at,
      };
      if (value && textOf(value) !== '') return [{ ...entry, channel: 'set', value: escapeForSet(value) }];
      if (fieldAt(item, 'file')) return [{ ...entry, channel: 'set', value: unknown('it is the text of a file') }];
      // helmfile passes nothing for an empty value.
      return list ? [{ ...entry, channel: 'set_list', value: renderFields(list, escapeForSet) }] : [];
    });
  });
}

export const hasHooks = ({ fields, state }: Release): boolean =>
  fieldAt(fields, 'hooks') !== undefined || findSetting(state, 'hooks') !== undefined;

export function readReleaseSettings(release: Release, at: Span): Omit<ReleaseSettings, 'target'> {
  const { fields, written, state, scope } = release;
  const setting = (name: string): Value | undefined =>
    fieldAt(fields, name) ?? findSetting(state, 'helmDefaults', name);
  const isOptional = isFileOptional(fieldAt(fields, 'missingFileHandler') ?? findSetting(state, 'missingFileHandler'));
  const lists = ['valuesTemplate', 'values', 'secrets'].map((field) => {
    const list = fields.entries.get(field)?.value;
    return readValuesList(list?.kind === 'null' ? undefined : list, scope, {
      isOptional,
      isSecret: field === 'secrets',
    });
  });
  const namespace = findSetting(state, 'namespace') ?? fieldAt(fields, 'namespace');
  // A hook may write the file, and the default environment may never be applied.
  const isCertainlyNeeded = ({ entry }: { entry: Value }): boolean =>
    !hasHooks(release) &&
    !UNCOMMITTED_FILE.test(textOf(entry) ?? '') &&
    (scope.environment !== 'default' || !textOf(entry)?.includes('default'));
  const skipsSchema = setting('skipSchemaValidation');
  return {
    ...readChartAddress(release),
    chartFolder: scope.folder,
    version: fieldAt(fields, 'version'),
    releaseName: fieldAt(fields, 'name') ?? NOT_GIVEN,
    namespace: namespace ?? unknown(`the release gives no ${code('namespace')}`),
    namespaceAt: namespace?.origin,
    layers: [
      ...lists.flatMap(({ layers }) => layers),
      ...(fields.open ? [unknown('a template may add to the release')] : []),
    ],
    sets: readSets(release, written.origin ?? at),
    missingValuesFiles: lists.flatMap(({ missing }) =>
      missing.filter(isCertainlyNeeded).map((each) => ({ ...each, certain: false })),
    ),
    options: {
      wait: setting('wait'),
      createNamespace: setting('createNamespace') ?? fromPlain(true),
      skipCrds: setting('skipCRDs'),
      reuseValues: setting('reuseValues'),
      takeOwnership: setting('takeOwnership'),
      skipsSchema: skipsSchema !== undefined && toBoolean(skipsSchema) !== false,
      hasPostRenderer: REWRITING_FIELDS.some((field) => setting(field)),
      hasOwnOciSyntax: true,
    },
  };
}
