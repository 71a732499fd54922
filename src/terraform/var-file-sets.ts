import { posix } from 'node:path';
import { groupBy } from '../util/group.ts';
import { isWithin } from '../util/paths.ts';

export interface VarFile {
  readonly path: string;
  /** Its path from the root module. */
  readonly name: string;
  /** The variables that it sets. Undefined when it cannot be read. */
  readonly variables?: readonly string[];
}

const STAGE =
  /(?<![a-z])(dev|develop|development|test|testing|qa|uat|stg|stage|staging|(pre|non)?-?prod|prd|production|sandbox|demo)\d*(?![a-z])/gi;
const COMMON = /^(common|globals?|shared|defaults?|base|all)[._-]/i;
const SECRETS = /secret|credential|private|sensitive/i;

const stageName = (file: VarFile): string => file.name.toLowerCase().match(STAGE)?.join() ?? '';
const parentFolder = (file: VarFile): string => posix.dirname(file.path);

/** Guesses which of a root's var files are passed together. Each set is in order: the last file wins. */
export function guessVarFileSets(files: readonly VarFile[]): VarFile[][] {
  const separate = findNonOverlappingFiles(files);
  const isCommon = (file: VarFile): boolean => COMMON.test(posix.basename(file.path));
  const isShared = (file: VarFile): boolean => isCommon(file) || (stageName(file) === '' && separate.has(file));
  const shared = files.filter(isShared);
  const own = files.filter((file) => !isShared(file));
  if (own.length === 0) return groupComplementaryFiles(shared);

  const sets = [...groupBy(own, (file) => `${parentFolder(file)}\0${stageName(file)}`).values()].flatMap(
    groupComplementaryFiles,
  );
  const ownFolders = new Set(own.map(parentFolder));
  const goesWith = (common: VarFile, file: VarFile): boolean =>
    ['', stageName(file)].includes(stageName(common)) &&
    (isWithin(parentFolder(common), file.path) || !ownFolders.has(parentFolder(common)));
  const combined = sets.map((set) => [
    ...shared.filter((common) => set.some((file) => goesWith(common, file))).toSorted(compareMostGeneralFirst),
    ...set,
  ]);
  const used = new Set(combined.flat());
  return [...combined, ...groupComplementaryFiles(shared.filter((file) => !used.has(file)))];
}

/** Files that set different variables complete each other; those that overlap are alternatives. */
function groupComplementaryFiles(files: readonly VarFile[]): VarFile[][] {
  const separate = findNonOverlappingFiles(files);
  const companions = files.filter((file) => separate.has(file)).toSorted(compareMostGeneralFirst);
  const alternatives = files.filter((file) => !separate.has(file));
  if (alternatives.length === 0) return companions.length > 0 ? [companions] : [];
  return alternatives.map((file) => [...companions, file]);
}

/** The files that share no variable with any other. An unreadable file is judged by its name. */
function findNonOverlappingFiles(files: readonly VarFile[]): Set<VarFile> {
  const setters = groupBy(
    files.flatMap((file) => file.variables ?? []),
    (name) => name,
  );
  const hasUnreadableAlternative = files.some((file) => !file.variables && !SECRETS.test(file.name));
  return new Set(
    files.filter(({ name, variables }) =>
      variables
        ? !hasUnreadableAlternative && variables.every((one) => setters.get(one)?.length === 1)
        : SECRETS.test(name),
    ),
  );
}

/** An unreadable file goes first, so that what the others set stays known; then those nearest the top. */
const compareMostGeneralFirst = (a: VarFile, b: VarFile): number =>
  Number(Boolean(a.variables)) - Number(Boolean(b.variables)) || a.path.split('/').length - b.path.split('/').length;
