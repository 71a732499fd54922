import type { Catalog } from '../catalog/types.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { Configuration } from '../terraform/types.ts';
import { possibleMajors } from '../terraform/versions.ts';
import { addonResources } from './adapters/eks-addon.ts';
import { helmReleases } from './adapters/helm-release.ts';
import { lazy } from './lazy.ts';
import type { HelmMajor, Model } from './model.ts';

const HELM_MAJORS: HelmMajor[] = [2, 3];

export function buildModel(configuration: Configuration, catalog: Catalog, snapshot: Snapshot): Model {
  const helmMajors = lazy(() => {
    const possible = possibleMajors(configuration.providerVersion('helm'), HELM_MAJORS);
    return HELM_MAJORS.filter((major) => possible.includes(major));
  });
  const context = { configuration, catalog, snapshot, helmMajors };
  return { configuration, helmMajors, installs: [...helmReleases(context), ...addonResources(context)] };
}
