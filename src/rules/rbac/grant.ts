// Builds one fix that grants all the RBAC rules that a release's chart ignores.
import { findKubernetesObjects } from '../../sources/terraform/kubernetes/objects.ts';
import { BINDING_KINDS, ROLE_KINDS } from '../../sources/terraform/kubernetes/rbac.ts';
import type { Intent, FixStep, ValueToWrite } from '../../findings/intent.ts';
import { allowsAtLeast } from '../../terraform/versions.ts';
import { groupBy } from '../../util/group.ts';
import { code, formatList, joinSentences } from '../../text/prose.ts';
import { formatPath, startsWithPath, textOf, valueAt } from '../../value/access.ts';
import { valueSignature } from '../../value/signature.ts';
import type { KeyPath } from '../../value/value.ts';
import { formatPathAsCode } from '../common/wording.ts';
import { buildChartContract } from '../../analysis/keys/chart-contract.ts';
import { groupUnusedKeys } from '../../analysis/keys/unused-keys.ts';
import { buildGrantBlocks, rbacResourceTypes, type RbacGrant, type GrantResourceOptions } from './blocks.ts';
import { commonAnswerAcrossVersions } from './chart.ts';
import { findGrantee, findExtraRulesKey, type Grantee } from './grantee.ts';
import { referToAccountName, concatenateValues, literalString, referToReleaseSetting } from './names.ts';
import { planKubernetesProvider, V1_RESOURCES_SINCE } from './provider.ts';
import type { RbacRequest } from './request.ts';
import type { TerraformModel, TerraformHelmInstall } from '../../sources/terraform/model.ts';

export function proposeGrant(
  requests: readonly RbacRequest[],
  install: TerraformHelmInstall,
  model: TerraformModel,
): Intent | undefined {
  if (requests.some(({ rules }) => !rules) || install.values.gaps.length > 0) return undefined;
  const keyed = requests.map((request) => ({
    request,
    key: commonAnswerAcrossVersions(install, (rendering) => findExtraRulesKey(request, install, rendering)),
  }));
  const forKeys = keyed.flatMap(({ request, key }) => (key ? [{ request, key }] : []));
  const parts = Array.from(groupBy(forKeys, ({ key }) => formatPath(key)).values(), (group): Intent | undefined =>
    proposeMoveToChartKey(
      group.map(({ request }) => request),
      group[0].key,
      install,
    ),
  );
  const rest = keyed.filter(({ key }) => !key).map(({ request }) => request);
  if (rest.length > 0) parts.push(proposeRoleAndBinding(rest, install, model));
  if (!parts.every((part) => part !== undefined)) return undefined;
  return {
    title: `Move the rules to ${formatList(parts.map(({ title }) => title))}`,
    effect: joinSentences(...parts.map(({ effect }) => effect)),
    steps: parts.flatMap(({ steps }) => steps),
  };
}

function proposeMoveToChartKey(requests: readonly RbacRequest[], to: KeyPath, install: TerraformHelmInstall): Intent {
  const [{ path: from, movable } = {}, ...others] = requests;
  const data = requests.flatMap(({ rules = [] }) => rules);
  const steps: FixStep[] =
    from && movable && others.length === 0
      ? movable.map((layer) => ({ kind: 'move-value', layer, from, to }))
      : [...requests.flatMap(({ removal }) => removal), { kind: 'add-value', install, path: to, value: { data } }];
  return {
    title: formatPathAsCode(to),
    effect: 'The chart adds these rules to its own role, and its pods gain them.',
    steps,
  };
}

function proposeRoleAndBinding(
  requests: readonly RbacRequest[],
  install: TerraformHelmInstall,
  model: TerraformModel,
): Intent | undefined {
  const asked = requests.flatMap((request) => buildGrant(request, install) ?? []);
  const provider = planKubernetesProvider(install, model);
  const meta = copyRepetitionArguments(install);
  const release = referToReleaseSetting(install, 'name');
  const { declaredBy } = install;
  if (asked.length < requests.length || !provider || !meta || !release || declaredBy.module.incomplete)
    return undefined;

  const byGrantee = groupBy(asked, ({ kind, account }) => JSON.stringify([kind, account]));
  const grants = Array.from(byGrantee.values(), (group) => ({
    ...group[0],
    rules: group.flatMap(({ rules }) => rules),
  }));
  const routing = provider.reference ? [{ name: 'provider', value: { expression: provider.reference } }] : [];
  const versioned = allowsAtLeast(model.configuration.providerVersion('kubernetes'), V1_RESOURCES_SINCE) !== 'never';
  const after = `${'type' in declaredBy ? 'helm_release' : 'module'}.${declaredBy.name}`;
  const names = createNameAllocator(install, model, release);
  const blocks = grants.flatMap((grant) =>
    buildGrantBlocks(grant, { ...names(grant), meta: [...meta, ...routing], after, versioned }),
  );
  const kinds = formatList([...new Set(grants.map(({ kind }) => `a ${kind}`))]);
  return {
    title: `${kinds} and its binding`,
    effect: joinSentences(
      ...grants.map(describeGrantEffect),
      "The chart's own roles stay as they are.",
      provider.steps.length > 0 && 'Run `terraform init` to install the Kubernetes provider.',
    ),
    steps: [
      ...requests.flatMap(({ removal }) => removal),
      { kind: 'insert-successors', after: declaredBy.span, blocks },
      ...provider.steps,
    ],
  };
}

function describeGrantEffect({ kind, account }: RbacGrant): string {
  const who =
    'data' in account ? `The service account ${code(literalString(account))}` : "The release's service account";
  return `${who} gains these rules ${kind === 'Role' ? 'in its own namespace' : 'in the whole cluster'}.`;
}

function buildGrant(request: RbacRequest, install: TerraformHelmInstall): RbacGrant | undefined {
  const grantee = commonAnswerAcrossVersions(
    install,
    (rendering) => findGrantee(request, install, rendering),
    ({ kind, account, followsRelease }) => [kind, valueSignature(account.value), followsRelease],
  );
  if (!grantee || isAboutToBeRenamed(grantee, install)) return undefined;
  const account = referToAccountName(install, grantee);
  const namespace = referToReleaseSetting(install, 'namespace');
  return account && namespace && { kind: grantee.kind, rules: request.rules ?? [], account, namespace };
}

/** A misplaced key names the account, so the name changes once that is mended. */
function isAboutToBeRenamed({ account }: Grantee, install: TerraformHelmInstall): boolean {
  const contract = buildChartContract(install);
  const unusedKeys = contract ? groupUnusedKeys(install, contract).flatMap((group) => group.unusedKeys) : [];
  return unusedKeys.some(({ path, to, value }) =>
    account.sources.some((source) => {
      const rest = to && startsWithPath(source, to) ? source.slice(to.length) : undefined;
      return rest ? valueAt(value, rest) !== undefined : /account.*name$/i.test(path.join());
    }),
  );
}

/** The release's `count` or `for_each`. Undefined when something that we cannot repeat decides whether it exists. */
function copyRepetitionArguments({
  declaredBy,
  conditional,
  assumed,
}: TerraformHelmInstall): GrantResourceOptions['meta'] | undefined {
  const member = declaredBy.members.find(({ name }) => name === 'count' || name === 'for_each');
  const hasOwnSwitch = conditional !== declaredBy.conditional || assumed !== declaredBy.assumed;
  if (hasOwnSwitch) return undefined;
  if (!member) return [];
  const expression = declaredBy.attributeSourceText(member.name);
  return expression === undefined ? undefined : [{ name: member.name, value: { expression } }];
}

/** Hands out labels and object names that nothing in view has. A release's name is unique in its namespace. */
function createNameAllocator(
  install: TerraformHelmInstall,
  model: TerraformModel,
  release: ValueToWrite,
): (grant: RbacGrant) => Pick<GrantResourceOptions, 'label' | 'name'> {
  const { declaredBy, namespace, releaseName } = install;
  const objects = findKubernetesObjects(model.configuration, [...ROLE_KINDS, ...BINDING_KINDS]);
  const taken = new Set(objects.map(({ name }) => textOf(name)));
  const stem = 'type' in declaredBy ? declaredBy.name : (install.name ?? declaredBy.name).replace(/\W/g, '_');
  let number = 0;
  return (grant) => {
    for (;;) {
      number++;
      const label = `${stem}_extra${number > 1 ? `_${number}` : ''}`;
      const ending = `:extra${number > 1 ? `-${number}` : ''}`;
      const types = [true, false].flatMap((versioned) => rbacResourceTypes(grant.kind, versioned));
      const isTaken =
        taken.has(`${textOf(namespace)}:${textOf(releaseName)}${ending}`) ||
        types.some((type) => declaredBy.module.findBlockHeader(`${type}.${label}`));
      if (!isTaken)
        return { label, name: concatenateValues(grant.namespace, { data: ':' }, release, { data: ending }) };
    }
  };
}
