import { areValuesFinal } from '../../analysis/installs/values-completeness.ts';
import {
  findInstalls,
  findObjects,
  listDeclaredObjects,
  type ClusterObject,
} from '../../analysis/objects/inventory.ts';
import { mayBePatch } from '../../analysis/objects/patches.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { ReleaseSelectors } from '../../catalog/profile.ts';
import type { Problem } from '../../findings/finding.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import type { HelmInstall } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { readApiGroup } from '../../model/objects.ts';
import { code } from '../../text/prose.ts';
import { groupBy } from '../../util/group.ts';
import { formatPath, nonSensitiveText, toBoolean, valueAt } from '../../value/access.ts';
import { mayMatch } from '../../value/matching.ts';
import { formatObjectLabel } from '../common/wording.ts';
import type { Rule } from '../rule.ts';

export const referenceNotSelected: Rule = {
  id: 'reference-not-selected',
  summary: 'A monitor or an alert rule lacks the label by which Prometheus selects it',
  *check({ model }) {
    for (const install of model.installs) {
      const selectors = findPublishedProfile(install)?.releaseSelectors;
      if (install.kind !== 'helm' || !selectors || !isSoleReader(install, selectors, model)) continue;
      const { cluster } = install.target();
      if (mayFluxAddLabel(selectors.label, install, model)) continue;
      for (const [kind, key] of Object.entries(selectors.keys)) {
        if (!hasDefaultSelector(install, selectors, key)) continue;
        const missed = findObjects(model, kind, cluster)
          // One that only may be on this cluster may as well have a Prometheus of its own.
          .filter((object) => object.target().cluster === cluster && readApiGroup(object) === selectors.group)
          .filter((object) => lacksLabel(object, install, selectors, model));
        for (const [object] of groupBy(missed, ({ owner }) => owner.address).values())
          yield describeProblem(object, install, selectors, key);
      }
    }
  },
};

const areValuesInView = (install: HelmInstall): boolean => areValuesFinal(install) && !install.callerMaySupplyValues();

/** Whether this release's Prometheus runs, and nothing else in view may read monitors or rules. */
function isSoleReader(install: HelmInstall, { switches, otherReaders }: ReleaseSelectors, model: Model): boolean {
  const keepsSwitches = switches.every(([path, byDefault]) => {
    const value = valueAt(install.values.effective, path);
    return !value || toBoolean(value) === byDefault;
  });
  return (
    keepsSwitches &&
    areValuesInView(install) &&
    !isOffByDefault(install) &&
    !findInstalls(model, install.target().cluster).some(
      (other) => other !== install && otherReaders.charts.test(other.name ?? ''),
    ) &&
    !listDeclaredObjects(model).some(({ kind }) => otherReaders.kinds.includes(kind))
  );
}

/** Flux puts the labels of `commonMetadata` on all that a Kustomization or a HelmRelease applies. No body shows them. */
const mayFluxAddLabel = (label: string, { releaseName }: HelmInstall, model: Model): boolean =>
  listDeclaredObjects(model).some((object) => {
    const value = valueAt(object.body, ['spec', 'commonMetadata', 'labels', label]);
    return readApiGroup(object)?.endsWith('.fluxcd.io') && value !== undefined && mayMatch(value, releaseName);
  });

function hasDefaultSelector(
  { values }: HelmInstall,
  { section, switchSuffix }: ReleaseSelectors,
  key: string,
): boolean {
  const [selector, usesRelease] = [key, key + switchSuffix].map((name) =>
    valueAt(values.effective, [...section, name]),
  );
  const isEmpty = !selector || (selector.kind === 'map' && selector.entries.size === 0 && !selector.open);
  return isEmpty && (!usesRelease || toBoolean(usesRelease) === true);
}

function lacksLabel(object: ClusterObject, reader: HelmInstall, { label }: ReleaseSelectors, model: Model): boolean {
  const { manifest, release, body, isOptional } = object;
  // The catalog does not record the labels that a published chart renders, so only declared objects are judged.
  if (!manifest || isOptional || mayBePatch(manifest, model) || (release && !areValuesInView(release))) return false;
  const value = valueAt(body, ['metadata', 'labels', label]);
  return !value || !mayMatch(value, reader.releaseName);
}

function describeProblem(
  object: ClusterObject,
  reader: HelmInstall,
  selectors: ReleaseSelectors,
  key: string,
): Problem {
  const name = nonSensitiveText(reader.releaseName);
  const wanted = name ? code(`${selectors.label}: ${name}`) : `${code(selectors.label)} with that release's name`;
  return {
    address: object.owner.address,
    subject: object.kind,
    // A Prometheus that is installed from elsewhere may still select the object.
    certain: false,
    span: object.at,
    title: `Prometheus does not select the ${formatObjectLabel(object)}`,
    detail: `By default ${code(reader.name ?? reader.address)} takes only those with the label ${wanted}, so this one has no effect. Add the label, or set ${code(formatPath([...selectors.section, key + selectors.switchSuffix]))} to ${code('false')} there.`,
    related: [{ message: 'This release sets the selector', span: reader.at }],
  };
}
