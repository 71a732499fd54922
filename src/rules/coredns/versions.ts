import type { Configuration } from '../../terraform/types.ts';
import { allowsAtLeast } from '../../terraform/versions.ts';

/** The first Terraform version with each form. */
export const MIN_TERRAFORM_VERSION = {
  import: '1.5',
  computedId: '1.6',
  repeatedImport: '1.7',
  removed: '1.7',
} as const;

export const requiresTerraformBelow = (configuration: Configuration, version: string): boolean =>
  allowsAtLeast(configuration.terraformVersion(), version) === 'never';

/** A sentence that names the Terraform version needed, unless `required_version` already ensures it everywhere. */
export const describeRequiredVersion = (configurations: readonly Configuration[], version: string): string[] =>
  configurations.every((configuration) => allowsAtLeast(configuration.terraformVersion(), version) === 'always')
    ? []
    : [`It needs Terraform ${version} or later.`];

/** `template_annotations` came with 2.18. */
export const lacksTemplateAnnotations = (configuration: Configuration): boolean =>
  allowsAtLeast(configuration.providerVersion('kubernetes'), '2.18') === 'never';
