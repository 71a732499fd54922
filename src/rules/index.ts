import { addonConfiguration } from './addon/addon-configuration.ts';
import { addonResolveConflicts } from './addon/addon-resolve-conflicts.ts';
import { addonUnchecked } from './addon/addon-unchecked.ts';
import { addonUnpinned } from './addon/addon-unpinned.ts';
import { addonVersion } from './addon/addon-version.ts';
import { argocdCrdTooLarge } from './argocd/argocd-crd-too-large.ts';
import { argocdProjectDenies } from './argocd/argocd-project-denies.ts';
import { argocdSyncOption } from './argocd/argocd-sync-option.ts';
import { clusterEndOfSupport } from './cluster/cluster-end-of-support.ts';
import { clusterImageFamily } from './cluster/cluster-image-family.ts';
import { clusterIncompatibleChart } from './cluster/cluster-incompatible-chart.ts';
import { clusterMissingAddon } from './cluster/cluster-missing-addon.ts';
import { clusterVersionSkew } from './cluster/cluster-version-skew.ts';
import { clusterVersionStep } from './cluster/cluster-version-step.ts';
import { corednsImportId } from './coredns/coredns-import-id.ts';
import { corednsIneffectiveAnnotation } from './coredns/coredns-ineffective-annotation.ts';
import { corednsManifestPatch } from './coredns/coredns-manifest-patch.ts';
import { corednsMissingImport } from './coredns/coredns-missing-import.ts';
import { corednsPartialDeployment } from './coredns/coredns-partial-deployment.ts';
import { corednsUnsafeRemoval } from './coredns/coredns-unsafe-removal.ts';
import { discoveryClusterName } from './discovery/discovery-cluster-name.ts';
import { discoveryGroupTags } from './discovery/discovery-group-tags.ts';
import { discoveryRegion } from './discovery/discovery-region.ts';
import { discoverySecurityGroups } from './discovery/discovery-security-groups.ts';
import { discoverySelectorNoMatch } from './discovery/discovery-selector-no-match.ts';
import { discoverySubnetTags } from './discovery/discovery-subnet-tags.ts';
import { duplicateAssociation } from './duplicate/duplicate-association.ts';
import { duplicateInstall } from './duplicate/duplicate-install.ts';
import { duplicateObject } from './duplicate/duplicate-object.ts';
import { duplicateServiceAccount } from './duplicate/duplicate-service-account.ts';
import { fargateNotSelected } from './scheduling/fargate-not-selected.ts';
import { fargateUnsupported } from './scheduling/fargate-unsupported.ts';
import { fluxMissingNamespace } from './flux/flux-missing-namespace.ts';
import { fluxUnescapedVariable } from './flux/flux-unescaped-variable.ts';
import { gitopsBrokenReference } from './gitops/gitops-broken-reference.ts';
import { helmAppVersion } from './helm/helm-app-version.ts';
import { helmBrokenSetting } from './helm/helm-broken-setting.ts';
import { helmChartSource } from './helm/helm-chart-source.ts';
import { helmDuplicateKey } from './helm/helm-duplicate-key.ts';
import { helmIgnoredValue } from './helm/helm-ignored-value.ts';
import { helmImageAddress } from './helm/helm-image-address.ts';
import { helmImageWithdrawn } from './helm/helm-image-withdrawn.ts';
import { helmInputUnused } from './helm/helm-input-unused.ts';
import { helmInvalidFlag } from './helm/helm-invalid-flag.ts';
import { helmKubernetesField } from './helm/helm-kubernetes-field.ts';
import { helmKubernetesValue } from './helm/helm-kubernetes-value.ts';
import { helmMissingValue } from './helm/helm-missing-value.ts';
import { helmMisspeltValue } from './helm/helm-misspelt-value.ts';
import { helmProviderSyntax } from './helm/helm-provider-syntax.ts';
import { helmRejectedKey } from './helm/helm-rejected-key.ts';
import { helmRejectedValue } from './helm/helm-rejected-value.ts';
import { helmReleaseName } from './helm/helm-release-name.ts';
import { helmSectionOff } from './helm/helm-section-off.ts';
import { helmSetSyntax } from './helm/helm-set-syntax.ts';
import { helmUpgradeBreaksValue } from './helm/helm-upgrade-breaks-value.ts';
import { helmValuesFileMissing } from './helm/helm-values-file-missing.ts';
import { helmValuesSyntax } from './helm/helm-values-syntax.ts';
import { helmVersionNotFound } from './helm/helm-version-not-found.ts';
import { helmVersionRange } from './helm/helm-version-range.ts';
import { iamExclusiveAttachment } from './iam/iam-exclusive-attachment.ts';
import { iamInvalidPolicy } from './iam/iam-invalid-policy.ts';
import { iamMissingPermission } from './iam/iam-missing-permission.ts';
import { iamPolicyNotAttached } from './iam/iam-policy-not-attached.ts';
import { identityNoCredentials } from './identity/identity-no-credentials.ts';
import { identityUnusedAccount } from './identity/identity-unused-account.ts';
import { irsaAnnotationIgnored } from './identity/irsa-annotation-ignored.ts';
import { irsaNotARole } from './identity/irsa-not-a-role.ts';
import { irsaOidcProvider } from './identity/irsa-oidc-provider.ts';
import { irsaTrustMismatch } from './identity/irsa-trust-mismatch.ts';
import { kustomizeResourceList } from './kustomize/kustomize-resource-list.ts';
import { moduleInput } from './module/module-input.ts';
import { nodeMissingQueue } from './node/node-missing-queue.ts';
import { nodeRoleMissingPolicy } from './node/node-role-missing-policy.ts';
import { nodeRoleNotAdmitted } from './node/node-role-not-admitted.ts';
import { objectEncodedTwice } from './object/object-encoded-twice.ts';
import { objectInvalid } from './object/object-invalid.ts';
import { objectInvalidAnnotation } from './object/object-invalid-annotation.ts';
import { objectKindNotServed } from './object/object-kind-not-served.ts';
import { podIdentityNoAgent } from './identity/pod-identity-no-agent.ts';
import { podIdentityOnFargate } from './identity/pod-identity-on-fargate.ts';
import { podIdentityTrustMismatch } from './identity/pod-identity-trust-mismatch.ts';
import { podIdentityWrongAccount } from './identity/pod-identity-wrong-account.ts';
import { rbacIgnoredRules } from './rbac/rbac-ignored-rules.ts';
import { rbacMissingPermission } from './rbac/rbac-missing-permission.ts';
import { rbacRoleNotFound } from './rbac/rbac-role-not-found.ts';
import { rbacUnmatchedRule } from './rbac/rbac-unmatched-rule.ts';
import { rbacWrongSubject } from './rbac/rbac-wrong-subject.ts';
import type { Rule } from './rule.ts';
import { referenceMissingDriver } from './reference/reference-missing-driver.ts';
import { referenceMissingObject } from './reference/reference-missing-object.ts';
import { referenceMissingVolume } from './reference/reference-missing-volume.ts';
import { referenceNoDefaultClass } from './reference/reference-no-default-class.ts';
import { referenceNoNodePort } from './reference/reference-no-node-port.ts';
import { referenceNotSelected } from './reference/reference-not-selected.ts';
import { schedulingAgentMissesNodes } from './scheduling/scheduling-agent-misses-nodes.ts';
import { schedulingInvalidRequirement } from './scheduling/scheduling-invalid-requirement.ts';
import { schedulingInvalidToleration } from './scheduling/scheduling-invalid-toleration.ts';
import { schedulingNoMatchingNode } from './scheduling/scheduling-no-matching-node.ts';
import { schedulingTaintNotTolerated } from './scheduling/scheduling-taint-not-tolerated.ts';
import { startupCniAfterNodes } from './startup/startup-cni-after-nodes.ts';
import { startupManifestBeforeCrd } from './startup/startup-manifest-before-crd.ts';
import { startupMissingDependency } from './startup/startup-missing-dependency.ts';
import { startupMissingNamespace } from './startup/startup-missing-namespace.ts';
import { startupMissingVpcId } from './startup/startup-missing-vpc-id.ts';
import { startupNoClusterAccess } from './startup/startup-no-cluster-access.ts';
import { startupNodesWaitForAddon } from './startup/startup-nodes-wait-for-addon.ts';
import { startupPortBlocked } from './startup/startup-port-blocked.ts';
import { storageInvalidClass } from './storage/storage-invalid-class.ts';
import { forTerraform } from './terraform-rule.ts';

export const RULES: readonly Rule[] = [
  addonConfiguration,
  forTerraform(addonResolveConflicts),
  addonUnchecked,
  addonUnpinned,
  addonVersion,
  argocdCrdTooLarge,
  argocdProjectDenies,
  argocdSyncOption,
  clusterEndOfSupport,
  clusterImageFamily,
  clusterIncompatibleChart,
  clusterMissingAddon,
  clusterVersionSkew,
  clusterVersionStep,
  forTerraform(corednsImportId),
  forTerraform(corednsIneffectiveAnnotation),
  forTerraform(corednsManifestPatch),
  forTerraform(corednsMissingImport),
  forTerraform(corednsPartialDeployment),
  forTerraform(corednsUnsafeRemoval),
  discoveryClusterName,
  discoveryGroupTags,
  discoveryRegion,
  discoverySecurityGroups,
  discoverySelectorNoMatch,
  discoverySubnetTags,
  duplicateAssociation,
  duplicateInstall,
  duplicateObject,
  duplicateServiceAccount,
  fargateNotSelected,
  fargateUnsupported,
  fluxMissingNamespace,
  fluxUnescapedVariable,
  gitopsBrokenReference,
  helmAppVersion,
  helmBrokenSetting,
  helmChartSource,
  helmDuplicateKey,
  helmIgnoredValue,
  helmImageAddress,
  helmImageWithdrawn,
  forTerraform(helmInputUnused),
  helmInvalidFlag,
  helmKubernetesField,
  helmKubernetesValue,
  helmMissingValue,
  helmMisspeltValue,
  forTerraform(helmProviderSyntax),
  helmRejectedKey,
  helmRejectedValue,
  helmReleaseName,
  helmSectionOff,
  forTerraform(helmSetSyntax),
  helmUpgradeBreaksValue,
  helmValuesFileMissing,
  helmValuesSyntax,
  helmVersionNotFound,
  forTerraform(helmVersionRange),
  iamExclusiveAttachment,
  iamInvalidPolicy,
  iamMissingPermission,
  iamPolicyNotAttached,
  identityNoCredentials,
  identityUnusedAccount,
  irsaAnnotationIgnored,
  irsaNotARole,
  irsaOidcProvider,
  irsaTrustMismatch,
  kustomizeResourceList,
  forTerraform(moduleInput),
  nodeMissingQueue,
  nodeRoleMissingPolicy,
  nodeRoleNotAdmitted,
  forTerraform(objectEncodedTwice),
  objectInvalid,
  objectInvalidAnnotation,
  objectKindNotServed,
  podIdentityNoAgent,
  podIdentityOnFargate,
  podIdentityTrustMismatch,
  podIdentityWrongAccount,
  forTerraform(rbacIgnoredRules),
  rbacMissingPermission,
  forTerraform(rbacRoleNotFound),
  rbacUnmatchedRule,
  forTerraform(rbacWrongSubject),
  referenceMissingDriver,
  referenceMissingObject,
  referenceMissingVolume,
  referenceNoDefaultClass,
  referenceNoNodePort,
  referenceNotSelected,
  schedulingAgentMissesNodes,
  schedulingInvalidRequirement,
  schedulingInvalidToleration,
  schedulingNoMatchingNode,
  schedulingTaintNotTolerated,
  forTerraform(startupCniAfterNodes),
  forTerraform(startupManifestBeforeCrd),
  startupMissingDependency,
  startupMissingNamespace,
  startupMissingVpcId,
  forTerraform(startupNoClusterAccess),
  startupNodesWaitForAddon,
  forTerraform(startupPortBlocked),
  storageInvalidClass,
];
