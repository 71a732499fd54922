export const ARGO_CD = 'Argo CD';
export const FLUX = 'Flux';
export const HELMFILE = 'helmfile';

export const GITOPS_KINDS = ['Application', 'ApplicationSet', 'HelmRelease'];

/** The tool that installs a chart for a Kubernetes object. Other projects have kinds of the same names. */
export function identifyGitOpsTool(apiVersion: string, kind: string): string | undefined {
  if (kind === 'HelmRelease') return /^helm\.(?:toolkit\.)?fluxcd\.io\//.test(apiVersion) ? FLUX : undefined;
  return GITOPS_KINDS.includes(kind) && apiVersion.startsWith('argoproj.io/') ? ARGO_CD : undefined;
}

export const notFollowedReason = (tool: string): string => `the scan does not follow what ${tool} installs`;
