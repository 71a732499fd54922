import { areAllValueKeysKnown } from '../../analysis/installs/values-completeness.ts';
import { findProfile } from '../../catalog/find-profile.ts';
import { isCertainlyOff } from '../../model/declaration.ts';
import type { ResourceInstance } from '../../terraform/types.ts';
import { groupBy } from '../../util/group.ts';
import { code } from '../../text/prose.ts';
import { toBoolean, textOf, valueAt } from '../../value/access.ts';
import { walkValue } from '../../value/walk.ts';
import { formatInstallLabel } from '../common/wording.ts';
import { isAddedByChange } from './first-apply.ts';
import type { TerraformInstall } from '../../sources/terraform/model.ts';
import type { TerraformRule } from '../terraform-rule.ts';

export const startupManifestBeforeCrd: TerraformRule = {
  id: 'startup-manifest-before-crd',
  summary: 'A `kubernetes_manifest` needs a CRD that a release in the same root installs',
  *check(context) {
    const { model } = context;
    const releases = model.installs.filter((install) => findProfile(install)?.crds);
    const manifests = releases.length > 0 ? model.configuration.resources(['kubernetes_manifest']) : [];
    const releaseFor = (manifest: ResourceInstance): TerraformInstall | undefined => {
      const apiVersion = textOf(valueAt(manifest.attribute('manifest'), ['apiVersion'])) ?? '';
      const { cluster } = model.resolveTarget(manifest.provider());
      const owners = releases.filter(
        (each) =>
          findProfile(each)?.crds?.groups.some((group) => apiVersion.startsWith(`${group}/`)) &&
          each.target().cluster === cluster,
      );
      // A release that existed before the change has already installed the CRDs.
      const owner = owners.find((each) => !isAddedByChange(each, context)) ?? owners[0];
      return owner && installsCrds(owner) ? owner : undefined;
    };
    // People put a condition on the manifest in order to apply in two steps, so those manifests are left out.
    const present = manifests.filter(
      ({ conditional, assumed, members }) => !conditional && !assumed && !members.some(({ name }) => name === 'count'),
    );
    for (const [install, [first, ...others]] of groupBy(present, releaseFor)) {
      if (!install) continue;
      yield {
        address: install.address,
        subject: 'manifests',
        certain: false,
        advisory: !isAddedByChange(install, context),
        span: first.header,
        title: `This manifest cannot be planned until ${formatInstallLabel(install)} is installed`,
        detail: `${code('kubernetes_manifest')} looks its kind up in the cluster while planning, even with ${code('depends_on')}, so the plan fails wherever the release is not installed yet. Apply the release first, or deliver the object with ${code('kubectl_manifest')} or a chart.`,
        related: [
          { message: 'This release installs the definition', span: install.at },
          ...others.map(({ header }) => ({ message: 'This manifest needs it too', span: header })),
        ],
      };
    }
  },
};

/** Whether the release certainly installs its CRDs. Whoever switches them off installs them in another way. */
function installsCrds(install: TerraformInstall): boolean {
  if (install.kind !== 'helm' || install.chart?.source !== 'catalog' || install.conditional) return false;
  const skips = install.options.skipCrds;
  if ((skips && !isCertainlyOff(skips)) || !areAllValueKeysKnown(install)) return false;
  const switches = [...walkValue(install.values.effective)].filter(
    ({ path, value }) => /crd/i.test(path.join()) && value.kind !== 'map',
  );
  return (
    switches.every(({ value }) => toBoolean(value)) &&
    (switches.length > 0 || !findProfile(install)?.crds?.offByDefault)
  );
}
