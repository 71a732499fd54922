import { createHash } from 'node:crypto';
import { PRODUCT } from '../product.ts';

const LONGEST_SLUG = 60;

/** Text that is safe in a branch name, an HTML comment and a shell. Different texts stay different. */
export function slug(text: string): string {
  const plain = (text.match(/[A-Za-z0-9_]+/g) ?? []).join('-').slice(0, LONGEST_SLUG).replace(/-$/, '');
  if (plain && plain === text) return text;
  const hash = createHash('sha256').update(text).digest('hex').slice(0, 8);
  return `${plain || 'x'}-${hash}`;
}

/** Opens a body with the hidden line by which the job of that name knows it again. */
export const marked = (name: string, key: string, body: string): string =>
  `<!-- ${PRODUCT}:v1 ${slug(name)} ${key} -->\n${body}`;

/** Undoes `marked`. A marker counts only at the very start, where quoted text cannot stand. Check the author too. */
export function unmarked(name: string, text: string): { key: string; body: string } | undefined {
  const [marker, product, markedName, key] = /^<!-- (\S+):v1 (\S+) (\S+) -->(?:\r?\n|$)/.exec(text) ?? [];
  if (!marker || !key || product !== PRODUCT || markedName !== slug(name)) return undefined;
  return { key, body: text.slice(marker.length).replaceAll('\r\n', '\n') };
}

/** A comment about several findings opens with one marker line for each. */
export const markedWithAll = (name: string, keys: readonly string[], body: string): string =>
  keys.reduceRight((text, key) => marked(name, key, text), body);

/** Undoes `markedWithAll`. There are no keys when the text does not open with a marker. */
export function unmarkedAll(name: string, text: string): { keys: string[]; body: string } {
  const keys: string[] = [];
  let body = text;
  for (let next = unmarked(name, body); next; next = unmarked(name, body)) {
    keys.push(next.key);
    body = next.body;
  }
  return { keys, body };
}

export const followUpOfPull = (name: string, number: number): string => `${PRODUCT}/${slug(name)}/pr-${number}`;

export const followUpOfBranch = (name: string, branch: string): string =>
  `${PRODUCT}/${slug(name)}/branch-${slug(branch)}`;

/** The pull request that a follow-up branch of this job was made for. */
export function parentOf(name: string, branch: string): number | undefined {
  const number = Number(/\d+$/.exec(branch)?.[0]);
  return number > 0 && branch === followUpOfPull(name, number) ? number : undefined;
}

/** Of any job: a follow-up of a follow-up could go on for ever. */
export const isOwnBranch = (branch: string): boolean => branch.startsWith(`${PRODUCT}/`);
