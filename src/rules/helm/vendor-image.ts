// The image of a chart that Bitnami publishes. The catalog has the rendered objects of only their last versions, and
// none of the check that they make of the image. So the address is put together from the values and the add-on's profile.
import { compareVersions } from '../../catalog/constraint.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import { findWithdrawal } from '../../catalog/images.ts';
import type { VendorImage } from '../../catalog/profile.ts';
import type { Problem } from '../../findings/finding.ts';
import type { HelmInstall } from '../../model/install.ts';
import { code } from '../../text/prose.ts';
import { nonSensitiveText, textOf, toBoolean, valueAt } from '../../value/access.ts';
import { unlessNull } from '../../value/collections.ts';
import { flatText } from '../../value/matching.ts';
import type { Value } from '../../value/value.ts';
import { findCandidateVersions } from '../values/chart-versions.ts';

const DOCKER_HUB = 'docker.io';
const CHECK_SWITCH = ['global', 'security', 'allowInsecureImages'];

/** The parts of the address that the values give. The chart has a default for each. */
interface GivenImage {
  readonly facts: VendorImage;
  readonly registry?: Value;
  readonly repository?: Value;
  readonly tag?: Value;
  readonly digest?: Value;
  readonly certain: boolean;
}

function readGivenImage(install: HelmInstall): GivenImage | undefined {
  const facts = findPublishedProfile(install)?.vendorImage;
  const { effective, gaps } = install.values;
  // A chart that is newer than the catalog may have another default.
  if (!facts || gaps.length > 0 || install.chart?.version.kind !== 'exact') return undefined;
  const read = (...path: string[]): Value | undefined => {
    const value = unlessNull(valueAt(effective, path));
    return textOf(value) === '' ? undefined : value;
  };
  const parts = {
    registry: read('global', 'imageRegistry') ?? read('image', 'registry'),
    repository: read('image', 'repository'),
    tag: read('image', 'tag'),
    digest: read('image', 'digest'),
  };
  const isAssumed = [install, install.version, ...Object.values(parts)].some((each) => each?.assumed);
  return { ...parts, facts, certain: !isAssumed && !install.conditional && !install.callerMaySupplyValues() };
}

/** Every default tag of these charts is a version, so it is gone as well. */
export function checkVendorImageExists(install: HelmInstall): Problem | undefined {
  const image = readGivenImage(install);
  if (!image || image.digest || install.options.hasPostRenderer) return undefined;
  if (image.registry && textOf(image.registry) !== DOCKER_HUB) return undefined;
  const repository = image.repository ? nonSensitiveText(image.repository) : image.facts.repository;
  const tag = image.tag ? nonSensitiveText(image.tag) : install.chart?.version.releases[0]?.appVersion;
  const withdrawal = repository === undefined ? undefined : findWithdrawal({ repository, tag });
  if (repository === undefined || !withdrawal) return undefined;
  return {
    address: install.address,
    subject: repository,
    certain: image.certain,
    span: image.repository?.origin ?? install.at,
    title: `The image ${code(repository)} cannot be pulled`,
    detail: `The release runs it, but ${withdrawal.reason}, so its pods cannot start on a node that has not pulled it before. Name another image in ${code('image.repository')}, or move to the project's own chart.`,
    noFix: 'The chart may refuse another image unless its check of images is switched off.',
  };
}

/** The chart looks for each part in the text of its own image's address. Source: `common.errors.insecureImages`. */
function findReplacedPart({ facts, registry, repository }: GivenImage, version: string): Value | undefined {
  const own = `${DOCKER_HUB}/${facts.repository}`;
  const isOther = (part: Value | undefined): part is Value =>
    part !== undefined && !part.conditional && !mayBePartOf(part, own);
  if (isOther(registry)) return registry;
  const acceptsArchive = compareVersions(version, facts.acceptsArchiveSince) >= 0;
  return isOther(repository) && !(acceptsArchive && flatText(repository).startsWith('bitnamilegacy/'))
    ? repository
    : undefined;
}

/** Of a partly unknown text, only the known pieces count. */
function mayBePartOf(part: Value, text: string): boolean {
  if (part.kind === 'partial') return part.pieces.every((piece) => 'hole' in piece || text.includes(piece.text));
  return text.includes(textOf(part) ?? '');
}

export function checkVendorImageAccepted(install: HelmInstall): Problem | undefined {
  const image = readGivenImage(install);
  const version = install.chart?.version.releases[0]?.version;
  const replaced = image && version !== undefined ? findReplacedPart(image, version) : undefined;
  const checkSwitch = unlessNull(valueAt(install.values.effective, CHECK_SWITCH));
  if (!image || !replaced || (checkSwitch && (checkSwitch.kind !== 'bool' || toBoolean(checkSwitch)))) return undefined;
  const checks = findCandidateVersions(install)?.findInAllVersions(
    (knowledge) => knowledge.keyNamesAt(CHECK_SWITCH.slice(0, -1)).filter((name) => name === CHECK_SWITCH.at(-1)),
    String,
  );
  if (!checks?.length) return undefined;
  return {
    address: install.address,
    subject: 'image check',
    certain: image.certain && !checkSwitch?.assumed,
    span: replaced.origin ?? install.at,
    title: 'The chart refuses any image but its own',
    detail: `Bitnami's chart stops the install with "Original containers have been substituted" when the registry or the repository is changed. Set ${code(CHECK_SWITCH.join('.'))} to ${code('true')} if you trust this image.`,
    noFix: "Whether to switch off the chart's check of images is your decision.",
  };
}
