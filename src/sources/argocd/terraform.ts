// What Terraform hands to Argo CD: Applications, and the secrets that register clusters.
import { posix } from 'node:path';
import { isInToolCache } from '../../snapshot/listing.ts';
import type { Snapshot, TextFile } from '../../snapshot/snapshot.ts';
import type { FileStore } from '../../snapshot/store.ts';
import type { RemoteModuleCall } from '../../terraform/types.ts';
import type { Span } from '../../text/span.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { mapFromEntries, string } from '../../value/access.ts';
import { fieldAt, itemsAt, textAt } from '../../value/fields.ts';
import { withMember } from '../../value/transform.ts';
import type { MapValue, Value } from '../../value/value.ts';
import { parseObjects, type ObjectDocument } from '../gitops/documents.ts';
import type { SourceOptions, Unit } from '../source.ts';
import { terraform } from '../terraform/source.ts';
import { listApplicationsInValues, toDocument } from './charts.ts';
import { describeCluster } from './generators.ts';
import { isApplicationOrSet } from './objects.ts';

const SECRET_TYPE = 'argocd.argoproj.io/secret-type';
const ARGO_CD = /argo-?cd/i;
const GITOPS_BRIDGE = /gitops-bridge/;
const MENTIONS_APPLICATIONS = /argoproj\.io|argocd-apps|additionalApplications|gitops-bridge/;
/** These may apply an Application that is kept in another file. */
const APPLIES_FILES = /"(?:kubectl_manifest|kubernetes_manifest|helm_release)"/;

export interface TerraformHandover {
  readonly unit: Unit;
  readonly documents: readonly ObjectDocument[];
  /** The headers of the blocks whose Applications are all among the documents. */
  readonly blocks: readonly Span[];
  /** The parameters that the cluster generator gives for each cluster that the root registers. */
  readonly clusters: readonly MapValue[];
}

export const listTerraformFiles = memoizeWeak((store: FileStore): string[] =>
  [...store.files.keys()].filter((path) => /\.(?:tf|tofu)$/.test(path) && !isInToolCache(path)),
);

const suggestsArgo = memoizeWeak(
  ({ text }: TextFile) => MENTIONS_APPLICATIONS.test(text) || (APPLIES_FILES.test(text) && ARGO_CD.test(text)),
);

const findFoldersSuggestingArgo = (snapshot: Snapshot): Set<string> =>
  new Set(
    listTerraformFiles(snapshot.store).flatMap((path) => {
      const file = snapshot.readText(path);
      const isFound = 'text' in file && (suggestsArgo(file) || (ARGO_CD.test(path) && APPLIES_FILES.test(file.text)));
      return isFound ? posix.dirname(path) : [];
    }),
  );

/** Only the roots whose text suggests Argo CD are evaluated. */
function readHandovers(snapshot: Snapshot, listUnits: () => readonly Unit[]): TerraformHandover[] {
  const folders = findFoldersSuggestingArgo(snapshot);
  if (folders.size === 0) return [];
  return listUnits()
    .filter((unit) => [unit.folder, ...unit.foldersReached()].some((folder) => folders.has(folder)))
    .map(readHandover)
    .filter(({ documents, clusters }) => documents.length + clusters.length > 0);
}

export const handsOverApplications = (snapshot: Snapshot, units: readonly Unit[]): boolean =>
  readHandovers(snapshot, () => units).some(({ documents }) => documents.length > 0);

/** Which roots are selected must not change the answer. */
export function readTerraformHandovers(snapshot: Snapshot, options: SourceOptions): TerraformHandover[] {
  const all = options.isSelected ? undefined : options.terraformUnits;
  return readHandovers(snapshot, () => all ?? terraform.read(snapshot, { ...options, isSelected: undefined }).units);
}

function readHandover(unit: Unit): TerraformHandover {
  const model = unit.model();
  const manifests = model.manifests().items.flatMap(toDocument);
  const bridges = unit.configuration?.remoteModules((source) => GITOPS_BRIDGE.test(source)) ?? [];
  const secrets = manifests.filter(
    ({ kind, body }) => kind === 'Secret' && textAt(body, 'metadata', 'labels', SECRET_TYPE) === 'cluster',
  );
  const releases = model.installs.filter((install) => install.kind === 'helm');
  const listing = releases.filter(
    (release) => !release.values.unreadLayer && listApplicationsInValues(release).length > 0,
  );
  const documents = [
    ...manifests,
    ...releases.flatMap(listApplicationsInValues),
    ...bridges.flatMap((call) => itemsAt(call.attribute('apps'))).flatMap((text) => parseObjects(text).documents),
  ];
  return {
    unit,
    documents: documents.filter(isApplicationOrSet),
    blocks: [...manifests.filter(isApplicationOrSet), ...listing].map(({ at }) => at),
    clusters: [...secrets.map(readClusterSecret), ...bridges.flatMap(readBridgeCluster)],
  };
}

function readClusterSecret({ body }: ObjectDocument): MapValue {
  const [labels, annotations] = ['labels', 'annotations'].map((field) => fieldAt(body, 'metadata', field));
  const [name, server] = ['name', 'server'].map((key) => {
    const value = fieldAt(body, 'stringData', key) ?? fieldAt(body, 'data', key);
    return value?.sensitive ? undefined : value;
  });
  return describeCluster({ name, server, labels, annotations });
}

/** The module `gitops-bridge-dev/gitops-bridge/helm` writes `addons` as the secret's labels and `metadata` as its annotations. */
function readBridgeCluster(call: RemoteModuleCall): MapValue[] {
  const cluster = call.attribute('cluster');
  if (cluster?.kind !== 'map') return [];
  const name = fieldAt(cluster, 'cluster_name') ?? string('in-cluster');
  const environment = fieldAt(cluster, 'environment') ?? string('dev');
  const withDefaults = (given: Value = mapFromEntries([]), defaults: Record<string, Value> = {}): Value =>
    given.kind === 'map'
      ? Object.entries({ cluster_name: name, environment, ...defaults }).reduce(
          (map, [key, value]) => (map.entries.has(key) ? map : withMember(map, [key], value)),
          given,
        )
      : given;
  return [
    describeCluster({
      name,
      server: fieldAt(cluster, 'server') ?? string('https://kubernetes.default.svc'),
      labels: withDefaults(fieldAt(cluster, 'addons'), {
        enable_argocd: string('true'),
        [SECRET_TYPE]: string('cluster'),
      }),
      annotations: withDefaults(fieldAt(cluster, 'metadata')),
    }),
  ];
}
