import type { Config } from '../config/types.ts';
import type { Rescanned, ScannedInstall, Scanner } from '../fix/proof/rescan.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { isConfigurationFile } from '../terraform/source/paths.ts';
import { once, perObject } from '../text/once.ts';
import { diagnose, syntaxErrors } from './diagnose.ts';
import { examine, type Examination, type Examined, type ExamineOptions } from './examine.ts';
import { statusOf } from './install-status.ts';
import { ReachIndex } from './reach.ts';

/** What the proof of a fix looks at: every configuration that reaches the edited files, asked about or not. */
export function scannerOf(head: Examination, options: ExamineOptions, config: Config): Scanner {
  const reach = once(() => new ReachIndex(head.configurations));
  const rootsReaching = (files: string[]): Set<string> =>
    new Set(
      reach()
        .reaching(files)
        .map(({ configuration }) => configuration.folder),
    );
  function examineReaching(snapshot: Snapshot, files: string[], mode?: Partial<ExamineOptions>): Examination {
    const folders = rootsReaching(files);
    const wanted = (folder: string): boolean => folders.has(folder);
    const all = snapshot === head.snapshot && !mode ? head : examine(snapshot, { ...options, ...mode, wanted });
    return { ...all, configurations: all.configurations.filter(({ configuration }) => wanted(configuration.folder)) };
  }
  function rescan(edited: Snapshot, files: string[], mode?: Partial<ExamineOptions>): Rescanned {
    const { project, configurations } = examineReaching(edited, files, mode);
    const diagnoses = diagnose(configurations);
    const edits = new Set(files);
    const broken = syntaxErrors(project).filter(({ span }) => edits.has(span.file));
    return { installs: installsOf(configurations), diagnoses: [...broken, ...diagnoses] };
  }
  // `--var-file` replaces the config's var files in the report, but a fix must hold for those too.
  const configured = new Map(Object.entries(config.varFiles));
  const environments: ExamineOptions['environments'] = (folder) => [
    ...(options.environments?.(folder) ?? []),
    ...(configured.get(folder) ?? []),
  ];
  return {
    rescan,
    withUnknownInputs: (files, keptDefault) =>
      perObject((snapshot) => rescan(snapshot, files, { environments, unknownInputs: { keptDefault } })),
    allOn(snapshot, files) {
      const { configurations } = examineReaching(snapshot, files, { allOn: true });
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
    model().installs.map((install) => {
      const { checked, reason } = statusOf(install, folder);
      return { root: folder, varFiles, install, checked, reason };
    }),
  );
