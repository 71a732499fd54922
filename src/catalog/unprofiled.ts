// Kinds of add-on that we only need to notice by name, in any chart or spelling, because they make a check stay silent.

/** Matches a name that mentions a network plugin other than the one of AWS. */
export const OTHER_CNI = /cilium|calico|tigera|flannel|antrea|weave|kube-ovn/;

/** Charts that give pods IAM roles in their own way, without IRSA or Pod Identity. */
export const ROLE_BROKERS: ReadonlySet<string | undefined> = new Set(['kube2iam', 'kiam']);

/** Objects of these kinds make a controller install whatever another repository holds. */
export const GITOPS_KINDS: ReadonlySet<string> = new Set([
  'Application',
  'ApplicationSet',
  'HelmRelease',
  'Kustomization',
]);
