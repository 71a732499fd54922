import type { Model } from '../../model/model.ts';
import type { Manifest } from '../../model/objects.ts';
import { textOf } from '../../value/access.ts';
import { mayMatch } from '../../value/matching.ts';
import { findObjects, isBuiltIn } from './inventory.ts';

/**
 * Whether the manifest may be only a part of an object, applied over one that something else has made. That can be EKS,
 * as for CoreDNS's Deployment or the `gp2` class, or a chart, or another field manager.
 */
export function mayBePatch(manifest: Manifest, model: Model): boolean {
  const { address, kind, name, namespace, release, applyMethod } = manifest;
  if (release) return false;
  const mayComeWithCluster = isBuiltIn(manifest) && (namespace === undefined || textOf(namespace) === 'kube-system');
  if (mayComeWithCluster || applyMethod.fieldManager !== undefined) return true;
  return (
    applyMethod.appliesOverExisting &&
    findObjects(model, kind, manifest.target().cluster).some(
      ({ owner, name: other }) =>
        owner.address !== address && mayMatch(other, name) && model.mayWaitFor(manifest, owner),
    )
  );
}
