// Limits what a rule may conclude from a cluster that another unit defines.
//
// A rule that gives an error or a fix is run again without that cluster. What it then still says stands. The rest has
// no fix, since a fix is not proved against the other unit's inputs, and is not certain if the cluster was a guess.
import type { ClusterLink } from '../analysis/joins/clusters.ts';
import type { Problem } from '../findings/finding.ts';

const RESTS_ON_LINK = 'The edit rests on a cluster that is defined elsewhere, and these files may serve others too.';

const identify = ({ address, subject }: Problem): string => `${address}\n${subject}`;

export function limitJoinedProblems(
  problems: Problem[],
  links: readonly ClusterLink[],
  checkWithoutClusters: () => Iterable<Problem>,
): Problem[] {
  const isGuess = links.some(({ guessed }) => guessed);
  const claimsMuch = ({ certain, intent }: Problem): boolean => intent !== undefined || (isGuess && certain);
  if (links.length === 0 || !problems.some(claimsMuch)) return problems;
  const unjoined = new Map(Array.from(checkWithoutClusters(), (problem) => [identify(problem), problem]));
  return problems.map((problem) => {
    const alone = unjoined.get(identify(problem));
    const certain = problem.certain && (!isGuess || alone?.certain === true);
    const keepsFix = !problem.intent || problem.intent.title === alone?.intent?.title;
    return keepsFix ? { ...problem, certain } : { ...problem, certain, intent: undefined, noFix: RESTS_ON_LINK };
  });
}
