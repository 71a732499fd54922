import { posix } from 'node:path';
import { groupBy } from '../text/group.ts';
import { readSourceFile } from './source/files.ts';
import { foldersUpFrom, isWithin } from '../text/paths.ts';
import type { Repository } from './source/repository.ts';
import { combine, type VarFile } from './var-file-sets.ts';

/** The var files of one run of Terraform, as paths from the snapshot's root. */
export interface Environment {
  /** Those that Terraform loads by itself, in its order. */
  readonly automatic: readonly string[];
  /** Those passed with `-var-file`. */
  readonly chosen: readonly string[];
  readonly guessed: boolean;
  /** These, and the paths that could have been among them but are in no environment. */
  readonly considered: readonly string[];
}

export const NO_VAR_FILES: Environment = { automatic: [], chosen: [], guessed: false, considered: [] };

const DEFAULT_FILES = ['terraform.tfvars', 'terraform.tfvars.json'];
const AUTOMATIC = /\.auto\.tfvars(\.json)?$/;
/** Placeholders, inputs that tests make wrong on purpose, and `-backend-config` files. */
const NOT_AN_ENVIRONMENT = /(^|[/._-])(examples?|samples?|template|backends?)([/._-]|$)|(^|\/)tests\//i;

/** Finds out which var files go with which root. */
export class Environments {
  readonly #repository: Repository;
  /** By the nearest folder above them that holds a module. */
  readonly #owned: ReadonlyMap<string | undefined, readonly string[]>;
  /** Those with no module above them, by the nearest folder that has a root somewhere below it. */
  readonly #strays: ReadonlyMap<string | undefined, readonly string[]>;
  readonly #roots: readonly string[];
  readonly #claims = new Map<string, readonly string[]>();

  constructor(repository: Repository) {
    const { folders, varFiles, snapshot } = repository;
    const nearest = (among: ReadonlySet<string>, path: string): string | undefined =>
      foldersUpFrom(posix.dirname(path)).find((folder) => among.has(folder));
    this.#repository = repository;
    this.#roots = folders.filter((folder) => !repository.isLibrary(folder));

    const moduleFolders = new Set(folders);
    this.#owned = groupBy(varFiles, (path) => nearest(moduleFolders, path));
    const links = varFiles.filter((path) => snapshot.store.files.get(path)?.symlink);
    const linkedTo = new Set(links.map((path) => snapshot.resolve(path)));
    const strays = (this.#owned.get(undefined) ?? []).filter((path) => !linkedTo.has(path));
    const aboveRoots = new Set(strays.length > 0 ? this.#roots.flatMap(foldersUpFrom) : []);
    this.#strays = groupBy(strays, (path) => nearest(aboveRoots, path));
  }

  /** The var files in a module's folder and below it, up to the next module. */
  ownedBy(folder: string): readonly string[] {
    return this.#owned.get(folder) ?? [];
  }

  /** `given` are the sets of files that the user named. */
  of(root: string, given: readonly (readonly string[])[] | undefined): Environment[] {
    const beside = this.ownedBy(root).filter((path) => posix.dirname(path) === root);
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

    const strays = foldersUpFrom(root).flatMap((folder) => this.#strays.get(folder) ?? []);
    const candidates = [...this.ownedBy(root), ...strays]
      .filter((path) => !automatic.includes(path) && !NOT_AN_ENVIRONMENT.test(pathFrom(root, path)))
      .map((path) => this.#read(root, path));
    const isStray = new Set(strays);
    const files = candidates.filter((file) =>
      isStray.has(file.path) ? this.#claimsOf(file).includes(root) : this.#fit(root, file) > 0,
    );
    const used = new Set(files.map((file) => file.path));
    const unused = this.ownedBy(root).filter((path) => !used.has(path));

    const sets = combine(files);
    if (sets.length === 0) return [environment([], false, unused)];
    return sets.map((set) => {
      const disputed = set.some((file) => isStray.has(file.path) && this.#claimsOf(file).length > 1);
      const chosen = set.map((file) => file.path);
      return environment(chosen, set.length > 1 || disputed, unused);
    });
  }

  /**
   * Every way to run a root that the source shows: with the given sets of files, with those that we find, and with none
   * unless a variable that they set would then lack a value.
   */
  all(root: string, given: readonly (readonly string[])[] = []): Environment[] {
    const found = [...this.of(root, undefined), ...(given.length > 0 ? this.of(root, given) : [])];
    const variablesIn = (paths: readonly string[]): string[] =>
      paths.flatMap((path) => this.#read(root, path).variables ?? []);
    const module = this.#repository.module(root);
    const plain = this.of(root, []).filter(({ automatic }) => {
      const setAnyway = new Set(variablesIn(automatic));
      const hasValue = (name: string): boolean =>
        setAnyway.has(name) || module.named(`var.${name}`)?.attributes.has('default') !== false;
      return found.every(({ chosen }) => variablesIn(chosen).every(hasValue));
    });
    return [...new Map([...plain, ...found].map((one) => [one.chosen.join('\n'), one])).values()];
  }

  #read(root: string, path: string): VarFile {
    const { body } = readSourceFile(this.#repository.snapshot, path, 'variables');
    return { path, name: pathFrom(root, path), variables: body?.attributes.map(({ name }) => name.name) };
  }

  /** How many of a root's variables a file sets; 0 when half of it or more is meant for something else. */
  #fit(root: string, { variables }: VarFile): number {
    const module = this.#repository.module(root);
    if (!variables) return module.blocks('variable').length > 0 ? 1 : 0;
    const declared = variables.filter((name) => module.incomplete || module.named(`var.${name}`)).length;
    return declared * 2 > variables.length ? declared : 0;
  }

  /** The roots near a stray file that it fits best; among those, the ones that its path names. */
  #claimsOf(file: VarFile): readonly string[] {
    const known = this.#claims.get(file.path);
    if (known) return known;
    const home = foldersUpFrom(posix.dirname(file.path)).find((folder) => this.#strays.has(folder)) ?? '.';
    const near = this.#roots.filter((root) => isWithin(home, root));
    const fits = near.map((root) => this.#fit(root, file));
    const best = fits.reduce((most, fit) => Math.max(most, fit), 1);
    const fitting = near.filter((_, at) => fits[at] === best);
    const steps = file.path.replace(/\.tfvars(\.json)?$/, '').split('/');
    const named = fitting.filter((root) => steps.includes(posix.basename(root)));
    const claims = named.length > 0 ? named : fitting;
    this.#claims.set(file.path, claims);
    return claims;
  }
}

const pathFrom = (root: string, path: string): string => posix.relative(`/${root}`, `/${path}`);
