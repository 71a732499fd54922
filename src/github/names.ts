import { createHash } from 'node:crypto';
import { PRODUCT } from '../product.ts';

const MAX_SLUG_LENGTH = 60;

/** Text that is safe in a branch name, an HTML comment and a shell. Different texts stay different. */
export function slugify(text: string): string {
  const plain = (text.match(/[A-Za-z0-9_]+/g) ?? []).join('-').slice(0, MAX_SLUG_LENGTH).replace(/-$/, '');
  if (plain && plain === text) return text;
  const hash = createHash('sha256').update(text).digest('hex').slice(0, 8);
  return `${plain || 'x'}-${hash}`;
}

/** Prefixes a body with a marker: a hidden line by which the job called `name` recognises its own comment later. */
export const addMarker = (name: string, key: string, body: string): string =>
  `<!-- ${PRODUCT}:v1 ${slugify(name)} ${key} -->\n${body}`;

/**
 * Undoes `addMarker`. A marker counts only at the very start of the text, so a quoted one does not. Anyone can type a
 * marker, so the caller must check the author too.
 */
export function parseMarker(name: string, text: string): { key: string; body: string } | undefined {
  const [marker, product, markedName, key] = /^<!-- (\S+):v1 (\S+) (\S+) -->(?:\r?\n|$)/.exec(text) ?? [];
  if (!marker || !key || product !== PRODUCT || markedName !== slugify(name)) return undefined;
  return { key, body: text.slice(marker.length).replaceAll('\r\n', '\n') };
}

/** A comment about several findings opens with one marker line for each. */
export const addMarkers = (name: string, keys: readonly string[], body: string): string =>
  keys.reduceRight((text, key) => addMarker(name, key, text), body);

/** Undoes `addMarkers`. There are no keys when the text does not open with a marker. */
export function parseMarkers(name: string, text: string): { keys: string[]; body: string } {
  const keys: string[] = [];
  let body = text;
  for (let next = parseMarker(name, body); next; next = parseMarker(name, body)) {
    keys.push(next.key);
    body = next.body;
  }
  return { keys, body };
}

export const followUpBranchForPull = (name: string, number: number): string =>
  `${PRODUCT}/${slugify(name)}/pr-${number}`;

export const followUpBranchForBranch = (name: string, branch: string): string =>
  `${PRODUCT}/${slugify(name)}/branch-${slugify(branch)}`;

export const upgradeBranchForPull = (name: string, number: number): string =>
  `${PRODUCT}/${slugify(name)}/upgrade-pr-${number}`;

export const upgradeBranchForBranch = (name: string, branch: string): string =>
  `${PRODUCT}/${slugify(name)}/upgrade-branch-${slugify(branch)}`;

/** The pull request that a follow-up branch of this job was made for. */
export function parseParentPullNumber(name: string, branch: string): number | undefined {
  const number = Number(/\d+$/.exec(branch)?.[0]);
  return number > 0 && branch === followUpBranchForPull(name, number) ? number : undefined;
}

/**
 * Matches the branches of every job name. Otherwise two jobs could open follow-ups of each other's follow-ups for ever.
 */
export const isFollowUpBranch = (branch: string): boolean => branch.startsWith(`${PRODUCT}/`);
