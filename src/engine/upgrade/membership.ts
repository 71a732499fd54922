// Works out which cluster a unit installs into, where the scan's own links (analysis/joins/) do not say.
//
// A scan needs a link only to find more faults, so it does without a doubtful one. A plan that left those add-ons out
// would upgrade the control plane from under them. So it also goes by the repository's layout, and says that it did.
import { NOT_EKS_WORD, toWords } from '../../analysis/joins/clusters.ts';
import { mayBeSameCluster, type Cluster } from '../../model/cluster.ts';
import { isSpanWithin } from '../../text/span.ts';
import { nonSensitiveText } from '../../value/access.ts';
import type { UnitAnalysis } from '../analyse.ts';
import type { ControlPlanePart } from './parts.ts';

export interface ClusterMatch {
  readonly owner?: ControlPlanePart;
  /** Without an owner: the clusters that it may be. */
  readonly candidates?: readonly ControlPlanePart[];
  /** Neither a reference nor a name ties it to the owner. */
  readonly isGuess?: boolean;
}

const ENVIRONMENTS: Readonly<Record<string, RegExp>> = {
  development: /^dev(?:elop(?:ment)?)?\d*$/,
  test: /^(?:test(?:ing)?|qa|uat)\d*$/,
  staging: /^(?:stg|stage|staging|preprod|nonprod)\d*$/,
  production: /^(?:prd|prod|production)\d*$/,
  sandbox: /^sandbox\d*$/,
};

const listWords = ({ folder, varFiles }: UnitAnalysis, name = ''): string[] =>
  [folder, ...varFiles, name].flatMap(toWords);

function findEnvironment(words: readonly string[]): string | undefined {
  const named = Object.entries(ENVIRONMENTS).filter(([, pattern]) => words.some((word) => pattern.test(word)));
  return named.length === 1 ? named[0]?.[0] : undefined;
}

function countSharedFolders(a: string, b: string): number {
  const [own, other] = [a.split('/'), b.split('/')];
  const different = own.findIndex((name, depth) => name !== other[depth]);
  return different < 0 ? own.length : different;
}

/** `live/prod/addons` goes with `live/prod/eks`, which is the nearest. `gitops/prod` goes with `infra/prod`, not `infra/dev`. */
function matchByLayout(unit: UnitAnalysis, possible: readonly ControlPlanePart[]): ClusterMatch {
  const words = listWords(unit);
  const environment = findEnvironment(words);
  const fitting = possible.flatMap((part) => {
    const theirs = listWords(part.unit, nonSensitiveText(part.cluster.name));
    const theirEnvironment = findEnvironment(theirs);
    const isOtherPlatform = words.some((word) => NOT_EKS_WORD.test(word) && !theirs.includes(word));
    if (isOtherPlatform || (environment && theirEnvironment && environment !== theirEnvironment)) return [];
    const closeness = countSharedFolders(unit.folder, part.unit.folder);
    return [{ part, closeness, isConfirmed: !environment || environment === theirEnvironment }];
  });
  const best = Math.max(...fitting.map(({ closeness }) => closeness));
  const nearest = fitting.filter(({ closeness }) => closeness === best);
  // Clusters that share the text of their version move together, so any of them can stand for all.
  const version = nearest[0]?.part.version?.origin;
  const isOne = nearest.length === 1 || nearest.every(({ part }) => isSpanWithin(part.version?.origin, version));
  // A module that nothing here calls is deployed by code that is out of view.
  const isOwner = isOne && nearest[0]?.isConfirmed && unit.configuration?.role !== 'library';
  return isOwner ? { owner: nearest[0]?.part, isGuess: true } : { candidates: nearest.map(({ part }) => part) };
}

export function matchCluster(unit: UnitAnalysis, cluster: Cluster, all: readonly ControlPlanePart[]): ClusterMatch {
  if (cluster.definition) {
    const owner = all.find(({ declared }) => declared === cluster.definition);
    const targets = unit.model().installs.map(({ target }) => target());
    return { owner, isGuess: owner?.unit !== unit && targets.some((each) => each.cluster === cluster && each.guessed) };
  }
  // The other environments of the unit's own root are never deployed together with it.
  const possible = all.filter(
    (each) =>
      mayBeSameCluster(each.cluster, cluster) &&
      (each.unit === unit || each.unit.folder !== unit.folder || each.unit.source !== unit.source),
  );
  const own = possible.filter((each) => each.unit === unit);
  if (own.length > 0) return own.length === 1 ? { owner: own[0], isGuess: true } : { candidates: own };
  const name = cluster.name?.assumed ? undefined : nonSensitiveText(cluster.name);
  const named = possible.filter((each) => name !== undefined && nonSensitiveText(each.cluster.name) === name);
  return named.length === 1 ? { owner: named[0] } : matchByLayout(unit, named.length > 0 ? named : possible);
}
