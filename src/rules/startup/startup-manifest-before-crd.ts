import { installsCrds } from '../../analysis/installs/crds.ts';
import { findDefinitionSuppliers } from '../../analysis/objects/needs.ts';
import { findProfile } from '../../catalog/find-profile.ts';
import { stripInstanceKeys, type Declaration } from '../../model/declaration.ts';
import { readApiGroup, type Manifest } from '../../model/objects.ts';
import { terraformBlock } from '../../sources/terraform/model.ts';
import { code } from '../../text/prose.ts';
import { groupBy } from '../../util/group.ts';
import { formatInstallLabel } from '../common/wording.ts';
import type { RuleContext } from '../rule.ts';
import type { TerraformRule } from '../terraform-rule.ts';
import { isAddedByChange } from './first-apply.ts';
import { findInstall } from './late-needs.ts';

export const startupManifestBeforeCrd: TerraformRule = {
  id: 'startup-manifest-before-crd',
  summary: 'A `kubernetes_manifest` needs a CRD that the same root installs',
  *check(context) {
    const { model } = context;
    // People put a condition on the manifest in order to apply in two steps, so those manifests are left out.
    const manifests = model
      .manifests()
      .items.filter(({ applyMethod, conditional, assumed }) => applyMethod.needsKindToPlan && !conditional && !assumed)
      .filter((manifest) => !terraformBlock(manifest).members.some(({ name }) => name === 'count'));
    for (const [owner, [first, ...others]] of groupBy(manifests, (manifest) => findOwner(manifest, context))) {
      if (!owner) continue;
      const install = findInstall(owner, model);
      const label = install ? formatInstallLabel(install) : code(stripInstanceKeys(owner.address));
      const noun = install ? 'release' : 'CRD';
      yield {
        address: owner.address,
        subject: 'manifests',
        certain: false,
        advisory: !isAddedByChange(owner, context),
        span: first.at,
        title: `This manifest cannot be planned until ${label} is installed`,
        detail: `${code('kubernetes_manifest')} looks its kind up in the cluster while planning, even with ${code('depends_on')}, so the plan fails wherever the ${noun} is not installed yet. Apply the ${noun} first, or deliver the object with ${code('kubectl_manifest')} or a chart.`,
        related: [
          { message: `This ${install ? 'release' : 'resource'} installs the definition`, span: owner.at },
          ...others.map(({ at }) => ({ message: 'This manifest needs it too', span: at })),
        ],
      };
    }
  },
};

/** What certainly installs the manifest's CRD. Of several, one that existed before the change has already done so. */
function findOwner(manifest: Manifest, context: RuleContext): Declaration | undefined {
  const { model } = context;
  const { cluster } = manifest.target();
  const group = readApiGroup(manifest) ?? '';
  const pick = <Part extends Declaration>(parts: readonly Part[]): Part | undefined =>
    parts.find((part) => !isAddedByChange(part, context)) ?? parts[0];
  const release = pick(
    model.installs.filter(
      (each) => findProfile(each)?.crds?.groups.includes(group) && each.target().cluster === cluster,
    ),
  );
  if (release) return installsCrds(release) ? release : undefined;
  const suppliers = group.includes('.') ? findDefinitionSuppliers(model, cluster, group, manifest.kind) : [];
  return suppliers.every(({ certain }) => certain) ? pick(suppliers.map(({ part }) => part)) : undefined;
}
