import { posix } from 'node:path';
import { MANIFEST_TYPES } from '../../sources/terraform/kubernetes/objects.ts';
import { isTerraformModel, type TerraformModel } from '../../sources/terraform/model.ts';
import { isInToolCache } from '../../snapshot/listing.ts';
import { MAX_FILE_BYTES, type Snapshot } from '../../snapshot/snapshot.ts';
import type { SkippedFile } from '../../terraform/types.ts';
import { compareText, groupBy } from '../../util/group.ts';
import { once } from '../../util/memoize.ts';
import { spanKey } from '../../text/span.ts';
import type { UnitAnalysis } from '../analyse.ts';
import { toCallerSpan } from '../mounted-code.ts';
import type { ScanScope } from '../scope.ts';
import { isTerraformRoot } from '../sources.ts';
import type { ScanRequest, UnreadInstaller } from '../types.ts';
import { mayBelongToAnotherTool, findUnreadInBytes, findUnreadInFile, type LocalModules } from './files.ts';
import { installsNothing, mentionsKubernetes, namesInstaller } from './names.ts';
import { findUnreadInTerraform } from './terraform.ts';

/** The Action downloads 200 files in a request, so this limit costs it about ten requests. */
const MAX_FILES = 2000;
/** Larger files are mostly bundles of CRDs or generated data, so they share a budget. */
const LARGE_FILE_BYTES = 256 * 1024;
const LARGE_FILES_MEBIBYTES = 20;
const NOT_SEARCHED = 'not searched for Argo CD, Flux, helmfile or Terragrunt declarations';
const LIKELY_INSTALLER_PATH = /argo|flux|gitops|helm|release|app|addon|kustomization|terragrunt/i;

/** Finds what may install add-ons and is not read. With a change, the only files searched are those that it touches. */
export class UnreadSearch {
  readonly skipped: readonly SkippedFile[];
  readonly #request: ScanRequest;
  readonly #scope: ScanScope;
  readonly #files: readonly string[];

  constructor(request: ScanRequest, scope: ScanScope) {
    const { snapshot, change } = request;
    this.#request = request;
    this.#scope = scope;
    const candidates = [...new Set(change?.files ?? snapshot.paths())]
      .filter((path) => mayBelongToAnotherTool(path) && !isInToolCache(path) && scope.includes(path))
      .toSorted((a, b) => Number(LIKELY_INSTALLER_PATH.test(b)) - Number(LIKELY_INSTALLER_PATH.test(a)));
    const files: string[] = [];
    const skipped: SkippedFile[] = [];
    let bytesLeft = LARGE_FILES_MEBIBYTES * 1024 * 1024;
    for (const file of candidates.slice(0, MAX_FILES)) {
      const size = snapshot.store.files.get(file)?.size ?? 0;
      if (size <= LARGE_FILE_BYTES) files.push(file);
      else if (size <= Math.min(bytesLeft, MAX_FILE_BYTES)) {
        files.push(file);
        bytesLeft -= size;
      } else {
        const limit = size > MAX_FILE_BYTES ? '5 MiB for a file' : `${LARGE_FILES_MEBIBYTES} MiB for all large files`;
        skipped.push({ file, reason: `was ${NOT_SEARCHED}: the limit is ${limit}` });
      }
    }
    this.#files = files;
    const [first, ...others] = candidates.slice(MAX_FILES);
    const reason = `and ${others.length} other files were ${NOT_SEARCHED}: the limit is ${MAX_FILES} files`;
    this.skipped = first === undefined ? skipped : [...skipped, { file: first, reason }];
  }

  /** Asks for the files, so that they are loaded in the same batch as the Terraform code. */
  requestFiles(): void {
    for (const path of this.#files) this.#request.snapshot.readText(path);
  }

  find(affected: readonly UnitAnalysis[], inScope: readonly UnitAnalysis[], snapshot: Snapshot): UnreadInstaller[] {
    const isUnfollowed = ({ span }: UnreadInstaller): boolean => !inScope.some(({ follows }) => follows?.(span));
    const inUnits = affected.flatMap((unit) => {
      const model = unit.model();
      const inTerraform = isTerraformModel(model) ? findUnreadInTerraform(model, snapshot) : [];
      return [...inTerraform.filter(isUnfollowed), ...(unit.unread?.() ?? [])]
        .map((each) => ({ ...each, span: toCallerSpan(unit, undefined, each.span) }))
        .filter(({ span }) => this.#scope.reports(span.file, [unit.folder]));
    });
    const understanding = inScope.flatMap(({ understands }) => understands ?? []);
    const localModules = once(() => describeLocalModules(inScope));
    const inFiles = this.#files.flatMap((path) => {
      if (understanding.some((understands) => understands(path))) return [];
      const file = snapshot.readText(path);
      if ('failure' in file) return this.#scope.isIgnored(path) ? [] : findUnreadInBytes(snapshot, path, file.reason);
      return this.#scope.isIgnored(file.path) ? [] : findUnreadInFile(file, localModules());
    });
    // A block is listed once, however many roots and environments reach it.
    const distinct = new Map(
      [...inUnits, ...inFiles.filter(isUnfollowed)].toReversed().map((each) => [spanKey(each.span), each]),
    );
    return [...distinct.values()].toSorted(
      (a, b) => compareText(a.span.file, b.span.file) || a.span.start - b.span.start,
    );
  }
}

function describeLocalModules(units: readonly UnitAnalysis[]): LocalModules {
  // The inputs of a Terragrunt unit may switch on what the module's defaults leave off.
  const mayInstall = ({ configuration, installs }: TerraformModel): boolean =>
    installs.length > 0 ||
    configuration.disabledResources(['helm_release', 'aws_eks_addon']).length > 0 ||
    configuration.resources(MANIFEST_TYPES).length > 0 ||
    configuration.remoteModules((source) => !installsNothing(source) && isAboutKubernetes(source)).length > 0;
  const byName = groupBy(units.filter(isTerraformRoot), ({ folder }) => posix.basename(folder));
  return new Map(
    Array.from(byName, ([name, sameNamed]) => [
      name,
      sameNamed
        .map(({ model }) => model())
        .filter(isTerraformModel)
        .some(mayInstall),
    ]),
  );
}

const isAboutKubernetes = (source: string): boolean => mentionsKubernetes(source) || namesInstaller(source);
