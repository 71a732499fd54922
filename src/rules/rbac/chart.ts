// What each version of a release's chart renders for it.
import { toTemplateInputs, listCandidateVersions } from '../../analysis/installs/rendering.ts';
import type { ChartKnowledge, ChartObjects, ReleaseInputs } from '../../helm/chart/types.ts';
import { mapFromEntries } from '../../value/access.ts';
import type { TerraformHelmInstall } from '../../sources/terraform/model.ts';

export interface ChartRendering {
  readonly knowledge: ChartKnowledge;
  readonly objects: ChartObjects;
  /** Renders the chart again with some of the release's inputs replaced. */
  readonly objectsWith: (change: Partial<ReleaseInputs>) => ChartObjects;
}

export const NO_VALUES = { values: mapFromEntries([]) };

/**
 * The answer on which all candidate versions agree, or undefined. Without a pinned version, all known versions count.
 */
export function commonAnswerAcrossVersions<Answer>(
  install: TerraformHelmInstall,
  ask: (rendering: ChartRendering) => Answer | undefined,
  toKey: (answer: Answer) => unknown = (answer) => answer,
): Answer | undefined {
  const release = toTemplateInputs(install);
  let newest: Answer | undefined;
  for (const version of listCandidateVersions(install).toReversed()) {
    const knowledge = version.knowledge();
    if (!knowledge) return undefined;
    const objectsWith = (change: Partial<ReleaseInputs>): ChartObjects => knowledge.objects({ ...release, ...change });
    const answer = ask({ knowledge, objects: objectsWith({}), objectsWith });
    if (answer === undefined) return undefined;
    newest ??= answer;
    if (JSON.stringify(toKey(answer)) !== JSON.stringify(toKey(newest))) return undefined;
  }
  return newest;
}

/** The chart has roles by default, and these values switch them off: all of them, but for a hook's. */
export const hasRbacOff = (install: TerraformHelmInstall): boolean =>
  commonAnswerAcrossVersions(install, ({ objects, objectsWith }) => {
    const lasting = ({ roles }: ChartObjects): ChartObjects['roles'] =>
      roles.filter(({ template }) => !/hook|job|crds/.test(template));
    const isOff = lasting(objects).every(({ rendered, assumed }) => rendered === false && !assumed);
    return isOff && lasting(objectsWith(NO_VALUES)).some(({ rendered }) => rendered);
  }) ?? false;
