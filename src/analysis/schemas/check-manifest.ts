import type { Schema } from '../../catalog/apis/format.ts';
import { readApiGroup, type Manifest } from '../../model/objects.ts';
import { getOrCreate, memoizeWeak } from '../../util/memoize.ts';
import { formatPath, textOf } from '../../value/access.ts';
import type { ApiProvider } from './api-providers.ts';
import type { SchemaFault } from './fault.ts';
import { validateObject } from './validate.ts';

// An object whose provider is not pinned is looked up in hundreds of releases, by several rules.
const schemasByKind = memoizeWeak((_releases: ApiProvider['releases']) => new Map<string, readonly Schema[]>());

/** The distinct schemas that the provider's releases have for a kind under an API version, newest first. */
export const listSchemas = (
  { releases }: Pick<ApiProvider, 'releases'>,
  apiVersion: string,
  kind: string,
): readonly Schema[] =>
  getOrCreate(schemasByKind(releases), `${apiVersion} ${kind}`, () => [
    ...new Set(releases.toReversed().flatMap((release) => release.findSchema(apiVersion, kind) ?? [])),
  ]);

/** Tells a fault from the others of its object, whichever version's schema found it. */
export const identifyFault = (fault: SchemaFault): string =>
  formatPath(fault.kind === 'missing-field' ? [...fault.path, fault.name] : fault.path);

/** Returns the faults that every release which serves the kind finds in the object, as the newest of them words them. */
export function findSchemaFaults(
  manifest: Manifest,
  provider: Pick<ApiProvider, 'releases' | 'isBuiltIn'>,
  apiVersion = textOf(manifest.apiVersion) ?? '',
): SchemaFault[] {
  const options = {
    group: readApiGroup(manifest) ?? '',
    kind: manifest.kind,
    isBuiltIn: provider.isBuiltIn,
    // A tool that fetches the kind's schema while it plans does so to convert the values.
    convertsScalars: manifest.applyMethod.needsKindToPlan,
  };
  const [newest, ...older] = listSchemas(provider, apiVersion, manifest.kind);
  let faults = newest ? validateObject(manifest.body, newest, options) : [];
  for (const schema of older) {
    if (faults.length === 0) break;
    const shared = new Set(validateObject(manifest.body, schema, options).map(identifyFault));
    faults = faults.filter((fault) => shared.has(identifyFault(fault)));
  }
  return faults;
}
