// The blocks of a Terraform configuration that may install add-ons in a way that the scan does not follow.
import { findKubernetesObjects } from '../../sources/terraform/kubernetes/objects.ts';
import { parseKnownModuleSource } from '../../sources/terraform/modules/source.ts';
import { stripInstanceKeys } from '../../model/declaration.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { RemoteModuleCall } from '../../terraform/types.ts';
import { code } from '../../text/prose.ts';
import { textOf, valueAt } from '../../value/access.ts';
import { walkValue } from '../../value/walk.ts';
import type { Value } from '../../value/value.ts';
import { decodeYaml } from '../../value/yaml.ts';
import type { UnreadInstaller } from '../types.ts';
import { ARGO_CD, FLUX, GITOPS_KINDS, identifyGitOpsTool, HELMFILE, notFollowedReason } from './tools.ts';
import { installsNothing, mentionsKubernetes, moduleNameFromSource, namesInstaller } from './names.ts';
import type { TerraformModel } from '../../sources/terraform/model.ts';

/** Resources of other providers that hand the installing to a tool. */
const TOOL_RESOURCES = new Map([
  ['argocd_application', ARGO_CD],
  ['argocd_application_set', ARGO_CD],
  ['flux_bootstrap_git', FLUX],
  ['helmfile_release', HELMFILE],
  ['helmfile_release_set', HELMFILE],
]);

/** The names of inputs that take a cluster. Those of the second kind make sense only for Kubernetes. */
const CLUSTER_INPUT = /(?:^|_)(?:cluster|eks)(?:_name|_id|_arn|_endpoint)?$|oidc/;
const KUBERNETES_INPUT =
  /(?:eks|k8s|kubernetes)_(?:cluster|name$|endpoint$|host$)|(?:cluster|eks)_\w*oidc|cluster_ca_cert|addons$/;

export function findUnreadInTerraform(model: TerraformModel, snapshot: Snapshot): UnreadInstaller[] {
  return [
    ...findUnknownModules(model, snapshot),
    ...findGitOpsManifests(model),
    ...findMalformedManifests(model),
    ...findToolResources(model),
    ...findArgoAppsCharts(model),
  ];
}

const formatAddress = (address: string): string => code(stripInstanceKeys(address));

function findUnknownModules(model: TerraformModel, snapshot: Snapshot): UnreadInstaller[] {
  return model.configuration
    .remoteModules((source) => !parseKnownModuleSource(source))
    .filter((call) => passesKubernetesProvider(call, snapshot) || mayInstall(call, model))
    .map((call) => {
      const { reason, isDownloadable } = call.explainUnmounted();
      return {
        span: call.header,
        what: call.isWrapped
          ? `the Terragrunt unit ${code(call.module.folder)}`
          : `the module call ${formatAddress(call.address)}`,
        reason: reason ?? 'its source is outside the repository, and the catalog has no facts on that module',
        ...(isDownloadable && { isDownloadable }),
      };
    });
}

function passesKubernetesProvider({ members, source }: RemoteModuleCall, snapshot: Snapshot): boolean {
  const span = members.find(({ name }) => name === 'providers')?.span;
  const text = span ? snapshot.textOf(span.file).slice(span.start, span.end) : '';
  // A module for `aws-auth` or for teams takes the Kubernetes provider too.
  return /\bhelm\b/.test(text) || (/\b(?:kubernetes|kubectl)\b/.test(text) && !installsNothing(source));
}

function mayInstall(call: RemoteModuleCall, model: TerraformModel): boolean {
  if (installsNothing(call.source)) return false;
  const name = moduleNameFromSource(call.source);
  const inheritsProvider = ['helm', 'kubernetes', 'kubectl'].some((provider) => call.provider(provider));
  const isForKubernetes = mentionsKubernetes(call.source) || /\bhelm\b/.test(call.source);
  if (namesInstaller(name) && (isForKubernetes || inheritsProvider)) return true;
  if (isForKubernetes && inheritsProvider && !/^(?:terraform-aws-)?eks(?:-cluster)?(?:-aws)?$/.test(name)) return true;

  // `cluster_name` alone says little, since ECS, Kafka and Redis have clusters too.
  const isEksCluster = (value: Value): boolean =>
    model.clusters().includes(model.resolveCluster(value, call.provider('aws')));
  if (call.members.some(({ name: input }) => KUBERNETES_INPUT.test(input))) return true;
  if (!isForKubernetes && model.clusters().length === 0) return false;
  return call.members.some(({ name: input }) => {
    const given = /tags|labels|^providers$|^depends_on$/.test(input) ? undefined : call.attribute(input);
    return (given ? [...walkValue(given, [input])] : []).some(
      ({ path, value }) =>
        CLUSTER_INPUT.test(String(path.at(-1))) && value.kind !== 'null' && (isForKubernetes || isEksCluster(value)),
    );
  });
}

function findGitOpsManifests({ configuration }: TerraformModel): UnreadInstaller[] {
  return findKubernetesObjects(configuration, GITOPS_KINDS).flatMap((object) => {
    const apiVersion = object.form === 'typed' ? undefined : textOf(valueAt(object.manifest, ['apiVersion']));
    const tool = identifyGitOpsTool(apiVersion ?? '', object.kind);
    if (!tool) return [];
    const { header, address } = object.declaredBy;
    return {
      span: header,
      what: `the ${tool} ${object.kind} in ${formatAddress(address)}`,
      reason: notFollowedReason(tool),
    };
  });
}

const findMalformedManifests = ({ configuration }: TerraformModel): UnreadInstaller[] =>
  configuration.resources(['kubectl_manifest']).flatMap((resource) => {
    const body = resource.attribute('yaml_body');
    const decoded = body?.kind === 'string' && !body.assumed ? decodeYaml(body, 'helm') : undefined;
    if (!decoded || !('error' in decoded)) return [];
    const what = `the manifest in ${formatAddress(resource.address)}`;
    return { span: resource.header, what, reason: `its YAML cannot be parsed: ${decoded.error}` };
  });

const findToolResources = ({ configuration }: TerraformModel): UnreadInstaller[] =>
  [...TOOL_RESOURCES].flatMap(([type, tool]) =>
    configuration.resources([type]).map(({ header, address }) => ({
      span: header,
      what: `the resource ${formatAddress(address)}`,
      reason: notFollowedReason(tool),
    })),
  );

const findArgoAppsCharts = ({ installs }: TerraformModel): UnreadInstaller[] =>
  installs
    .filter(
      ({ name, values }) =>
        name === 'argocd-apps' ||
        (name === 'argo-cd' && valueAt(values.effective, ['server', 'additionalApplications'])?.kind === 'list'),
    )
    .map(({ at, address }) => ({
      span: at,
      what: `the list of Argo CD applications in ${formatAddress(address)}`,
      reason: notFollowedReason(ARGO_CD),
    }));
