import { posix } from 'node:path';
import type { Install, Model } from '../eks/model.ts';
import { isGraver, type AffectedInstance } from '../findings/finding.ts';
import type { Configuration } from '../terraform/types.ts';
import { groupBy } from '../text/group.ts';
import { outlineOf } from '../value/outline.ts';
import { SYNTAX_ERROR, type Traced } from './diagnose.ts';
import type { Examination, Examined } from './examine.ts';
import { shownVersion } from './install-status.ts';
import { isTerraformFile } from './reach.ts';
import type { Change, InstallChange } from './types.ts';

/** The merge base, seen through the change's renames. */
export class Baseline {
  readonly examination: Examination;
  readonly #renames: ReadonlyMap<string, string>;
  readonly #byFolder: ReadonlyMap<string, readonly Examined[]>;
  readonly #movedFolders = new Map<string, string>();

  constructor(examination: Examination, { renames }: Change) {
    this.examination = examination;
    this.#renames = renames;
    this.#byFolder = groupBy(examination.configurations, ({ configuration }) => configuration.folder);
    for (const [now, before] of renames) {
      const folder = posix.dirname(now);
      if (isTerraformFile(now) && !this.#byFolder.has(folder)) this.#movedFolders.set(folder, posix.dirname(before));
    }
  }

  /** Every environment that the base has of these configurations' folders. */
  counterpartsOf(configurations: readonly Examined[]): Examined[] {
    const folders = new Set(configurations.map(({ configuration }) => this.#formerFolder(configuration.folder)));
    return [...folders].flatMap((folder) => this.#byFolder.get(folder) ?? []);
  }

  modelOf({ folder, varFiles }: Configuration): Model | undefined {
    const environments = this.#byFolder.get(this.#formerFolder(folder)) ?? [];
    const former = this.#formerFiles(varFiles);
    const same = environments.find(({ configuration }) => configuration.varFiles.join('\n') === former.join('\n'));
    return (same ?? environments.find(({ configuration }) => configuration.varFiles.length === 0))?.model();
  }

  hasOtherInstalls({ configuration, model }: Examined): boolean {
    const outline = (of: Model | undefined): string =>
      JSON.stringify(of?.installs.map((install) => install.address + signatureOf(install)).toSorted() ?? []);
    return outline(model()) !== outline(this.modelOf(configuration));
  }

  /** Undefined when the base has the same install in the same root and environment. */
  changeTo(install: Install, configuration: Configuration): InstallChange | undefined {
    const former = this.modelOf(configuration)?.installs.find(({ address }) => address === install.address);
    if (!former) return { kind: 'added', previousVersion: null };
    if (signatureOf(former) === signatureOf(install)) return undefined;
    return { kind: 'changed', previousVersion: shownVersion(former) };
  }

  /** A test for the diagnoses that the base has too, given the base's own. */
  knows(own: readonly Traced[]): (diagnosis: Traced) => boolean {
    const known = groupBy(
      own.flatMap((diagnosis) => keysOf(diagnosis).map((key) => ({ key, diagnosis }))),
      ({ key }) => key,
    );
    return (diagnosis) => {
      const instances = diagnosis.instances.map(({ root, address, varFiles }) => ({
        root: this.#formerFolder(root),
        address,
        varFiles: this.#formerFiles(varFiles),
      }));
      const subject =
        diagnosis.rule === SYNTAX_ERROR ? this.#formerFiles([diagnosis.subject]).join() : diagnosis.subject;
      const former = { ...diagnosis, instances, subject };
      const matches = keysOf(former).map((key) =>
        (known.get(key) ?? [])
          .map((each) => each.diagnosis)
          .filter((old) => !isGraver(diagnosis.severity, old.severity)),
      );
      // A further environment does not make an old mistake new, unless it is typed again for that environment.
      const environments = new Set(instances.map(({ varFiles }) => varFiles.join('\n')));
      const isSame = (old: Traced): boolean =>
        old.fingerprint === diagnosis.fingerprint ||
        old.instances.length === 0 ||
        old.instances.some(({ varFiles }) => environments.has(varFiles.join('\n')));
      return matches.every((candidates) => candidates.some(isSame));
    };
  }

  #formerFolder(folder: string): string {
    return this.#movedFolders.get(folder) ?? folder;
  }

  #formerFiles(files: readonly string[]): string[] {
    return files.map((file) => this.#renames.get(file) ?? file);
  }
}

function keysOf({ rule, subject, title, instances }: Traced): string[] {
  const places: readonly Partial<AffectedInstance>[] = instances.length > 0 ? instances : [{}];
  return places.map(({ root, address }) => JSON.stringify([rule, subject, title, root, address]));
}

/** Equal for two installs that we cannot tell apart. */
function signatureOf(install: Install): string {
  const source = install.kind === 'helm' ? [install.repository, install.releaseName, install.namespace] : [];
  const layers = install.values.layers.map(({ tree }) => tree);
  return JSON.stringify([install.name, [install.version, ...source, ...layers].map(outlineOf)]);
}
