// The blocks that the CoreDNS fixes write.
import { COMPUTE_TYPE_ANNOTATION, COREDNS_NAMESPACE } from '../../sources/terraform/kubernetes/coredns.ts';
import type { NewBlock, FixStep, ValueToWrite } from '../../findings/intent.ts';
import type { BlockView } from '../../terraform/types.ts';
import { toBoolean } from '../../value/access.ts';

export type NewBlockMember = NewBlock['body'][number];

const ALL = { expression: 'all' };

export const NO_DESTROY_LIFECYCLE: NewBlock = {
  type: 'lifecycle',
  body: [{ name: 'destroy', value: { data: false } }],
};

export const removedBlock = (address: string): NewBlock => ({
  comment: ['Terraform forgets CoreDNS and leaves it running.'],
  type: 'removed',
  body: [{ name: 'from', value: { expression: address } }, NO_DESTROY_LIFECYCLE],
});

export const removedExample = (address: string): string =>
  `removed {\n  from = ${address}\n\n  lifecycle {\n    destroy = false\n  }\n}`;

export const ANNOTATIONS_EXAMPLE = `resource "kubernetes_annotations" "coredns" {
  api_version = "apps/v1"
  kind        = "Deployment"
  force       = true

  metadata {
    name      = "coredns"
    namespace = "${COREDNS_NAMESPACE}"
  }

  template_annotations = {
    "${COMPUTE_TYPE_ANNOTATION}" = "fargate"
  }
}`;

function printPathList(paths: readonly string[]): ValueToWrite {
  const lines = paths.map((path) => `  ${path},\n`).join('');
  return { expression: paths.length > 1 ? `[\n${lines}]` : `[${paths.join('')}]` };
}

/** Sets `prevent_destroy`, and ignores everything, or these paths besides those that it ignores already. */
export function planLifecycleProtection(resource: BlockView, ignore: 'all' | readonly string[]): FixStep[] {
  const [lifecycle] = resource.blocks('lifecycle');
  const list = lifecycle?.members.find(({ name }) => name === 'ignore_changes');
  const attributes: { name: string; value: ValueToWrite }[] = [];
  const steps: FixStep[] = [];

  if (toBoolean(lifecycle?.attribute('prevent_destroy')) !== true) {
    attributes.push({ name: 'prevent_destroy', value: { data: true } });
  }
  if (ignore === 'all') {
    if (list) steps.push({ kind: 'replace-list', member: list.span, value: ALL });
    else attributes.push({ name: 'ignore_changes', value: ALL });
  } else if (ignore.length > 0) {
    if (list) steps.push({ kind: 'add-items', member: list.span, items: ignore.map((expression) => ({ expression })) });
    else attributes.push({ name: 'ignore_changes', value: printPathList(ignore) });
  }

  if (!lifecycle)
    return [{ kind: 'add-nested-block', block: resource.span, nested: { type: 'lifecycle', body: attributes } }];
  return [...steps, ...attributes.map((one): FixStep => ({ kind: 'set-attribute', block: lifecycle.span, ...one }))];
}
