import type { KeyPath } from '../../value/value.ts';
import { folded, wordsOf } from './similar.ts';

// Parents that only stand for "the thing this chart runs", so that a key means the same with and without them.
const PLAIN_PARENTS = new Set(
  'app aws config configuration controller daemonset deployment global helm main manager operator pod server settings spec statefulset template values'.split(
    ' ',
  ),
);

// Any component of a chart can have a key made of these words, so its name alone does not tell whose it is.
const COMMON_WORDS = new Set(
  `account additional address affinity annotations args arguments automount autoscaling available budget class command
   config constraints container containers context count cpu create deployment disruption dns enable enabled env existing
   extra format from fullname grace host image init interval key labels level lifecycle limits liveness log max memory
   metrics min monitor mount mounts name namespace network node override path period pod policy port ports priority probe
   pull readiness registry replica replicas repository requests resources secret secrets seconds security selector
   service spread startup strategy tag target termination timeout token tolerations topology type unavailable update vars
   volume volumes`.split(/\s+/),
);

/** Whether adding or dropping the parent at this step of a path leaves the key's meaning alone. */
export function isPlainParent(path: KeyPath, at: number, chart: string): boolean {
  const parent = String(path[at]);
  return (
    PLAIN_PARENTS.has(folded(parent)) ||
    folded(parent) === folded(chart) ||
    parent === `${path[at - 1]}Spec` ||
    (parent === 'rbac' && path[at + 1] === 'serviceAccount')
  );
}

/** A name such as `clusterName` or `txtOwnerId`, which means one thing wherever it stands. */
export function isDistinctive(name: string): boolean {
  const words = wordsOf(name);
  return words.length > 1 && words.some((word) => !COMMON_WORDS.has(word));
}

/** What charts call one setting. */
export const SYNONYMS: readonly (readonly string[])[] = [
  ['replicas', 'replicaCount'],
  ['region', 'awsRegion'],
];
