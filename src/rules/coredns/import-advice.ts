// What to tell people about an import, written or not.
import type { FindingText } from '../../findings/finding.ts';
import { importCommand } from './commands.ts';
import type { ImportObstacle, ImportRequest } from './imports.ts';
import { isDeployed } from './uses.ts';
import { requiresTerraformBelow, MIN_TERRAFORM_VERSION } from './versions.ts';

export interface ImportAdvice extends Pick<FindingText, 'caveats' | 'example'> {
  /** What the reader has to do by hand. */
  readonly notes: readonly string[];
  /** Why no `import` block is written. */
  readonly noFix?: string;
}

const OBSTACLES: Readonly<Record<ImportObstacle, { readonly reason: string; readonly advice: string }>> = {
  'no-caller': {
    reason:
      'Before Terraform 1.16 an `import` block works only in a root, and no root in this repository calls the module.',
    advice: 'Add the `import` block to each root that calls this module.',
  },
  'old-terraform': {
    reason: '`required_version` excludes `import` blocks, which came with Terraform 1.5.',
    advice: 'Run `terraform import` for each state.',
  },
  'new-cluster': {
    reason: 'An import would fail the plan that creates the cluster.',
    advice: 'This change also creates the cluster, so import only once it exists.',
  },
  'unknown-address': {
    reason: 'One `import` block cannot be shown to fit every environment.',
    advice: 'Whether it exists, or under which key, is unknown or differs among environments: import it where it does.',
  },
  'unknown-id': {
    reason: "The cluster's name cannot be written in the root for every environment.",
    advice: "Fill in the cluster's name.",
  },
};

const NEW_ENVIRONMENTS =
  'This root also creates the cluster, and an import fails the plan of a new environment, which has no CoreDNS yet. ' +
  'If you create environments from this root, make the import conditional, as in the example.';

const hcl = (text: string): FindingText['example'] => ({ language: 'hcl', text });

function conditionalImportExample({ declaration }: ImportRequest, id: string): FindingText['example'] {
  const hasCount = declaration.address.endsWith('[0]');
  const canCount =
    declaration.declaredBy.address === declaration.address && (hasCount || !declaration.address.endsWith(']'));
  const to = canCount && !hasCount ? `${declaration.address}[0]` : declaration.address;
  const condition =
    canCount && !hasCount
      ? 'Give the resource `count = var.adopt_coredns ? 1 : 0`.'
      : 'Make the resource conditional on this variable too.';
  return hcl(`# ${condition} Needs Terraform 1.7.
# Set it to false only for the apply that creates a cluster: after the import, false destroys CoreDNS.
variable "adopt_coredns" {
  type = bool
}

import {
  for_each = toset(var.adopt_coredns ? ["coredns"] : [])
  to       = ${to}
  id       = ${id}
}`);
}

/** `isManual` says that the calling rule has its own reason to leave the `import` block to the user. */
export function buildImportAdvice(
  request: ImportRequest,
  obstacle: ImportObstacle | undefined,
  isManual = false,
): ImportAdvice {
  const { context, declaration, cluster, id } = request;
  const { configuration } = context.model;
  const idText = id.text ?? 'CLUSTER:coredns';
  const idCode = id.expression ?? JSON.stringify(idText);
  const notes = obstacle ? [OBSTACLES[obstacle].advice] : [];
  const noFix = obstacle && OBSTACLES[obstacle].reason;
  const caller = configuration.role === 'library' ? 'module.NAME.' : '';
  const address = caller + declaration.address.replaceAll('[*]', '[KEY]');

  if (requiresTerraformBelow(configuration, MIN_TERRAFORM_VERSION.import)) {
    return { notes, noFix, example: { language: 'sh', text: importCommand(address, idText) } };
  }
  if (cluster.definition && isDeployed(request)) {
    return { notes, noFix, caveats: [NEW_ENVIRONMENTS], example: conditionalImportExample(request, idCode) };
  }
  if (!obstacle && !isManual) return { notes };
  const where = caller ? ['`module.NAME` stands for the call.'] : [];
  return {
    notes: [...notes, ...where],
    noFix,
    example: hcl(`import {\n  to = ${address}\n  id = ${idCode}\n}`),
  };
}
