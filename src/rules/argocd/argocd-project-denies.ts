import { isBuiltIn, isClusterScoped } from '../../analysis/objects/inventory.ts';
import { findRenderedObjects } from '../../analysis/objects/rendered.ts';
import { hasPlaceholder } from '../../analysis/schemas/patterns.ts';
import { PROFILES } from '../../catalog/find-profile.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Application, ProjectLimits } from '../../model/application.ts';
import type { Model } from '../../model/model.ts';
import { readApiGroup, type Manifest } from '../../model/objects.ts';
import type { Span } from '../../text/span.ts';
import { code, formatList } from '../../text/prose.ts';
import { nonSensitiveText } from '../../value/access.ts';
import { textAt } from '../../value/fields.ts';
import type { Value } from '../../value/value.ts';
import type { Rule } from '../rule.ts';

type AppliedObject = Pick<Manifest, 'apiVersion' | 'kind' | 'namespace' | 'conditional'>;

interface Denial {
  /** The project's list that lacks it. */
  readonly field: string;
  readonly items: readonly string[];
  readonly what: string;
  readonly span?: Span;
}

export const argocdProjectDenies: Rule = {
  id: 'argocd-project-denies',
  summary: "An Application's project does not permit its source, its namespace or its objects",
  *check({ model }) {
    for (const application of model.applications?.() ?? []) {
      const { project } = application;
      if (!project) continue;
      const denials = [...checkSources(application, project), ...checkDestinations(application, project, model)];
      yield* denials.map((denial) => describeDenial(denial, application, project));
    }
  },
};

function readText(value: Value | undefined): string | undefined {
  const text = value?.assumed ? undefined : nonSensitiveText(value);
  return text && !hasPlaceholder(text) ? text : undefined;
}

const checkSources = ({ repositories }: Application, project: ProjectLimits): Denial[] =>
  repositories.flatMap((repository) => {
    const url = readText(repository);
    // A URL with a password must not be shown.
    if (!url || /\/\/[^/]*:[^/]*@/.test(url) || project.mayPermitSource(url)) return [];
    return [{ field: 'sourceRepos', items: [url], what: `the source ${code(url)}`, span: repository.origin }];
  });

/** Argo CD leaves out Helm's tests, and what is marked to be skipped. */
function isSynced({ body }: Manifest): boolean {
  const readHook = (tool: string): string => textAt(body, 'metadata', 'annotations', `${tool}/hook`) ?? '';
  return readHook('argocd.argoproj.io') !== 'Skip' && !/^test[\w-]*$/.test(readHook('helm.sh'));
}

/** The name of a kind is no guide in a group that we do not know: the logging operator's `ClusterFlow` has a namespace. */
const hasNoNamespace = (object: AppliedObject, group: string): boolean =>
  isClusterScoped(object.kind) && (isBuiltIn(object) || PROFILES.some(({ crds }) => crds?.groups.includes(group)));

function listAppliedObjects(application: Application, model: Model): AppliedObject[] {
  const addresses = new Set(application.releases.map(({ address }) => address));
  const releases = model.installs.filter((each) => each.kind === 'helm').filter((each) => addresses.has(each.address));
  return [
    ...application.objects().filter(isSynced),
    ...model.manifests().items.filter((each) => each.release && addresses.has(each.release.address) && isSynced(each)),
    ...releases.flatMap((release) => findRenderedObjects(release)),
  ].filter(({ conditional }) => !conditional);
}

function checkDestinations(application: Application, project: ProjectLimits, model: Model): Denial[] {
  const own = readText(application.namespace);
  if (own && !project.mayPermitNamespace(own)) {
    const what = `the namespace ${code(own)}`;
    return [{ field: 'destinations', items: [own], what, span: application.namespace?.origin }];
  }
  // Only a wildcard matches a star, and then no chart has to be rendered.
  if (project.mayPermitNamespace('*') && project.mayPermitClusterKind('*', '*')) return [];
  const objects = listAppliedObjects(application, model);
  const outside = objects.flatMap(({ kind, namespace: given }) => {
    const namespace = isClusterScoped(kind) ? undefined : readText(given);
    return namespace && !project.mayPermitNamespace(namespace) ? [{ kind, namespace }] : [];
  });
  const namespaces = [...new Set(outside.map(({ namespace }) => namespace))];
  const [noun, verb] = namespaces.length > 1 ? ['namespaces', 'get'] : ['namespace', 'gets'];
  const what = `the ${noun} ${formatList(namespaces.map(code), 'and', 4)}, which ${verb} ${formatKinds(listKinds(outside))}`;
  const elsewhere = namespaces.length > 0 ? [{ field: 'destinations', items: namespaces, what }] : [];
  const kinds = listKinds(
    objects.filter((object) => {
      const group = readApiGroup(object);
      return group !== undefined && hasNoNamespace(object, group) && !project.mayPermitClusterKind(group, object.kind);
    }),
  );
  const clusterWide = { field: 'clusterResourceWhitelist', items: kinds, what: formatKinds(kinds) };
  return [...elsewhere, ...(kinds.length > 0 ? [clusterWide] : [])];
}

const listKinds = (objects: readonly { kind: string }[]): string[] => [...new Set(objects.map(({ kind }) => kind))];

const formatKinds = (kinds: readonly string[]): string => `objects of the kind ${formatList(kinds.map(code), 'or', 4)}`;

function describeDenial(
  { field, items, what, span }: Denial,
  application: Application,
  project: ProjectLimits,
): Problem {
  return {
    address: application.address,
    subject: span ? `${field} ${items.join()}` : field,
    items,
    // The project in the cluster may have been edited, and a repository or a cluster may be scoped to it.
    certain: false,
    span: span ?? application.at,
    title: `The project ${code(project.name)} does not permit ${what}`,
    detail: `Argo CD refuses to sync the Application. Add what is missing to the project's ${code(field)}.`,
    related: [{ message: 'The project is declared here', span: project.locate(field) }],
  };
}
