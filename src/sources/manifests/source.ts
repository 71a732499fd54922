// Manifests and kustomizations that a person or a pipeline applies, if they hold an add-on's custom resource or a
// service account with an IAM role. Nothing shows that they are applied as they stand, so no finding is an error.
import { posix } from 'node:path';
import { PROFILES } from '../../catalog/find-profile.ts';
import { ROLE_ANNOTATION, type ApplyMethod } from '../../model/objects.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { once } from '../../util/memoize.ts';
import { fieldAt } from '../../value/fields.ts';
import type { ObjectDocument } from '../gitops/documents.ts';
import { UnitFiles } from '../gitops/files.ts';
import { createAddressBook } from '../gitops/addresses.ts';
import { createClusterTarget, createGitOpsModel, declare, formatObjectAddress, toManifests } from '../gitops/model.ts';
import { hidePlaceholderValues } from '../gitops/placeholders.ts';
import { createFileSearch } from '../gitops/search.ts';
import { buildKustomization } from '../kustomize/build.ts';
import { findKustomizationFile, readKustomizationGraph } from '../kustomize/kustomizations.ts';
import type { Source, Unit } from '../source.ts';

const tool = 'kubectl';
const MAX_UNITS = 200;

const applyMethod: ApplyMethod = {
  name: 'kubectl',
  recreatesOnApiVersionChange: false,
  retries: true,
  // kubectl refuses them, but Terraform or an Argo CD out of view may be what applies the file.
  unknownFields: 'pruned',
  needsKindToPlan: false,
  appliesOverExisting: true,
};

const API_GROUPS = [...new Set(PROFILES.flatMap(({ crds }) => crds?.groups ?? []))].join('|');
const findAddonObjects = createFileSearch(
  new RegExp(`^\\uFEFF?apiVersion *: *["']?(?:${API_GROUPS})/|^    ${ROLE_ANNOTATION} *:`, 'm'),
);

/** Such a file is a fragment, or is not meant to be applied as it stands. */
const NOT_APPLIED =
  /(?:^|[/_.-])(?:patch(?:es)?|templates?|tmpl|tpl|examples?|samples?|docs?|tests?|testdata|fixtures?|e2e|vendor|archived?|old|deprecated|bases?|components?)(?:[/_.-]|$)/i;

function createUnit(
  { folder, file, isOverlay }: { folder: string; file: string; isOverlay: boolean },
  snapshot: Snapshot,
): Unit & { readonly files: UnitFiles } {
  const files = new UnitFiles(snapshot);
  const target = createClusterTarget();
  const read = once(() => (isOverlay ? buildKustomization(files, folder) : files.readObjects(file)));
  const readFiles = (): UnitFiles => read() && files;
  function manifests(): ReturnType<typeof toManifests>[] {
    const claimAddress = createAddressBook();
    return read().documents.flatMap((written: ObjectDocument) => {
      const body = hidePlaceholderValues(written.body);
      if (body.kind !== 'map' || !fieldAt(body, 'metadata', 'name')) return [];
      const document = { ...written, body };
      const address = claimAddress(formatObjectAddress(document));
      return [toManifests(document, declare(document, { tool, address }), { applyMethod, target })];
    });
  }
  return {
    folder,
    files,
    varFiles: isOverlay ? [] : [file],
    guessed: true,
    fallbackFor: file,
    model: () => createGitOpsModel({ tool, files, installs: [], manifests, retriesFailures: true }),
    filesReached: () => readFiles().filesReached,
    foldersReached: () => readFiles().foldersReached,
  };
}

export const manifests: Source = {
  name: 'kubectl',
  read(snapshot) {
    const files = new UnitFiles(snapshot);
    const entries = findAddonObjects(snapshot).flatMap((file) => {
      const graph = readKustomizationGraph(snapshot);
      const overlays = graph.findTopFolders(file).flatMap((folder) => {
        const kustomization = findKustomizationFile(files, folder);
        return kustomization ? [{ folder, file: kustomization, isOverlay: true }] : [];
      });
      const folder = posix.dirname(file);
      const isLoose = overlays.length === 0 && !graph.isPatch(file) && !findKustomizationFile(files, folder);
      return isLoose ? [{ folder, file, isOverlay: false }] : overlays;
    });
    const distinct = new Map(entries.filter(({ file }) => !NOT_APPLIED.test(file)).map((each) => [each.file, each]));
    const units = [...distinct.values()].slice(0, MAX_UNITS).map((entry) => createUnit(entry, snapshot));
    return { units, secrets: () => units.flatMap((unit) => unit.files.secrets) };
  },
};
