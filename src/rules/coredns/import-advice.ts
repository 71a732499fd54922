// What to tell people about an import, written or not.
import type { Statement } from '../../findings/finding.ts';
import { importCommand } from './commands.ts';
import type { Obstacle, Wanted } from './imports.ts';
import { isDeployed } from './uses.ts';
import { excludes, SINCE } from './versions.ts';

export interface Advice {
  readonly notes: readonly string[];
  readonly example?: Statement['example'];
}

const REASONS: Readonly<Record<Obstacle, string>> = {
  'no-caller':
    'An `import` block works only in a root module, and none in view calls this one: add it to each root that does.',
  'old-terraform':
    '`required_version` excludes `import` blocks, which came with Terraform 1.5: run `terraform import` for each state.',
  'new-cluster': 'This change also creates the cluster, so import only once it exists.',
  'unknown-address':
    'Whether it exists, or under which key, is unknown or differs among environments: import it where it does.',
  'unknown-id': "The cluster's name cannot be written in the root module for every environment: fill it in.",
};

const GATED =
  'This root also creates the cluster, and an import fails the plan of a new environment. For those, gate it as shown, ' +
  'but do not add or change `count` on a resource that is in state.';

const hcl = (text: string): Statement['example'] => ({ language: 'hcl', text });

function gatedExample({ part }: Wanted, id: string): Statement['example'] {
  const hasCount = part.address.endsWith('[0]');
  const canCount = part.declaredBy.address === part.address && (hasCount || !part.address.endsWith(']'));
  const to = canCount && !hasCount ? `${part.address}[0]` : part.address;
  const switchOff = canCount
    ? 'Give the resource `count = var.adopt_coredns ? 1 : 0`.'
    : 'Leave it out until then too.';
  return hcl(`# False for the apply that creates the cluster, and true from then on. Needs Terraform 1.7.
# ${switchOff}
variable "adopt_coredns" {
  type = bool
}

import {
  for_each = toset(var.adopt_coredns ? ["coredns"] : [])
  to       = ${to}
  id       = ${id}
}`);
}

/** `isManual` when the block is left to the user for a reason of the caller's. */
export function importAdvice(wanted: Wanted, obstacle: Obstacle | undefined, isManual = false): Advice {
  const { context, part, cluster, id } = wanted;
  const { configuration } = context.model;
  const idText = id.text ?? 'CLUSTER:coredns';
  const idCode = id.expression ?? JSON.stringify(idText);
  const notes = obstacle ? [REASONS[obstacle]] : [];
  const caller = configuration.role === 'library' ? 'module.NAME.' : '';
  const address = caller + part.address.replaceAll('[*]', '[KEY]');

  if (excludes(configuration, SINCE.import)) {
    return { notes, example: { language: 'sh', text: importCommand(address, idText) } };
  }
  if (cluster.definition && isDeployed(wanted)) {
    return { notes: [...notes, GATED], example: gatedExample(wanted, idCode) };
  }
  if (!obstacle && !isManual) return { notes };
  const where = caller ? ['`module.NAME` stands for the call.'] : [];
  return {
    notes: [...notes, ...where],
    example: hcl(`import {\n  to = ${address}\n  id = ${idCode}\n}`),
  };
}
