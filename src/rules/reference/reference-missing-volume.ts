import { listDeclaredObjects, type ClusterObject } from '../../analysis/objects/inventory.ts';
import { mayBePatch } from '../../analysis/objects/patches.ts';
import { findClaimTemplates, findPodSpec } from '../../analysis/objects/pods.ts';
import { listRenderedObjects } from '../../analysis/objects/rendered.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Model } from '../../model/model.ts';
import { readApiGroup } from '../../model/objects.ts';
import { code, findClosestName, joinSentences } from '../../text/prose.ts';
import { nonSensitiveText, textOf, valueAt } from '../../value/access.ts';
import { getMember, listItems, NOT_GIVEN } from '../../value/collections.ts';
import { mayMatch } from '../../value/matching.ts';
import type { Value } from '../../value/value.ts';
import { formatObjectLabel } from '../common/wording.ts';
import type { Rule } from '../rule.ts';
import { listReleasesWithKey } from './releases.ts';

export const referenceMissingVolume: Rule = {
  id: 'reference-missing-volume',
  summary: 'A container mounts a volume that its pod does not have',
  *check({ model }) {
    const rendered = listReleasesWithKey(model, /mounts?$|containers$|^sidecars$/i).flatMap(
      (release) => listRenderedObjects(release).items,
    );
    const reported = new Set<string>();
    const whole = listDeclaredObjects(model).filter((object) => !isPartialWorkload(object, model));
    for (const problem of [...whole, ...rendered].flatMap(checkMounts)) {
      // One value can feed the containers of several workloads.
      const key = `${problem.address} ${problem.subject}`;
      if (!reported.has(key)) yield problem;
      reported.add(key);
    }
  },
};

/** A whole workload of the `apps` group has a selector. A patch may mount a volume that the live object has already. */
const isPartialWorkload = ({ manifest }: ClusterObject, model: Model): boolean =>
  manifest !== undefined &&
  readApiGroup(manifest) === 'apps' &&
  manifest.namespace !== undefined &&
  !valueAt(manifest.body, ['spec', 'selector']) &&
  mayBePatch(manifest, model);

function checkMounts(object: ClusterObject): Problem[] {
  const pod = findPodSpec(object);
  const [volumes, claims] = [listItems(getMember(pod, 'volumes')), listItems(pod && findClaimTemplates(object))];
  if (!pod || volumes.hidden || claims.hidden || object.isOptional) return [];
  const names = [
    ...volumes.items.map((volume) => getMember(volume, 'name') ?? NOT_GIVEN),
    ...claims.items.map((claim) => valueAt(claim, ['metadata', 'name']) ?? NOT_GIVEN),
  ];
  const mounts = ['initContainers', 'containers']
    .flatMap((key) => listItems(getMember(pod, key)).items)
    .flatMap((container) => listItems(getMember(container, 'volumeMounts')).items)
    .flatMap((mount) => getMember(mount, 'name') ?? []);
  // A mount that a published chart writes itself has no origin, and is not the user's to mend.
  const missing = mounts.filter((mount) => mount.origin && !names.some((name) => mayMatch(name, mount)));
  const unused = names.filter((name) => !mounts.some((mount) => mayMatch(name, mount)));
  const isAssumed = volumes.assumed || claims.assumed || names.some(({ assumed }) => assumed);
  return missing.flatMap((mount) => describeMount(object, mount, unused, isAssumed));
}

function describeMount(object: ClusterObject, mount: Value, unused: readonly Value[], isAssumed: boolean): Problem[] {
  const name = nonSensitiveText(mount);
  // The default that leaves the volume out may be the one that leaves the mount out too.
  if (name === undefined || (mount.conditional && (isAssumed || mount.assumed))) return [];
  if (!object.manifest && object.release?.callerMaySupplyValues()) return [];
  const closest = findClosestName(
    name,
    unused.flatMap((each) => (each.sensitive ? [] : (textOf(each) ?? []))),
  );
  const isPinned = object.manifest !== undefined || object.release?.chart?.version.kind === 'exact';
  return [
    {
      address: object.owner.address,
      subject: name,
      // A webhook can add a volume to a bare pod before the pod is validated.
      certain: isPinned && !isAssumed && !mount.assumed && !mount.conditional && object.kind !== 'Pod',
      span: mount.origin ?? object.at,
      title: `No volume is named ${code(name)}`,
      detail: joinSentences(
        `The ${formatObjectLabel(object)} mounts it, so Kubernetes will refuse that object.`,
        closest && `The volume ${code(closest)} is not mounted, and may be the one that is meant.`,
        'Add the volume, or remove the mount.',
      ),
    },
  ];
}
