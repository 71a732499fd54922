import type { HelmMajor, TerraformModel } from '../../sources/terraform/model.ts';
import { isRefusedByNewestModules } from '../../sources/terraform/modules/provider-majors.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import type { BlockMember } from '../../terraform/types.ts';
import { allowsAtLeast } from '../../terraform/versions.ts';
import { code, formatCount, formatList } from '../../text/prose.ts';
import { spanKey } from '../../text/span.ts';
import { textOf, valueAt } from '../../value/access.ts';
import { locateVersionConstraints, initTakesNewestMajor } from '../common/provider-majors.ts';
import { listHelmBlocks, findAttributeSyntaxMembers, findBlockSyntaxMembers, type HelmBlock } from './helm-blocks.ts';
import type { TerraformRule } from '../terraform-rule.ts';

const EXEC_API = 'client.authentication.k8s.io';

export const helmProviderSyntax: TerraformRule = {
  id: 'helm-provider-syntax',
  summary: 'The code is written for another version of the Helm provider',
  *check({ model }) {
    const blocks = listHelmBlocks(model.configuration);
    if (blocks.length === 0) return;
    const [major, other] = model.helmMajors();
    if (other) yield* checkOpenConstraint(blocks, model);
    else if (major) yield* blocks.flatMap((block) => checkSyntaxForMajor(block, major, model));
    yield* blocks.flatMap((block) => checkRemovedExecApi(block, model));
  },
};

const formatMemberNames = (members: readonly BlockMember[]): string =>
  formatList([...new Set(members.map(({ name }) => code(name)))]);

function checkSyntaxForMajor(helm: HelmBlock, major: HelmMajor, { configuration }: TerraformModel): Problem[] {
  const members = major === 3 ? findBlockSyntaxMembers(helm) : findAttributeSyntaxMembers(helm);
  const [first] = members;
  if (!first) return [];
  const [written, wanted] = major === 3 ? (['blocks', 'attributes'] as const) : (['attributes', 'blocks'] as const);
  const intent: Intent = {
    title: `Convert to the syntax of Helm provider ${major}`,
    effect: 'The same settings reach the provider, in the form that it accepts.',
    steps: [{ kind: 'convert-nestings', block: helm.block.span, to: wanted, nestings: helm.nestings }],
  };
  const isConvertible = major === 3 || members.every((member) => existsInProvider2(member, helm));
  return [
    {
      address: helm.address,
      subject: 'syntax',
      certain: true,
      span: first.nameSpan,
      related: locateVersionConstraints(configuration.providerVersion('helm')),
      title: `Helm provider ${major} does not take ${formatMemberNames(members)} as ${written}`,
      detail: isConvertible
        ? `This configuration uses provider ${major}, so Terraform refuses it. Write them as ${wanted}.`
        : 'This configuration uses provider 2, so Terraform refuses it. Some of it has no form there: move to provider 3.',
      intent: isConvertible ? intent : undefined,
    },
  ];
}

/** Write-only and literal entries came with provider 3, and a `dynamic` block refuses null. */
function existsInProvider2({ name }: BlockMember, { block }: HelmBlock): boolean {
  const value = block.attribute(name);
  const entries = value?.kind === 'list' ? value.items : [];
  const hasLiteral = entries.some((entry) => textOf(valueAt(entry, ['type'])) === 'literal');
  return name !== 'set_wo' && value?.kind !== 'null' && !hasLiteral;
}

/** Reports all blocks in one finding, since one version constraint settles them, and the author must choose it. */
function checkOpenConstraint(blocks: readonly HelmBlock[], model: TerraformModel): Problem[] {
  const old = blocks.filter((helm) => findBlockSyntaxMembers(helm).length > 0);
  const members = old.flatMap(findBlockSyntaxMembers);
  const [first] = members;
  if (!first || isRefusedByNewestModules(model.moduleCalls, 'helm', 3)) return [];
  const count = new Set(old.map(({ block }) => spanKey(block.span))).size;
  return [
    {
      address: 'provider.helm',
      subject: 'open constraint',
      certain: false,
      advisory: !initTakesNewestMajor(model, 'helm'),
      span: first.nameSpan,
      related: locateVersionConstraints(model.configuration.providerVersion('helm')),
      title: 'This code needs Helm provider 2, but nothing in view holds the provider there',
      detail:
        `A fresh ${code('terraform init')} takes provider 3, which refuses ${formatMemberNames(members)} as blocks (${formatCount(count, 'declaration')} here). ` +
        `Require ${code('~> 2.17')} or commit the lock file; or require ${code('~> 3.0')}, and the conversion is offered.`,
    },
  ];
}

function checkRemovedExecApi({ address, block }: HelmBlock, model: TerraformModel): Problem[] {
  const versions = [
    valueAt(block.attribute('kubernetes'), ['exec', 'api_version']),
    ...block
      .blocks('kubernetes')
      .flatMap((kubernetes) => kubernetes.blocks('exec'))
      .map((exec) => exec.attribute('api_version')),
  ];
  const old = versions.find((version) => textOf(version) === `${EXEC_API}/v1alpha1`);
  if (!old) return [];
  const requirement = model.configuration.providerVersion('helm');
  const removed = allowsAtLeast(requirement, '2.6.0');
  if (removed === 'never') return [];
  const certain = removed === 'always' && !old.assumed;
  return [
    {
      address,
      subject: 'exec api_version',
      certain,
      advisory: !certain && !initTakesNewestMajor(model, 'helm'),
      span: old.origin ?? block.header,
      related: locateVersionConstraints(requirement),
      title: `The ${code('v1alpha1')} authentication API is gone`,
      detail: `From 2.6.0 on, the Helm provider cannot reach the cluster with it. Use ${code('v1beta1')}.`,
      intent: {
        title: `Use ${code('v1beta1')}`,
        effect: 'The provider asks the command for a `v1beta1` token, which a very old AWS CLI does not give.',
        steps: [{ kind: 'replace-value', old, value: { data: `${EXEC_API}/v1beta1` } }],
      },
    },
  ];
}
