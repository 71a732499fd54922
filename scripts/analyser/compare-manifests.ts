import { parseAllDocuments } from 'yaml';
import type { ChartManifest, ChartManifests } from '../../src/helm/chart/types.ts';
import { formatPath, textOf, valueAt } from '../../src/value/access.ts';
import { arrayItems, getProperty, isEmpty, isList, isMap } from '../../src/value/plain.ts';
import { toPieces } from '../../src/value/strings.ts';
import type { KeyPath, Plain, Value } from '../../src/value/value.ts';

export interface ManifestComparison {
  /** Objects that Helm rendered, and how many of them the analyser was certain of, by kind and name. */
  manifests: number;
  certain: number;
  /** The scalars in those objects that the analyser knew. */
  scalars: number;
  readonly wrong: string[];
}

/** Lines this deep are only found in a CRD's schema, and take most of the time to parse. */
const withoutSchema = (document: string): string =>
  /^kind: CustomResourceDefinition/m.test(document)
    ? document.replace(/^ {7,}(?!.{0,4}(?:name|namespace|path|port|service|clientConfig):( [\w"/-]+)?$).*\n/gm, '')
    : document;

function parseManifests(output: string): Plain[] {
  const documents = output
    .split(/^---.*$/m)
    .flatMap((text) => parseAllDocuments(withoutSchema(text), { uniqueKeys: false, logLevel: 'silent' }));
  return documents
    .map((document): Plain => document.toJS({ maxAliasCount: -1 }))
    .flatMap((plain) => (getProperty(plain, 'kind') === 'List' ? arrayItems(getProperty(plain, 'items')) : [plain]))
    .filter((plain) => getProperty(plain, 'kind') !== undefined);
}

const printed = (plain: Plain | undefined): string =>
  typeof plain === 'string' ? plain : JSON.stringify(plain ?? null);

/** The places where what Helm rendered is not one of the things that the derived value may be. */
function findDifferences(derived: Value, rendered: Plain | undefined, path: KeyPath = []): string[] {
  const differs = (claim: string): string[] => [
    `${formatPath(path)} is ${printed(rendered).slice(0, 80)}, not ${claim}`,
  ];
  if (derived.kind === 'unknown' || derived.assumed) return [];
  if (derived.kind === 'null') return isEmpty(rendered ?? null) ? [] : differs('empty');
  if (derived.kind === 'partial') {
    const missing = toPieces(derived).find((piece) => 'text' in piece && !printed(rendered).includes(piece.text));
    return missing ? differs(JSON.stringify(missing)) : [];
  }
  if (derived.kind === 'list') {
    const items = arrayItems(rendered);
    if (derived.open) {
      const missing = derived.items.filter((item) => items.every((other) => findDifferences(item, other).length > 0));
      return missing.some(({ kind }) => kind !== 'unknown') ? differs('a list with the known items') : [];
    }
    if (items.length !== derived.items.length) return differs(`${derived.items.length} items`);
    return derived.items.flatMap((item, at) => findDifferences(item, items[at], [...path, at]));
  }
  if (derived.kind === 'map') {
    const keys = new Set([...derived.entries.keys(), ...(isMap(rendered) ? Object.keys(rendered) : [])]);
    if (!isMap(rendered) && !isEmpty(rendered ?? null)) return differs('a map');
    return [...keys].flatMap((key) =>
      findDifferences(valueAt(derived, [key]) ?? { kind: 'null' }, getProperty(rendered, key), [...path, key]),
    );
  }
  const isSame = !isMap(rendered) && !isList(rendered) && textOf(derived) === String(rendered ?? '');
  return isSame ? [] : differs(JSON.stringify(textOf(derived)));
}

function countKnownScalars(value: Value): number {
  if (value.kind === 'list') return value.items.reduce((sum, item) => sum + countKnownScalars(item), 0);
  if (value.kind !== 'map') return textOf(value) === undefined ? 0 : 1;
  return [...value.entries.values()].reduce((sum, entry) => sum + countKnownScalars(entry.value), 0);
}

const nameIn = ({ header }: ChartManifest): Value => valueAt(header, ['metadata', 'name']) ?? { kind: 'null' };
const renderedName = (plain: Plain): Plain | undefined => getProperty(getProperty(plain, 'metadata'), 'name');

/** Checks every derived object against Helm's output, which includes tests and crds/. */
export function compareManifests({ manifests, complete }: ChartManifests, output: string): ManifestComparison {
  const rendered = parseManifests(output);
  const derived = manifests.filter((manifest) => manifest.rendered !== false);
  const mayBe = (manifest: ChartManifest, plain: Plain): boolean =>
    manifest.kind === getProperty(plain, 'kind') && findDifferences(nameIn(manifest), renderedName(plain)).length === 0;
  const result: ManifestComparison = { manifests: rendered.length, certain: 0, scalars: 0, wrong: [] };

  for (const plain of complete ? rendered : []) {
    if (derived.some((manifest) => mayBe(manifest, plain))) continue;
    result.wrong.push(`${printed(getProperty(plain, 'kind'))} ${printed(renderedName(plain))} was not foreseen`);
  }
  for (const manifest of derived) {
    const name = textOf(nameIn(manifest));
    if (!manifest.rendered || manifest.kind === undefined || name === undefined) continue;
    const differences = rendered
      .filter((plain) => mayBe(manifest, plain))
      .map((plain) => findDifferences(manifest.body, plain));
    const [fewest = ['is not rendered']] = differences.toSorted((a, b) => a.length - b.length);
    result.certain++;
    result.scalars += countKnownScalars(manifest.body);
    result.wrong.push(...fewest.map((difference) => `${manifest.kind} ${name} (${manifest.file}): ${difference}`));
  }
  return result;
}
