// The blocks that the CoreDNS fixes write.
import { COMPUTE_TYPE, NAMESPACE } from '../../eks/kubernetes/coredns.ts';
import type { NewBlock, Step, Written } from '../../findings/intent.ts';
import type { BlockView } from '../../terraform/types.ts';
import { boolOf } from '../../value/access.ts';

export type Member = NewBlock['body'][number];

const ALL = { expression: 'all' };

export const FORGETTING: NewBlock = { type: 'lifecycle', body: [{ name: 'destroy', value: { data: false } }] };

export const removedBlock = (address: string): NewBlock => ({
  comment: ['Terraform forgets CoreDNS and leaves it running.'],
  type: 'removed',
  body: [{ name: 'from', value: { expression: address } }, FORGETTING],
});

export const removedExample = (address: string): string =>
  `removed {\n  from = ${address}\n\n  lifecycle {\n    destroy = false\n  }\n}`;

export const ANNOTATIONS_EXAMPLE = `resource "kubernetes_annotations" "coredns" {
  api_version = "apps/v1"
  kind        = "Deployment"
  force       = true

  metadata {
    name      = "coredns"
    namespace = "${NAMESPACE}"
  }

  template_annotations = {
    "${COMPUTE_TYPE}" = "fargate"
  }
}`;

function listOfPaths(paths: readonly string[]): Written {
  const lines = paths.map((path) => `  ${path},\n`).join('');
  return { expression: paths.length > 1 ? `[\n${lines}]` : `[${paths.join('')}]` };
}

/** Sets `prevent_destroy`, and ignores everything, or these paths besides those that it ignores already. */
export function protect(resource: BlockView, ignore: 'all' | readonly string[]): Step[] {
  const [lifecycle] = resource.blocks('lifecycle');
  const list = lifecycle?.members.find(({ name }) => name === 'ignore_changes');
  const attributes: { name: string; value: Written }[] = [];
  const steps: Step[] = [];

  if (boolOf(lifecycle?.attribute('prevent_destroy')) !== true) {
    attributes.push({ name: 'prevent_destroy', value: { data: true } });
  }
  if (ignore === 'all') {
    if (list) steps.push({ kind: 'replace-list', member: list.span, value: ALL });
    else attributes.push({ name: 'ignore_changes', value: ALL });
  } else if (ignore.length > 0) {
    if (list) steps.push({ kind: 'add-items', member: list.span, items: ignore.map((expression) => ({ expression })) });
    else attributes.push({ name: 'ignore_changes', value: listOfPaths(ignore) });
  }

  if (!lifecycle)
    return [{ kind: 'add-nested-block', block: resource.span, nested: { type: 'lifecycle', body: attributes } }];
  return [...steps, ...attributes.map((one): Step => ({ kind: 'set-attribute', block: lifecycle.span, ...one }))];
}
