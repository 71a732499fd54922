export const ARGO_CD = 'Argo CD';
export const FLUX = 'Flux';
export const HELMFILE = 'helmfile';

export const GITOPS_KINDS = ['Application', 'ApplicationSet', 'HelmRelease'];

/** The tool that installs a chart for a Kubernetes object. Other projects have kinds of the same names. */
export function identifyGitOpsTool(apiVersion: string, kind: string): string | undefined {
  if (kind === 'HelmRelease') return /^helm\.(?:toolkit\.)?fluxcd\.io\//.test(apiVersion) ? FLUX : undefined;
  return GITOPS_KINDS.includes(kind) && apiVersion.startsWith('argoproj.io/') ? ARGO_CD : undefined;
}

const REASONS: Readonly<Record<string, string>> = {
  [FLUX]: 'Flux releases are read only from plain YAML files, in the API group `helm.toolkit.fluxcd.io`',
  [ARGO_CD]: 'Applications are read only from valid YAML, Helm charts and Terraform manifests that can be evaluated',
  [HELMFILE]: 'it is not applied from a helmfile that can be read in full',
  Kustomize: 'only `helmCharts` is read, in a kustomization that is plain YAML',
};

export const notFollowedReason = (tool: string): string =>
  REASONS[tool] ?? `the scan does not follow what ${tool} installs`;
