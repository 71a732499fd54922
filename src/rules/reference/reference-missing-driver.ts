import { findInstalls, findObjects, listDeclaredObjects } from '../../analysis/objects/inventory.ts';
import { findProfile, PROFILES } from '../../catalog/find-profile.ts';
import type { AddonProfile } from '../../catalog/profile.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Cluster } from '../../model/cluster.ts';
import { isCertainlyOff } from '../../model/declaration.ts';
import type { Model } from '../../model/model.ts';
import { code } from '../../text/prose.ts';
import { nonSensitiveText, string, textOf, toBoolean, valueAt } from '../../value/access.ts';
import { mayMatch } from '../../value/matching.ts';
import { formatInstallLabel, formatObjectLabel } from '../common/wording.ts';
import type { Rule } from '../rule.ts';
import { listClassSettings } from './class-settings.ts';
import {
  EKS_STORAGE_CLASS,
  EKS_STORAGE_PROVISIONER,
  listClaimsOn,
  mayBindToDeclaredVolume,
  mayHaveUnlistedStorage,
} from './storage.ts';

const REPLACES_CLASS = "A class's provisioner cannot be changed in place, so the edit would replace the class.";

export const referenceMissingDriver: Rule = {
  id: 'reference-missing-driver',
  summary: 'No driver on the cluster provisions the volumes of a storage class',
  *check({ model }) {
    for (const cluster of model.clusters()) {
      if (cluster.definition) yield* [...checkClasses(cluster, model), ...checkBuiltInClass(cluster, model)];
    }
  },
};

interface MissingDriver extends Pick<Problem, 'noFix'> {
  readonly advice: string;
}

function mayBeInstalled(profile: AddonProfile, cluster: Cluster, model: Model): boolean {
  const driver = profile.csiDriver?.name ?? '';
  return (
    findInstalls(model, cluster).some((install) => install.name === undefined || findProfile(install) === profile) ||
    findObjects(model, 'CSIDriver', cluster).some(({ name }) => mayMatch(name, string(driver))) ||
    mayHaveUnlistedStorage(model, cluster, ['csi']) ||
    model.unseen.mayBeDeclaredElsewhere(profile.name)
  );
}

function findMissingDriver(provisioner: string, cluster: Cluster, model: Model): MissingDriver | undefined {
  const autoMode = cluster.definition?.autoMode;
  const profile = PROFILES.find(({ csiDriver }) => csiDriver && Object.values(csiDriver).includes(provisioner));
  if (!profile?.csiDriver) return undefined;
  const { name, autoModeName } = profile.csiDriver;
  if (provisioner === autoModeName) {
    const advice = `Only Auto Mode has that driver, and this cluster does not use it. Use ${code(name)} with ${code(profile.name)}.`;
    return isCertainlyOff(autoMode) && !cluster.compute().autoMode ? { advice, noFix: REPLACES_CLASS } : undefined;
  }
  if (mayBeInstalled(profile, cluster, model)) return undefined;
  return autoModeName && toBoolean(autoMode)
    ? {
        advice: `Auto Mode's own driver takes classes whose provisioner is ${code(autoModeName)}.`,
        noFix: REPLACES_CLASS,
      }
    : { advice: `Install ${code(profile.name)}.` };
}

function checkClasses(cluster: Cluster, model: Model): Problem[] {
  return listDeclaredObjects(model).flatMap((object) => {
    if (object.kind !== 'StorageClass' || object.conditional) return [];
    const provisioner = valueAt(object.body, ['provisioner']);
    const text = nonSensitiveText(provisioner);
    if (!text || provisioner?.assumed || object.target().cluster !== cluster || object.target().guessed) return [];
    const missing = findMissingDriver(text, cluster, model);
    if (!missing) return [];
    return [
      {
        address: object.owner.address,
        subject: object.key,
        certain: false,
        span: provisioner?.origin ?? object.at,
        title: `No driver on this cluster provisions ${code(text)}`,
        detail: `Claims of the ${formatObjectLabel(object)} will stay pending. ${missing.advice}`,
        noFix: missing.noFix,
      },
    ];
  });
}

function checkBuiltInClass(cluster: Cluster, model: Model): Problem[] {
  const ofObjects = listClaimsOn(cluster, model).map(({ className, object }) => ({
    className,
    owner: object.owner,
    label: `the ${formatObjectLabel(object)}`,
    at: object.at,
  }));
  const ofValues = listClassSettings(model)
    .filter(({ release }) => release.target().cluster === cluster && !release.target().guessed)
    .map(({ className, release }) => ({
      className,
      owner: release,
      label: formatInstallLabel(release),
      at: release.at,
    }));
  const claim = [...ofObjects, ...ofValues].find(
    ({ className }) => textOf(className) === EKS_STORAGE_CLASS && !className?.assumed,
  );
  if (!claim?.className) return [];
  const { className, owner, label, at } = claim;
  const isRedefined = findObjects(model, 'StorageClass', cluster).some(({ name }) => mayMatch(name, className));
  if (isRedefined || mayBindToDeclaredVolume(model, cluster, className)) return [];
  const missing = findMissingDriver(EKS_STORAGE_PROVISIONER, cluster, model);
  if (!missing) return [];
  return [
    {
      address: owner.address,
      subject: EKS_STORAGE_CLASS,
      certain: false,
      span: className.origin ?? at,
      title: `No driver on this cluster provisions the class ${code(EKS_STORAGE_CLASS)}`,
      detail: `EKS creates that class but not its driver, so the claims of ${label} will stay pending. ${missing.advice}`,
    },
  ];
}
