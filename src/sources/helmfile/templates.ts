// helmfile's templates. A function that runs a command or reads the environment or a secret store gives an unknown value.
import { posix } from 'node:path';
import type { Dialect } from '../../helm/render/template.ts';
import { mapFromEntries, string, textOf, unknown, valueAt } from '../../value/access.ts';
import { mapLeaves } from '../../value/transform.ts';
import type { MapValue, Value } from '../../value/value.ts';
import { decodeYaml } from '../../value/yaml.ts';
import { code } from '../../text/prose.ts';
import { hideUnreadableValues } from '../gitops/documents.ts';
import type { UnitFiles } from '../gitops/files.ts';
import { expandGlob, isGlob } from '../gitops/globs.ts';
import { renderTemplate } from '../gitops/template.ts';
import { FlatText } from '../../value/strings.ts';

export const REMOTE_PATH = /^git::|:\/\//;

/** What a template can see. */
export interface Scope {
  readonly files: UnitFiles;
  /** Where its relative paths start. */
  readonly folder: string;
  readonly environment: string;
  readonly values: Value;
  readonly release?: MapValue;
}

export const toMap = (fields: Readonly<Record<string, Value | undefined>>): MapValue =>
  mapFromEntries(Object.entries(fields).flatMap(([key, value]) => (value ? [{ key: string(key), value }] : [])));

/** A helmfile is rendered before its releases are known, so these actions are left for each release to fill in. */
const DEFERRED_RELEASE = toMap(
  Object.fromEntries(['Name', 'Namespace', 'Chart'].map((field) => [field, string(`{{ .Release.${field} }}`)])),
);

function createFunctions({ files, folder }: Scope): Dialect['functions'] {
  const fromEnvironment = ([name]: readonly Value[]): Value =>
    unknown(`it comes from the environment variable ${code(textOf(name) ?? '')}`);
  function get([path, ...rest]: readonly Value[]): Value | undefined {
    const keys = textOf(path)?.split('.');
    return keys && (valueAt(rest.at(-1), keys) ?? (rest.length > 1 ? rest[0] : undefined));
  }
  function readFile([path]: readonly Value[]): Value | undefined {
    const name = textOf(path);
    return name === undefined || posix.isAbsolute(name) ? undefined : files.readText(posix.join(folder, name));
  }
  return new Map([
    ['env', fromEnvironment],
    ['requiredEnv', fromEnvironment],
    ['get', get],
    ['getOrNil', ([path = string(''), map = string('')]) => get([path, { kind: 'null' }, map])],
    ['readFile', readFile],
  ]);
}

export function render(text: Value, scope: Scope): Value {
  const { values, environment, release = DEFERRED_RELEASE } = scope;
  const root = toMap({
    Values: values,
    StateValues: values,
    Environment: toMap({ Name: string(environment), Values: values }),
    Release: release,
  });
  return renderTemplate(text, root, createFunctions(scope));
}

/** helmfile replaces a `ref+` address with the secret that it names. */
const hideSecretReferences = (value: Value): Value =>
  mapLeaves(value, (leaf) =>
    /ref\+\w+:\/\//.test(textOf(leaf) ?? '') ? unknown('it comes from a secret store', { origin: leaf.origin }) : leaf,
  );

export function decode(text: Value): Value {
  const decoded = decodeYaml(text, 'helm');
  if ('error' in decoded) return unknown(`its YAML cannot be parsed: ${decoded.error}`);
  return hideSecretReferences(hideUnreadableValues(decoded.value, new FlatText(text).text));
}

/** The files that an entry of a list names. Undefined if they are unknown or outside the repository. */
export function resolvePaths(entry: Value, { files, folder }: Scope): string[] | undefined {
  const written = textOf(entry);
  if (written === undefined || REMOTE_PATH.test(written) || posix.isAbsolute(written)) return undefined;
  const path = posix.join(folder, written);
  return isGlob(written) ? expandGlob(files, path) : [path];
}

export interface ValuesList {
  readonly layers: Value[];
  readonly missing: { readonly entry: Value; readonly path: string }[];
}

/** Reads a list of inline maps and of files. A missing file is unknown unless it is optional, since it may be generated. */
export function readValuesList(
  list: Value | undefined,
  scope: Scope,
  { isOptional = false, isSecret = false } = {},
): ValuesList {
  const result: ValuesList = { layers: [], missing: [] };
  for (const entry of list?.kind === 'list' ? list.items : []) {
    const paths = entry.kind === 'map' ? [] : resolvePaths(entry, scope);
    if (entry.kind === 'map') result.layers.push(entry);
    else if (!paths && entry.kind !== 'null')
      result.layers.push(unknown('a values file is unknown or outside the repository'));
    for (const path of paths ?? []) {
      const file = scope.files.read(path);
      const isMissing = 'failure' in file && file.failure === 'missing';
      if (isMissing && isOptional) continue;
      if (isMissing) result.missing.push({ entry, path });
      const layer = path.endsWith('.gotmpl')
        ? decode(render(scope.files.readText(path), { ...scope, folder: posix.dirname(path) }))
        : hideSecretReferences(scope.files.readYaml(path));
      result.layers.push(isSecret ? markSecret(layer, scope.files) : layer);
    }
  }
  if (list && (list.kind !== 'list' || list.open)) result.layers.push(unknown('a template decides which values apply'));
  return result;
}

const markSecret = (layer: Value, files: UnitFiles): Value =>
  mapLeaves(layer, (leaf) => {
    if (leaf.kind === 'string' && leaf.origin) files.secrets.push(leaf.origin);
    return { ...leaf, sensitive: true };
  });
