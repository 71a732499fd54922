import type { Rescan, Rescanned } from '../fix/proof/rescan.ts';
import { once } from '../text/once.ts';
import { diagnose, syntaxErrors } from './diagnose.ts';
import { examine, type Examination, type Examined, type ExamineOptions } from './examine.ts';
import { statusOf } from './install-status.ts';
import { ReachIndex } from './reach.ts';

/** What the proof of a fix looks at: every configuration that reaches the edited files, asked about or not. */
export function rescanner(head: Examination, options: ExamineOptions): Rescan {
  const reach = once(() => new ReachIndex(head.configurations));
  return (edited, files) => {
    const reaching = reach().reaching(files);
    const folders = new Set(reaching.map(({ configuration }) => configuration.folder));
    const wanted = (folder: string): boolean => folders.has(folder);
    const { project, configurations } = edited === head.snapshot ? head : examine(edited, { ...options, wanted });
    const seen = outcomeOf(configurations.filter(({ configuration }) => wanted(configuration.folder)));
    const edits = new Set(files);
    const broken = syntaxErrors(project).filter(({ span }) => edits.has(span.file));
    return { ...seen, diagnoses: [...broken, ...seen.diagnoses] };
  };
}

const outcomeOf = (configurations: readonly Examined[]): Rescanned => ({
  diagnoses: diagnose(configurations),
  installs: configurations.flatMap(({ configuration: { folder, varFiles }, model }) =>
    model().installs.map((install) => ({
      root: folder,
      varFiles,
      install,
      checked: statusOf(install, folder).checked,
    })),
  ),
});
