import { addonConfiguration } from './addon-configuration.ts';
import { addonResolveConflicts } from './addon-resolve-conflicts.ts';
import { addonVersion } from './addon-version.ts';
import { corednsImportId } from './coredns-import-id.ts';
import { corednsIneffectiveAnnotation } from './coredns-ineffective-annotation.ts';
import { corednsManifestPatch } from './coredns-manifest-patch.ts';
import { corednsMissingImport } from './coredns-missing-import.ts';
import { corednsPartialDeployment } from './coredns-partial-deployment.ts';
import { corednsUnsafeRemoval } from './coredns-unsafe-removal.ts';
import { duplicateInstall } from './duplicate-install.ts';
import { duplicateServiceAccount } from './duplicate-service-account.ts';
import { fargateNotSelected } from './fargate-not-selected.ts';
import { fargateUnsupported } from './fargate-unsupported.ts';
import { helmAppVersion } from './helm-app-version.ts';
import { helmChartSource } from './helm-chart-source.ts';
import { helmIgnoredValue } from './helm-ignored-value.ts';
import { helmKubernetesField } from './helm-kubernetes-field.ts';
import { helmMissingValue } from './helm-missing-value.ts';
import { helmMisspeltValue } from './helm-misspelt-value.ts';
import { helmProviderSyntax } from './helm-provider-syntax.ts';
import { helmRejectedKey } from './helm-rejected-key.ts';
import { helmRejectedValue } from './helm-rejected-value.ts';
import { helmSetSyntax } from './helm-set-syntax.ts';
import { helmUpgradeBreaksValue } from './helm-upgrade-breaks-value.ts';
import { helmVersionNotFound } from './helm-version-not-found.ts';
import { helmVersionRange } from './helm-version-range.ts';
import { identityNoCredentials } from './identity-no-credentials.ts';
import { identityUnusedAccount } from './identity-unused-account.ts';
import { irsaAnnotationIgnored } from './irsa-annotation-ignored.ts';
import { irsaNotARole } from './irsa-not-a-role.ts';
import { irsaTrustMismatch } from './irsa-trust-mismatch.ts';
import { moduleInput } from './module-input.ts';
import { podIdentityNoAgent } from './pod-identity-no-agent.ts';
import { podIdentityOnFargate } from './pod-identity-on-fargate.ts';
import { podIdentityTrustMismatch } from './pod-identity-trust-mismatch.ts';
import { podIdentityWrongAccount } from './pod-identity-wrong-account.ts';
import { rbacIgnoredRules } from './rbac-ignored-rules.ts';
import { rbacMissingPermission } from './rbac-missing-permission.ts';
import { rbacRoleNotFound } from './rbac-role-not-found.ts';
import { rbacWrongSubject } from './rbac-wrong-subject.ts';
import type { Rule } from './rule.ts';
import { schedulingInvalidToleration } from './scheduling-invalid-toleration.ts';
import { schedulingNoMatchingNode } from './scheduling-no-matching-node.ts';
import { schedulingTaintNotTolerated } from './scheduling-taint-not-tolerated.ts';
import { startupCniAfterNodes } from './startup-cni-after-nodes.ts';
import { startupManifestBeforeCrd } from './startup-manifest-before-crd.ts';
import { startupMissingNamespace } from './startup-missing-namespace.ts';
import { startupMissingVpcId } from './startup-missing-vpc-id.ts';
import { startupNodesWaitForAddon } from './startup-nodes-wait-for-addon.ts';
import { startupPortBlocked } from './startup-port-blocked.ts';

export const RULES: readonly Rule[] = [
  addonConfiguration,
  addonResolveConflicts,
  addonVersion,
  corednsImportId,
  corednsIneffectiveAnnotation,
  corednsManifestPatch,
  corednsMissingImport,
  corednsPartialDeployment,
  corednsUnsafeRemoval,
  duplicateInstall,
  duplicateServiceAccount,
  fargateNotSelected,
  fargateUnsupported,
  helmAppVersion,
  helmChartSource,
  helmIgnoredValue,
  helmKubernetesField,
  helmMissingValue,
  helmMisspeltValue,
  helmProviderSyntax,
  helmRejectedKey,
  helmRejectedValue,
  helmSetSyntax,
  helmUpgradeBreaksValue,
  helmVersionNotFound,
  helmVersionRange,
  identityNoCredentials,
  identityUnusedAccount,
  irsaAnnotationIgnored,
  irsaNotARole,
  irsaTrustMismatch,
  moduleInput,
  podIdentityNoAgent,
  podIdentityOnFargate,
  podIdentityTrustMismatch,
  podIdentityWrongAccount,
  rbacIgnoredRules,
  rbacMissingPermission,
  rbacRoleNotFound,
  rbacWrongSubject,
  schedulingInvalidToleration,
  schedulingNoMatchingNode,
  schedulingTaintNotTolerated,
  startupCniAfterNodes,
  startupManifestBeforeCrd,
  startupMissingNamespace,
  startupMissingVpcId,
  startupNodesWaitForAddon,
  startupPortBlocked,
];
