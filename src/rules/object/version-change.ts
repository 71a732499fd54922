import { findApiProvider, type ApiProvider } from '../../analysis/schemas/api-providers.ts';
import type { Model } from '../../model/model.ts';
import type { Manifest } from '../../model/objects.ts';
import type { Span } from '../../text/span.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { nonSensitiveText, textOf } from '../../value/access.ts';
import type { RuleContext } from '../rule.ts';

/** A change of the cluster's or the chart's version under an object that was there before. */
export interface VersionChange {
  /** Where the new version is typed. */
  readonly span: Span;
  readonly formerVersion: string;
  readonly formerProvider: ApiProvider;
  readonly formerManifest: Manifest;
}

export const identifyManifest = ({ address, key }: Manifest): string => `${address} ${key}`;

const indexManifests = memoizeWeak(
  (model: Model) => new Map(model.manifests().items.map((each) => [identifyManifest(each), each])),
);

export function findVersionChange(
  manifest: Manifest,
  { version }: ApiProvider,
  { base, catalog }: RuleContext,
): VersionChange | undefined {
  const formerManifest = base?.model && indexManifests(base.model).get(identifyManifest(manifest));
  if (!base?.model || !formerManifest || !version?.origin) return undefined;
  if (textOf(formerManifest.apiVersion) !== textOf(manifest.apiVersion)) return undefined;
  const formerProvider = findApiProvider(formerManifest, base.model, catalog);
  const formerVersion = nonSensitiveText(formerProvider?.version);
  if (!formerProvider || formerVersion === undefined || formerVersion === textOf(version)) return undefined;
  return { span: version.origin, formerVersion, formerProvider, formerManifest };
}
