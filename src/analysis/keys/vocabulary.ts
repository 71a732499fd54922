import type { KeyPath } from '../../value/value.ts';
import { normaliseName, splitIntoWords } from '../../text/similar.ts';

// Parents that only stand for "the thing this chart runs", so that a key means the same with and without them.
const GENERIC_PARENTS = new Set(
  'app aws config configuration controller daemonset deployment global helm main manager operator pod server settings spec statefulset template values'.split(
    ' ',
  ),
);

// Any component of a chart can have a key made of these words, so the name does not tell which component is meant.
const COMMON_WORDS = new Set(
  `account additional address affinity aliases allowed annotations api app args arguments armor as automount
   autoscaling available balancer budget class command config constraints container containers context count cpu
   create delay deployment disruption dns enable enabled env existing expressions external extra failure families
   filesystem format from fullname get grace group history honor host http image init initial interval ip ips key
   labels level lifecycle limit limits links linux liveness load log match max memory metric metrics min monitor
   mount mounts name namespace network node object only options override path period pod policy port ports priority
   probe profile pull ranges read readiness ready registry relabelings replica replicas repository requests
   resources revision rolling root run runtime scheduler scrape se seccomp seconds secret secrets security selector
   service source spread startup strategy sub success tag target termination threshold timeout tls token
   tolerations topology traffic type unavailable update user users vars version volume volumes`.split(/\s+/),
);

/** Whether adding or dropping the parent at this step of a path leaves the key's meaning alone. */
export function isGenericParent(path: KeyPath, at: number, chart: string): boolean {
  const parent = String(path[at]);
  return (
    GENERIC_PARENTS.has(normaliseName(parent)) ||
    normaliseName(parent) === normaliseName(chart) ||
    parent === `${path[at - 1]}Spec` ||
    (parent === 'rbac' && path[at + 1] === 'serviceAccount')
  );
}

export const isCommonName = (name: string): boolean => splitIntoWords(name).every((word) => COMMON_WORDS.has(word));

/** A name such as `clusterName` or `txtOwnerId`, which means one thing wherever it stands. */
export const isDistinctiveName = (name: string): boolean => splitIntoWords(name).length > 1 && !isCommonName(name);

/** A name that says nothing without its parent. */
export const needsParentForMeaning = (name: string): boolean => ['enabled', 'name', 'create', 'type'].includes(name);

/** Each list holds the names that different charts give to the same setting. */
export const SYNONYMS: readonly (readonly string[])[] = [
  ['replicas', 'replicaCount'],
  ['region', 'awsRegion'],
];

/** A map whose keys are the user's to choose. */
export const hasUserChosenKeys = (name: string): boolean => /(?:annotations|labels|nodeSelector)$/i.test(name);

/** Charts take whole files under keys such as `datasources.yaml`, whose dot is meant. */
export const isFileName = (name: string): boolean =>
  /^[^.]+\.(?:ya?ml|json|toml|ini|conf|cfg|lua|tmpl|txt|csv)$/.test(name);
