// The one fix for all the rules that a release asks for in vain.
import { kubernetesObjects } from '../../eks/kubernetes/objects.ts';
import { BINDING_KINDS, ROLE_KINDS } from '../../eks/kubernetes/rbac.ts';
import type { HelmInstall, Model } from '../../eks/model.ts';
import type { Intent, Step, Written } from '../../findings/intent.ts';
import { allowsAtLeast } from '../../terraform/versions.ts';
import { groupBy } from '../../text/group.ts';
import { code, listOf, sentences } from '../../text/prose.ts';
import { formatPath, startsWithPath, textOf, valueAt } from '../../value/access.ts';
import { outlineOf } from '../../value/outline.ts';
import type { KeyPath } from '../../value/value.ts';
import { pathCode } from '../common/wording.ts';
import { chartReaderOf } from '../values/chart-reader.ts';
import { strayGroups } from '../values/strays.ts';
import { grantBlocks, typesFor, type Grant, type Placing } from './blocks.ts';
import { agreed } from './chart.ts';
import { granteeOf, ownKeyFor, type Grantee } from './grantee.ts';
import { accountName, joined, plainText, releaseSetting } from './names.ts';
import { providerFor, V1_SINCE } from './provider.ts';
import type { Request } from './request.ts';

export function grantIntent(requests: readonly Request[], install: HelmInstall, model: Model): Intent | undefined {
  if (requests.some(({ rules }) => !rules) || install.values.gaps.length > 0) return undefined;
  const keyed = requests.map((request) => ({
    request,
    key: agreed(install, (rendering) => ownKeyFor(request, install, rendering)),
  }));
  const forKeys = keyed.flatMap(({ request, key }) => (key ? [{ request, key }] : []));
  const parts = Array.from(groupBy(forKeys, ({ key }) => formatPath(key)).values(), (group): Intent | undefined =>
    intoKey(
      group.map(({ request }) => request),
      group[0].key,
      install,
    ),
  );
  const rest = keyed.filter(({ key }) => !key).map(({ request }) => request);
  if (rest.length > 0) parts.push(intoRoles(rest, install, model));
  if (!parts.every((part) => part !== undefined)) return undefined;
  return {
    title: `Move the rules to ${listOf(parts.map(({ title }) => title))}`,
    effect: sentences(...parts.map(({ effect }) => effect)),
    steps: parts.flatMap(({ steps }) => steps),
  };
}

function intoKey(requests: readonly Request[], to: KeyPath, install: HelmInstall): Intent {
  const [{ path: from, movable } = {}, ...others] = requests;
  const data = requests.flatMap(({ rules = [] }) => rules);
  const steps: Step[] =
    from && movable && others.length === 0
      ? movable.map((layer) => ({ kind: 'move-value', layer, from, to }))
      : [...requests.flatMap(({ removal }) => removal), { kind: 'add-value', install, path: to, value: { data } }];
  return { title: pathCode(to), effect: 'The chart adds these rules to its own role, and its pods gain them.', steps };
}

function intoRoles(requests: readonly Request[], install: HelmInstall, model: Model): Intent | undefined {
  const asked = requests.flatMap((request) => grantOf(request, install) ?? []);
  const provider = providerFor(install, model);
  const meta = repetitionOf(install);
  const release = releaseSetting(install, 'name');
  const { declaredBy } = install;
  if (asked.length < requests.length || !provider || !meta || !release || declaredBy.module.incomplete)
    return undefined;

  const byGrantee = groupBy(asked, ({ kind, account }) => JSON.stringify([kind, account]));
  const grants = Array.from(byGrantee.values(), (group) => ({
    ...group[0],
    rules: group.flatMap(({ rules }) => rules),
  }));
  const routing = provider.reference ? [{ name: 'provider', value: { expression: provider.reference } }] : [];
  const versioned = allowsAtLeast(model.configuration.providerVersion('kubernetes'), V1_SINCE) !== 'never';
  const after = `${'type' in declaredBy ? 'helm_release' : 'module'}.${declaredBy.name}`;
  const names = freeNames(install, model, release);
  const blocks = grants.flatMap((grant) =>
    grantBlocks(grant, { ...names(grant), meta: [...meta, ...routing], after, versioned }),
  );
  const kinds = listOf([...new Set(grants.map(({ kind }) => `a ${kind}`))]);
  return {
    title: `${kinds} and its binding`,
    effect: sentences(
      ...grants.map(effectOf),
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

function effectOf({ kind, account }: Grant): string {
  const who = 'data' in account ? `The service account ${code(plainText(account))}` : "The release's service account";
  return `${who} gains these rules ${kind === 'Role' ? 'in its own namespace' : 'in the whole cluster'}.`;
}

function grantOf(request: Request, install: HelmInstall): Grant | undefined {
  const grantee = agreed(
    install,
    (rendering) => granteeOf(request, install, rendering),
    ({ kind, account, followsRelease }) => [kind, outlineOf(account.value), followsRelease],
  );
  if (!grantee || isAboutToBeRenamed(grantee, install)) return undefined;
  const account = accountName(install, grantee);
  const namespace = releaseSetting(install, 'namespace');
  return account && namespace && { kind: grantee.kind, rules: request.rules ?? [], account, namespace };
}

/** A misplaced key names the account, so the name changes once that is mended. */
function isAboutToBeRenamed({ account }: Grantee, install: HelmInstall): boolean {
  const reader = chartReaderOf(install);
  const strays = reader ? strayGroups(install, reader).flatMap((group) => group.strays) : [];
  return strays.some(({ path, to, value }) =>
    account.sources.some((source) => {
      const rest = to && startsWithPath(source, to) ? source.slice(to.length) : undefined;
      return rest ? valueAt(value, rest) !== undefined : /account.*name$/i.test(path.join());
    }),
  );
}

/** The release's `count` or `for_each`. Undefined when something that we cannot repeat decides whether it exists. */
function repetitionOf({ declaredBy, conditional, assumed }: HelmInstall): Placing['meta'] | undefined {
  const member = declaredBy.members.find(({ name }) => name === 'count' || name === 'for_each');
  const hasOwnSwitch = conditional !== declaredBy.conditional || assumed !== declaredBy.assumed;
  if (hasOwnSwitch) return undefined;
  if (!member) return [];
  const expression = declaredBy.written(member.name);
  return expression === undefined ? undefined : [{ name: member.name, value: { expression } }];
}

/** Hands out labels and object names that nothing in view has. A release's name is unique in its namespace. */
function freeNames(
  install: HelmInstall,
  model: Model,
  release: Written,
): (grant: Grant) => Pick<Placing, 'label' | 'name'> {
  const { declaredBy, namespace, releaseName } = install;
  const objects = kubernetesObjects(model.configuration, [...ROLE_KINDS, ...BINDING_KINDS]);
  const taken = new Set(objects.map(({ name }) => textOf(name)));
  const stem = 'type' in declaredBy ? declaredBy.name : (install.name ?? declaredBy.name).replace(/\W/g, '_');
  let number = 0;
  return (grant) => {
    for (;;) {
      number++;
      const label = `${stem}_extra${number > 1 ? `_${number}` : ''}`;
      const ending = `:extra${number > 1 ? `-${number}` : ''}`;
      const types = [true, false].flatMap((versioned) => typesFor(grant.kind, versioned));
      const isTaken =
        taken.has(`${textOf(namespace)}:${textOf(releaseName)}${ending}`) ||
        types.some((type) => declaredBy.module.headerOf(`${type}.${label}`));
      if (!isTaken) return { label, name: joined(grant.namespace, { data: ':' }, release, { data: ending }) };
    }
  };
}
