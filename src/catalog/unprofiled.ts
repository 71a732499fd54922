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

// What a script or an outside tool does cannot be read, so a name or an address that matches one of these is taken as a hint.
/** A script such as `null_resource.patch_coredns` may change the cluster's DNS server. */
export const DNS_HINT = /dns/i;
/** A script or a manifest such as `terraform_data.install_cni` may bring a network plugin. */
export const CNI_HINT = /cni/i;
/** A role, a queue, a tag or a release with this in its name shows that Karpenter may launch nodes. */
export const KARPENTER_HINT = /karpenter/i;
/** A file that installs a CNI has one of these words. */
export const CNI_WORDS = ['vpc-cni', 'cilium', 'calico', 'tigera'];
