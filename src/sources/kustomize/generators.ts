// `configMapGenerator` and `secretGenerator`.
import { posix } from 'node:path';
import { fromPlain, mapFromEntries, string, textOf, toBoolean, unknown } from '../../value/access.ts';
import { fieldAt, itemsAt, textAt } from '../../value/fields.ts';
import { FlatText, joinPieces, toPieces } from '../../value/strings.ts';
import { withMember } from '../../value/transform.ts';
import type { MapEntry, MapValue, Value } from '../../value/value.ts';
import { markSecretData } from '../gitops/documents.ts';
import type { UnitFiles } from '../gitops/files.ts';
import { hasIdOf, listIds, withIdField, type Resource } from './resource.ts';
import { mergeMap } from './strategic-merge.ts';

export const GENERATOR_KINDS = { configMapGenerator: 'ConfigMap', secretGenerator: 'Secret' } as const;

interface GeneratorContext {
  readonly files: UnitFiles;
  readonly folder: string;
  /** The kustomization's `generatorOptions`. */
  readonly options?: Value;
}

const ENCRYPTED = /\bENC\[AES256_GCM,/;

/** Splits the `key=value` that a range of a text holds. */
function splitPair(flat: FlatText, start: number, end: number): MapEntry[] {
  const equals = flat.text.indexOf('=', start);
  if (equals < 0 || equals >= end) return [];
  const text = flat.text.slice(equals + 1, end);
  const marks = flat.marksOfRange(equals + 1, end);
  const value = ENCRYPTED.test(text) ? unknown('it is encrypted') : joinPieces(flat.piecesIn(equals + 1, end), marks);
  return [{ key: string(flat.text.slice(start, equals), flat.marksOfRange(start, equals)), value }];
}

function readData(generator: Value, { files, folder }: GeneratorContext): MapValue {
  const envFiles = [
    ...itemsAt(generator, 'envs'),
    ...[fieldAt(generator, 'env')].filter((path) => path !== undefined),
  ].map((path) => files.readText(posix.join(folder, textOf(path) ?? '')));
  const fromEnvFiles = envFiles.flatMap((text) => {
    const flat = new FlatText(text);
    const lines = [...flat.text.matchAll(/(?<=^\uFEFF?[ \t]*)[^\s#].*/gm)];
    return lines.flatMap(({ index, 0: line }) => splitPair(flat, index, index + line.length));
  });
  const literals = itemsAt(generator, 'literals').flatMap((literal) => {
    const flat = new FlatText(literal);
    return splitPair(flat, 0, flat.text.length).map(({ key, value }) => {
      const unquoted = /^(["'])([^]*)\1$/.exec(textOf(value) ?? '')?.[2];
      return { key, value: unquoted === undefined ? value : string(unquoted, { origin: value.origin }) };
    });
  });
  const fromFiles = itemsAt(generator, 'files').map((entry): MapEntry => {
    const [path = '', name = posix.basename(path)] = (textOf(entry) ?? '').split('=').toReversed();
    const text = files.readText(posix.join(folder, path));
    const value = ENCRYPTED.test(textOf(text) ?? '') ? unknown('it is encrypted') : text;
    return { key: string(name, { origin: entry.origin }), value };
  });
  const data = mapFromEntries([...fromEnvFiles, ...literals, ...fromFiles], { origin: generator.origin });
  return { ...data, open: envFiles.some(({ kind }) => kind === 'unknown') };
}

/** A Secret gets `stringData`, which the API server turns into the `data` that Kustomize prints, so its text keeps its origins. */
export function generate(
  resources: readonly Resource[],
  kind: string,
  generator: Value,
  context: GeneratorContext,
): readonly Resource[] {
  const name = fieldAt(generator, 'name');
  const at = name?.origin;
  if (!at) return resources;
  const options = [context.options, fieldAt(generator, 'options')];
  const mergeOption = (field: string): Value | undefined =>
    options
      .map((each) => fieldAt(each, field))
      .reduce((all, each) =>
        all?.kind === 'map' && each?.kind === 'map' ? mergeMap(all, each, false) : (each ?? all),
      );
  const dataField = kind === 'Secret' ? 'stringData' : 'data';
  const fields: [string[], Value | undefined][] = [
    [['apiVersion'], string('v1')],
    [['kind'], string(kind)],
    [['metadata', 'name'], name],
    [['metadata', 'namespace'], fieldAt(generator, 'namespace')],
    [['metadata', 'labels'], mergeOption('labels')],
    [['metadata', 'annotations'], mergeOption('annotations')],
    [['type'], kind === 'Secret' ? (fieldAt(generator, 'type') ?? fromPlain('Opaque')) : undefined],
    [[dataField], readData(generator, context)],
  ];
  const body = markSecretData(fields.reduce((map, [path, value]) => withMember(map, path, value), mapFromEntries([])));
  const needsHash = !options.some((each) => toBoolean(fieldAt(each, 'disableNameSuffixHash')));
  const generated: Resource = { kind, body, at, span: at, needsHash };
  context.files.noteSecrets(generated);

  const behavior = textAt(generator, 'behavior');
  if (behavior !== 'merge' && behavior !== 'replace') return [...resources, generated];
  const old = resources.find((resource) => hasIdOf(resource, body));
  if (!old) {
    // The object is in a base that cannot be read, or the build fails.
    const isNamesake = (each: Resource): boolean =>
      each.kind === kind && listIds(each).some((id) => id.name === textOf(name));
    const unknownData = withMember(body, [dataField], unknown('it changes an object that is not in view'));
    return [...resources.filter((each) => !isNamesake(each)), { ...generated, body: unknownData }];
  }
  const kept =
    behavior === 'merge' ? old.body : withMember(withMember(old.body, ['data'], undefined), [dataField], undefined);
  const addition = withMember(withMember(body, ['metadata', 'name'], undefined), ['metadata', 'namespace'], undefined);
  const merged = { ...old, body: mergeMap(kept, addition, true), needsHash: old.needsHash && needsHash };
  return resources.map((resource) => (resource === old ? merged : resource));
}

/** The hash stays unknown. A reference that Kustomize updates gets the same partly known name. */
export function appendHash(resource: Resource): Resource {
  const name = fieldAt(resource.body, 'metadata', 'name');
  if (!name || !resource.needsHash) return resource;
  const pieces = [...toPieces(name), { text: '-' }, { hole: unknown('Kustomize appends a hash') }];
  return { ...withIdField(resource, 'name', joinPieces(pieces, { origin: name.origin })), needsHash: false };
}
