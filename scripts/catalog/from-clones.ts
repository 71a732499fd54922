import { posix } from 'node:path';
import type { ChartSource, GitOrigin } from '../../src/catalog/chart-source.ts';
import { unpackChart } from '../../src/catalog/archive.ts';
import { compareVersions, isFullVersion, parseVersion, stripVPrefix } from '../../src/catalog/constraint.ts';
import { readHelmIndex, type IndexEntry } from '../../src/catalog/helm-index.ts';
import type { ChartFiles } from '../../src/helm/chart/types.ts';
import { Clone } from './git.ts';
import { manifestField } from './manifest.ts';
import { PACKAGING_STEPS } from './packaging.ts';
import { sourceId, type ListedRelease, type Listing, type SourceReader } from './source.ts';

/** The chart's folder at one revision. */
interface Checkout {
  readonly revision: string;
  readonly folder: string;
  readonly version: string;
  readonly appVersion?: string;
}

const TEMPLATE_MANIFEST = 'Chart.template.yaml';

/** Reads charts from a folder of git clones. The files of a listing can be read until the next one, or `close`. */
export function cloneReader(clones: string): SourceReader {
  let open: Clone[] = [];
  const close = async (): Promise<void> => {
    for (const clone of open) clone.close();
    open = [];
  };
  async function read(source: ChartSource): Promise<Listing[]> {
    await close();
    const listings: Listing[] = [];
    for (const origin of source.git) {
      const clone = Clone.in(clones, origin.repository);
      open.push(clone);
      listings.push(await listOrigin(clone, source, origin, clones));
    }
    return listings;
  }
  return { read, close };
}

async function listOrigin(clone: Clone, source: ChartSource, origin: GitOrigin, clones: string): Promise<Listing> {
  const date = clone.dateOf('HEAD');
  const tagged = await taggedCheckouts(clone, origin);
  const filesAt = (checkout: Checkout | undefined) => checkout && filesOf(clone, checkout, source, clones);
  if (!origin.index) {
    const releases = Array.from(tagged.values(), (checkout) => ({ ...checkout, files: async () => filesAt(checkout) }));
    return { date, indexed: false, releases };
  }

  const index = await clone.read(origin.index);
  if (!index) throw new Error(`${origin.repository} has no ${origin.index}. Is it a mirror, with every branch?`);
  let history: Promise<Map<string, Checkout>> | undefined;
  const fromHistory = async (version: string) =>
    (await (history ??= firstCommits(clone, origin))).get(stripVPrefix(version));
  const releases = readHelmIndex(index, source.name).map((entry): ListedRelease => ({
    ...entry,
    files: async () =>
      (await packageOf(clone, origin, entry)) ??
      filesAt(tagged.get(stripVPrefix(entry.version)) ?? (await fromHistory(entry.version))),
  }));
  return { date, indexed: true, releases };
}

async function packageOf(clone: Clone, { packages }: GitOrigin, { url }: IndexEntry): Promise<ChartFiles | undefined> {
  if (packages === undefined || url === undefined) return undefined;
  const bytes = await clone.read(`${packages}${packages.endsWith(':') ? '' : '/'}${posix.basename(url)}`);
  return bytes && unpackChart(bytes);
}

async function checkoutAt(clone: Clone, revision: string, origin: GitOrigin): Promise<Checkout | undefined> {
  for (const folder of origin.folders ?? []) {
    const bytes =
      (await clone.read(`${revision}:${folder}/Chart.yaml`)) ??
      (await clone.read(`${revision}:${folder}/${TEMPLATE_MANIFEST}`));
    const version = manifestField(bytes, 'version');
    if (version) return { revision, folder, version, appVersion: manifestField(bytes, 'appVersion') };
  }
  return undefined;
}

/** By version. A tag's name is not trusted over its Chart.yaml: some tags hold another version than they say. */
async function taggedCheckouts(clone: Clone, origin: GitOrigin): Promise<Map<string, Checkout>> {
  const names = clone.lines('tag');
  const tags = (origin.tagPrefixes ?? [])
    .flatMap((prefix) =>
      names.filter((tag) => tag.startsWith(prefix)).map((tag) => ({ tag, number: tag.slice(prefix.length) })),
    )
    .filter(({ number }) => isFullVersion(number) && parseVersion(number))
    .toSorted((a, b) => compareVersions(a.number, b.number));

  const checkouts = new Map<string, Checkout>();
  for (const { tag, number } of tags) {
    const published = origin.publishedAs?.(number);
    if (origin.publishedAs && !published) continue;
    const found = await checkoutAt(clone, `refs/tags/${tag}`, origin);
    if (!found) continue;
    const checkout = { ...found, ...published };
    const key = stripVPrefix(checkout.version);
    if (key === stripVPrefix(number) || !checkouts.has(key)) checkouts.set(key, checkout);
  }
  return checkouts;
}

/** For versions that were published without a tag: the first commit whose Chart.yaml has each. */
async function firstCommits(clone: Clone, origin: GitOrigin): Promise<Map<string, Checkout>> {
  const manifests = (origin.folders ?? []).map((folder) => `${folder}/Chart.yaml`);
  const checkouts = new Map<string, Checkout>();
  if (manifests.length === 0) return checkouts;
  for (const commit of clone.lines('rev-list', '--first-parent', 'HEAD', '--', ...manifests)) {
    const checkout = await checkoutAt(clone, commit, origin);
    if (checkout) checkouts.set(stripVPrefix(checkout.version), checkout);
  }
  return checkouts;
}

/** The folder as packaging would leave it, as far as the analysis can tell the difference. */
async function filesOf(
  clone: Clone,
  checkout: Checkout,
  source: ChartSource,
  clones: string,
): Promise<ChartFiles | undefined> {
  const found = await clone.folder(checkout.revision, checkout.folder);
  if (!found) return undefined;
  const files = new Map(found);
  const manifest = files.get('Chart.yaml') ?? files.get(TEMPLATE_MANIFEST);
  if (manifest) files.set('Chart.yaml', manifest);
  await PACKAGING_STEPS.get(sourceId(source))?.(files, { clone, revision: checkout.revision, clones });
  if (source.readAtPackaging) files.set('templates/added-at-packaging.yaml', readingTemplate(source.readAtPackaging));
  return files;
}

/** `((.Values).a).b`, which is nil rather than an error when `a` is missing. */
const fieldOf = (path: string): string => path.split('.').reduce((parent, key) => `(${parent}).${key}`, '.Values');

/** A template that passes these values on whole, and renders nothing but a comment. */
const readingTemplate = (paths: readonly string[]): Uint8Array =>
  Buffer.from(paths.map((path) => `# {{ toJson ${fieldOf(path)} }}\n`).join(''));
