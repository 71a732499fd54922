import { posix } from 'node:path';
import { groupBy } from '../util/group.ts';
import { readSourceFile } from './source/files.ts';
import { folderAndAncestors, isWithin } from '../util/paths.ts';
import type { ModuleRepository } from './source/repository.ts';
import { guessVarFileSets, type VarFile } from './var-file-sets.ts';
import type { Wrapper } from './wrapper.ts';

/** The var files of one run of Terraform, as paths from the snapshot's root. */
export interface Environment {
  /** Those that Terraform loads by itself, in its order. */
  readonly automatic: readonly string[];
  /** Those passed with `-var-file`. */
  readonly chosen: readonly string[];
  readonly guessed: boolean;
  /** The files above, and the candidate var files that are in no environment. */
  readonly considered: readonly string[];
  /** Set when Terragrunt runs the module. It then supplies the var files. */
  readonly wrapper?: Wrapper;
}

export const NO_VAR_FILES: Environment = { automatic: [], chosen: [], guessed: false, considered: [] };

const DEFAULT_FILES = ['terraform.tfvars', 'terraform.tfvars.json'];
const AUTOMATIC = /\.auto\.tfvars(\.json)?$/;
/** Placeholders, inputs that tests make wrong on purpose, and `-backend-config` files. */
const NOT_AN_ENVIRONMENT = /(^|[/._-])(examples?|samples?|template|backends?)([/._-]|$)|(^|\/)tests\//i;

/** Finds out which var files go with which root. */
export class EnvironmentFinder {
  readonly #repository: ModuleRepository;
  /** Var files, keyed by the nearest folder above them that holds a module. */
  readonly #owned: ReadonlyMap<string | undefined, readonly string[]>;
  /** Var files with no module above them, keyed by the nearest folder that has a root somewhere below it. */
  readonly #orphanFiles: ReadonlyMap<string | undefined, readonly string[]>;
  readonly #roots: readonly string[];
  readonly #rootsByOrphan = new Map<string, readonly string[]>();

  constructor(repository: ModuleRepository) {
    const { folders, varFiles, snapshot } = repository;
    const nearest = (among: ReadonlySet<string>, path: string): string | undefined =>
      folderAndAncestors(posix.dirname(path)).find((folder) => among.has(folder));
    this.#repository = repository;
    this.#roots = folders.filter((folder) => !repository.isLibrary(folder));

    const moduleFolders = new Set(folders);
    this.#owned = groupBy(varFiles, (path) => nearest(moduleFolders, path));
    const links = varFiles.filter((path) => snapshot.store.files.get(path)?.symlink);
    const linkedTo = new Set(links.map((path) => snapshot.resolve(path)));
    const orphanFiles = (this.#owned.get(undefined) ?? []).filter((path) => !linkedTo.has(path));
    const aboveRoots = new Set(orphanFiles.length > 0 ? this.#roots.flatMap(folderAndAncestors) : []);
    this.#orphanFiles = groupBy(orphanFiles, (path) => nearest(aboveRoots, path));
  }

  /** The var files in a module's folder and below it, up to the next module. */
  varFilesOwnedBy(folder: string): readonly string[] {
    return this.#owned.get(folder) ?? [];
  }

  /** `given` are the sets of files that the user named. */
  findForRoot(root: string, given: readonly (readonly string[])[] | undefined): Environment[] {
    const beside = this.varFilesOwnedBy(root).filter((path) => posix.dirname(path) === root);
    const defaults = DEFAULT_FILES.map((name) => posix.join(root, name));
    const automatic = [
      ...defaults.filter((path) => beside.includes(path)),
      ...beside.filter((path) => AUTOMATIC.test(path)),
    ];
    const environment = (chosen: readonly string[], guessed: boolean, unused: readonly string[]): Environment => ({
      automatic,
      chosen,
      guessed,
      considered: [...defaults, ...automatic, ...chosen, ...unused],
    });
    if (given) return (given.length > 0 ? given : [[]]).map((files) => environment(files, false, []));

    const orphanFiles = folderAndAncestors(root).flatMap((folder) => this.#orphanFiles.get(folder) ?? []);
    const candidates = [...this.varFilesOwnedBy(root), ...orphanFiles]
      .filter((path) => !automatic.includes(path) && !NOT_AN_ENVIRONMENT.test(relativeToRoot(root, path)))
      .map((path) => this.#read(root, path));
    const orphanPaths = new Set(orphanFiles);
    const files = candidates.filter((file) =>
      orphanPaths.has(file.path) ? this.#findRootsForOrphan(file).includes(root) : this.#matchScore(root, file) > 0,
    );
    const used = new Set(files.map((file) => file.path));
    const unused = this.varFilesOwnedBy(root).filter((path) => !used.has(path));

    const sets = guessVarFileSets(files);
    if (sets.length === 0) return [environment([], false, unused)];
    return sets.map((set) => {
      const disputed = set.some((file) => orphanPaths.has(file.path) && this.#findRootsForOrphan(file).length > 1);
      const chosen = set.map((file) => file.path);
      return environment(chosen, set.length > 1 || disputed, unused);
    });
  }

  /**
   * Every way to run a root that the source shows: with the given sets of files, with those that we find, and with none
   * unless a variable that they set would then lack a value.
   */
  findAllForRoot(root: string, given: readonly (readonly string[])[] = []): Environment[] {
    const found = [...this.findForRoot(root, undefined), ...(given.length > 0 ? this.findForRoot(root, given) : [])];
    const variablesIn = (paths: readonly string[]): string[] =>
      paths.flatMap((path) => this.#read(root, path).variables ?? []);
    const module = this.#repository.module(root);
    const plain = this.findForRoot(root, []).filter(({ automatic }) => {
      const setAnyway = new Set(variablesIn(automatic));
      const hasValue = (name: string): boolean =>
        setAnyway.has(name) || module.named(`var.${name}`)?.attributes.has('default') !== false;
      return found.every(({ chosen }) => variablesIn(chosen).every(hasValue));
    });
    return [...new Map([...plain, ...found].map((one) => [one.chosen.join('\n'), one])).values()];
  }

  #read(root: string, path: string): VarFile {
    const { body } = readSourceFile(this.#repository.snapshot, path, 'variables');
    return { path, name: relativeToRoot(root, path), variables: body?.attributes.map(({ name }) => name.name) };
  }

  /** How many of a root's variables a file sets; 0 when half of it or more is meant for something else. */
  #matchScore(root: string, { variables }: VarFile): number {
    const module = this.#repository.module(root);
    if (!variables) return module.blocks('variable').length > 0 ? 1 : 0;
    const declared = variables.filter((name) => module.incomplete || module.named(`var.${name}`)).length;
    return declared * 2 > variables.length ? declared : 0;
  }

  /** For a var file outside all modules: the nearby roots that it fits best, preferring those that its path names. */
  #findRootsForOrphan(file: VarFile): readonly string[] {
    const known = this.#rootsByOrphan.get(file.path);
    if (known) return known;
    const home = folderAndAncestors(posix.dirname(file.path)).find((folder) => this.#orphanFiles.has(folder)) ?? '.';
    const near = this.#roots.filter((root) => isWithin(home, root));
    const fits = near.map((root) => this.#matchScore(root, file));
    const best = fits.reduce((most, fit) => Math.max(most, fit), 1);
    const fitting = near.filter((_, at) => fits[at] === best);
    const steps = file.path.replace(/\.tfvars(\.json)?$/, '').split('/');
    const named = fitting.filter((root) => steps.includes(posix.basename(root)));
    const claims = named.length > 0 ? named : fitting;
    this.#rootsByOrphan.set(file.path, claims);
    return claims;
  }
}

const relativeToRoot = (root: string, path: string): string => posix.relative(`/${root}`, `/${path}`);
