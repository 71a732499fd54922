import { posix } from 'node:path';
import { isConfigurationFile } from '../terraform/source/paths.ts';
import type { UnprovedFindingWithFaults } from './group-problems.ts';
import type { RepositoryAnalysis, UnitAnalysis } from './analyse.ts';
import { listFilesReached } from './reach.ts';
import { isTerraformRoot } from './sources.ts';

/** Text that declares an add-on, a cluster that may have some, or the CoreDNS objects that EKS creates. */
const DECLARES_ADDONS =
  /helm[_-]release|aws_eks_(?:addon|cluster)\b|terraform-aws-(?:modules\/eks\/|eks\b)|eks[_-]blueprints|addons"?\s*[=:]|coredns|kube-dns/i;
const LOCAL_SOURCE = /\bsource"?\s*[=:]\s*"(\.\.?\/[^"\n]*)"/g;
const LOADED_AUTOMATICALLY = /(?:(?:^|\/)terraform|\.auto)\.tfvars(?:\.json)?$/;

/** A file that does not parse is an error if the change broke it or if it hides add-ons. Any other is a notice. */
export function withSyntaxSeverity(
  error: UnprovedFindingWithFaults,
  analysis: RepositoryAnalysis,
  brokenByChange: boolean,
): UnprovedFindingWithFaults {
  if (brokenByChange || hidesAddons(error.span.file, analysis)) return error;
  return { ...error, severity: 'notice', detail: `${error.detail} No add-on seems to depend on it.` };
}

function hidesAddons(file: string, { snapshot, project, units }: RepositoryAnalysis): boolean {
  const hasAddons = ({ model }: UnitAnalysis): boolean => model().installs.length > 0 || model().clusters().length > 0;

  const readsIt = (unit: UnitAnalysis): boolean => {
    if (!isTerraformRoot(unit)) return listFilesReached(unit).includes(file);
    const { folder, configuration, varFiles } = unit;
    const automatic =
      configuration?.role === 'root' ? snapshot.filesIn(folder).filter((path) => LOADED_AUTOMATICALLY.test(path)) : [];
    return [...varFiles, ...automatic].some((path) => snapshot.resolve(path) === file);
  };
  if (!isConfigurationFile(file)) return units.some((each) => readsIt(each) && hasAddons(each));

  const text = snapshot.textOf(file).replace(/^\s*(?:#|\/\/).*$/gm, '');
  if (DECLARES_ADDONS.test(text)) return true;
  const own = project.modulesContaining(file);
  const sources = Array.from(text.matchAll(LOCAL_SOURCE), ([, source = '']) => source);
  const called = own.flatMap((folder) => sources.map((source) => posix.join(folder, source, '.')));
  const reaches = ({ configuration }: UnitAnalysis): boolean =>
    [...own, ...called].some((folder) => configuration?.foldersReached().has(folder));
  // A scan of some paths leaves out a module that only the broken file calls, so its text is searched too.
  const calledFiles = called.flatMap((folder) => snapshot.filesIn(folder)).filter(isConfigurationFile);
  return (
    calledFiles.some((path) => DECLARES_ADDONS.test(snapshot.textOf(path))) ||
    units.some((each) => reaches(each) && hasAddons(each))
  );
}
