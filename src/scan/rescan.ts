import type { ScannedInstall, Scanner } from '../fix/proof/rescan.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { isConfigurationFile } from '../terraform/source/paths.ts';
import { once } from '../text/once.ts';
import { diagnose, syntaxErrors } from './diagnose.ts';
import { examine, type Examination, type Examined, type ExamineOptions } from './examine.ts';
import { statusOf } from './install-status.ts';
import { ReachIndex } from './reach.ts';

/** What the proof of a fix looks at: every configuration that reaches the edited files, asked about or not. */
export function scannerOf(head: Examination, options: ExamineOptions): Scanner {
  const reach = once(() => new ReachIndex(head.configurations));
  const rootsReaching = (files: string[]): Set<string> =>
    new Set(
      reach()
        .reaching(files)
        .map(({ configuration }) => configuration.folder),
    );
  function examineReaching(snapshot: Snapshot, files: string[], allOn: boolean): Examination {
    const folders = rootsReaching(files);
    const wanted = (folder: string): boolean => folders.has(folder);
    const all = snapshot === head.snapshot && !allOn ? head : examine(snapshot, { ...options, wanted, allOn });
    return { ...all, configurations: all.configurations.filter(({ configuration }) => wanted(configuration.folder)) };
  }
  return {
    rescan(edited, files) {
      const { project, configurations } = examineReaching(edited, files, false);
      const diagnoses = diagnose(configurations);
      const edits = new Set(files);
      const broken = syntaxErrors(project).filter(({ span }) => edits.has(span.file));
      return { installs: installsOf(configurations), diagnoses: [...broken, ...diagnoses] };
    },
    allOn(snapshot, files) {
      const { configurations } = examineReaching(snapshot, files, true);
      const installs = installsOf(configurations);
      const clashes = configurations.reduce((sum, { configuration }) => sum + configuration.clashes(), 0);
      return { installs, clashes, diagnoses: () => diagnose(configurations) };
    },
    foldersWith: (file) => (isConfigurationFile(file) ? head.project.modulesWith(file) : [...rootsReaching([file])]),
    mentionsOf: (file) => head.project.mentionsOf(file),
  };
}

const installsOf = (configurations: readonly Examined[]): ScannedInstall[] =>
  configurations.flatMap(({ configuration: { folder, varFiles }, model }) =>
    model().installs.map((install) => ({
      root: folder,
      varFiles,
      install,
      checked: statusOf(install, folder).checked,
    })),
  );
