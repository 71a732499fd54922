import { renderInstall, type RenderedManifest } from '../../analysis/installs/rendered-objects.ts';
import { listPods } from '../../analysis/installs/rendered-parts.ts';
import { findNewestChartKnowledge } from '../../analysis/installs/rendering.ts';
import { findWithdrawal, parseImage, type ImageReference, type Withdrawal } from '../../catalog/images.ts';
import type { Problem } from '../../findings/finding.ts';
import type { FixStep, Intent } from '../../findings/intent.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import type { HelmInstall } from '../../model/install.ts';
import { code, formatList } from '../../text/prose.ts';
import { groupBy } from '../../util/group.ts';
import { formatPath, nonSensitiveText, possibleValues, string, textOf, valueAt } from '../../value/access.ts';
import { unlessNull } from '../../value/collections.ts';
import { withMember } from '../../value/transform.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { formatPathAsCode } from '../common/wording.ts';
import type { Rule } from '../rule.ts';
import { checkVendorImageExists } from './vendor-image.ts';

interface WithdrawnImage extends ImageReference, Withdrawal {
  readonly owner: RenderedManifest;
  readonly image: Value;
  /** The value that holds the repository's name, if there is one. */
  readonly path?: KeyPath;
}

export const helmImageWithdrawn: Rule = {
  id: 'helm-image-withdrawn',
  summary: 'The release runs an image that can no longer be pulled',
  *check({ model }) {
    for (const install of model.installs) {
      if (install.kind !== 'helm' || isOffByDefault(install) || install.options.hasPostRenderer) continue;
      // Values out of view may name another image.
      if (install.values.gaps.length > 0) continue;
      const withdrawn = groupBy(listWithdrawnImages(install), ({ repository }) => repository);
      for (const uses of withdrawn.values()) yield describeWithdrawal(install, uses);
      const own = checkVendorImageExists(install);
      if (own && !withdrawn.has(own.subject)) yield own;
    }
  },
};

/** The containers that the release certainly renders. */
const listContainers = (install: HelmInstall): Pick<WithdrawnImage, 'owner' | 'image'>[] =>
  listPods(renderInstall(install, install.catalog)).flatMap(({ owner, containers }) =>
    containers.flatMap((container) => {
      const image = valueAt(container, ['image']);
      return image && owner.rendered && !container.conditional ? [{ owner, image }] : [];
    }),
  );

function listWithdrawnImages(install: HelmInstall): WithdrawnImage[] {
  return listContainers(install).flatMap(({ owner, image }) => {
    // The tag may follow a cluster version that is unknown. Then every possibility must be gone.
    const references = possibleValues(image).map((each) => parseImage(nonSensitiveText(each) ?? ''));
    const [reference] = references;
    const withdrawal = reference && references.every(findWithdrawal) && findWithdrawal(reference);
    if (!withdrawal) return [];
    const path = owner.valuesPathsOf(image).find((each) => each.at(-1) === 'repository');
    return [{ ...reference, ...withdrawal, owner, image, path }];
  });
}

/** A tag without a patch number follows the cluster's version, and so would soon outrun the archive. */
const isFixedTag = ({ image, tag = '' }: WithdrawnImage): boolean =>
  image.kind === 'string' && /^v?\d+\.\d+\.\d/.test(tag);

function proposeArchive(install: HelmInstall, uses: readonly WithdrawnImage[]): Intent | undefined {
  // Bitnami's own charts refuse any other repository unless their check of images is switched off.
  const checksImages = findNewestChartKnowledge(install)
    ?.keyNamesAt(['global', 'security'])
    .includes('allowInsecureImages');
  const steps = new Map<string, FixStep>();
  let { effective } = install.values;
  for (const use of uses) {
    const { path, archive, repository, owner } = use;
    if (checksImages || !path || !archive || !isFixedTag(use) || !owner.certain) return undefined;
    const old = unlessNull(valueAt(install.values.effective, path));
    const value = { data: textOf(old)?.replace(repository, archive) ?? archive };
    steps.set(
      formatPath(path),
      old ? { kind: 'replace-value', old, value } : { kind: 'add-value', install, path, value },
    );
    effective = withMember(effective, path.map(String), string(value.data));
  }
  // Charts join a registry, a repository and a tag in many ways, so check that the new values give the archived images.
  const images = listContainers({ ...install, values: { ...install.values, effective } }).map(({ image }) =>
    parseImage(textOf(image) ?? ''),
  );
  const isArchived = ({ archive, tag }: WithdrawnImage): boolean =>
    images.some((each) => each.repository === archive && each.tag === tag);
  if (!uses.every(isArchived) || images.some(({ repository }) => repository.includes('/bitnamilegacy/')))
    return undefined;
  return {
    title: 'Pull the image from its archive',
    effect: 'The pods run the same image from `bitnamilegacy`, which gets no security updates.',
    steps: [...steps.values()],
  };
}

const runsOnInstall = ({ hooks }: RenderedManifest): boolean =>
  hooks.length === 0 || hooks.some((hook) => hook.endsWith('-install'));

function describeWithdrawal(install: HelmInstall, uses: [WithdrawnImage, ...WithdrawnImage[]]): Problem {
  const [{ repository, tag, reason, image }] = uses;
  const owners = uses.map(({ owner }) => owner);
  const hooks = [...new Set(owners.flatMap((owner) => owner.hooks))];
  const outcome = owners.every((owner) => owner.hooks.length > 0)
    ? `Helm will time out on its ${formatList(hooks.map(code))} ${hooks.length > 1 ? 'hooks' : 'hook'}`
    : 'its pods cannot start on a node that has not pulled it before';
  const keys = [...new Set(uses.flatMap(({ path }) => (path ? formatPathAsCode(path) : [])))];
  const given = uses.flatMap(({ path }) => (path && valueAt(install.values.effective, path)) ?? []);
  const isCertain = !install.conditional && !install.assumed && !install.callerMaySupplyValues();
  return {
    address: install.address,
    subject: repository,
    certain: isCertain && uses.some((use) => use.owner.certain && runsOnInstall(use.owner) && !use.image.assumed),
    span: given[0]?.origin ?? image.origin ?? install.at,
    title: `The image ${code(repository)} cannot be pulled`,
    detail:
      `The release runs ${code(image.kind === 'string' ? `${repository}:${tag}` : repository)}, but ${reason}, so ${outcome}. ` +
      `Name another image${keys.length > 0 ? ` in ${formatList(keys)}` : ''}, or move to a chart version that does without it.`,
    intent: proposeArchive(install, uses),
  };
}
