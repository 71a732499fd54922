// ARNs that claim to be of a policy which AWS manages, and are not. AWS keeps adding policies, so a name that our data
// lacks is reported only when it is a slip for one that it has, or is what a guide calls an add-on's own policy.
import { distance } from 'fastest-levenshtein';
import { PROFILES } from '../../catalog/find-profile.ts';
import { findPublishedPolicy, indexManagedPolicyPaths } from '../../catalog/iam/facts.ts';
import { code } from '../../text/prose.ts';
import { normaliseName } from '../../text/similar.ts';
import { flatText } from '../../value/matching.ts';
import type { Value } from '../../value/value.ts';
import type { StatementFault } from './statement-faults.ts';

const MAX_TYPO_DISTANCE = 2;
const FAILS = 'The apply will fail with "does not exist or is not attachable".';
/** Other partitions have policies, and paths, of their own. */
const OTHER_PARTITION = /^arn:aws-/;

/** The name that was meant, or the add-on whose policy the user has to create. */
function adviseOnUnknownName(name: string): string | undefined {
  const paths = indexManagedPolicyPaths();
  const isNextVersion = paths.has(name.replace(/_?v\d+$/i, ''));
  if (isNextVersion || [...paths.keys()].some((known) => known.toLowerCase() === name.toLowerCase())) return undefined;
  const own = normaliseName(name);
  const [meant] = [...paths.keys()]
    .map((known) => ({ known, edits: distance(normaliseName(known), own) }))
    // Short names of services differ by a letter, as in `AmazonECS_FullAccess` and `AmazonEC2FullAccess`.
    .filter(({ known, edits }) => edits === 0 || (edits <= MAX_TYPO_DISTANCE && known.slice(0, 9) === name.slice(0, 9)))
    .toSorted((a, b) => a.edits - b.edits);
  if (meant) return `Write ${code(`policy/${paths.get(meant.known)}${meant.known}`)} if that is what you mean.`;
  const addon = PROFILES.find(
    (each) => each.permissions && own.includes(normaliseName(each.name.replace(/^aws-/, ''))),
  );
  const published = addon && findPublishedPolicy(addon.name);
  return published && `Create the policy in your account from ${published.url}, and attach that.`;
}

export function checkManagedArn(value: Value): StatementFault | undefined {
  const text = flatText(value);
  const [, path = '', name] = /:policy\/(.*\/)?(.+)$/.exec(text) ?? [];
  if (name === undefined || OTHER_PARTITION.test(text) || path.startsWith('aws-service-role/')) return undefined;
  const actual = indexManagedPolicyPaths().get(name);
  if (actual === path) return undefined;
  if (actual !== undefined) {
    const detail = `${FAILS} Its ARN ends in ${code(`policy/${actual}${name}`)}.`;
    return { value, title: `The ARN of ${code(name)} has the wrong path`, detail };
  }
  const advice = adviseOnUnknownName(name);
  const title = `${code(name)} is not among the policies that we know AWS to manage`;
  return advice === undefined ? undefined : { value, title, detail: `${FAILS} ${advice}` };
}
