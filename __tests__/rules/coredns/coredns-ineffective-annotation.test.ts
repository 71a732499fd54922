import { annotations, block, computeType, file } from '../../support/coredns.ts';
import { testRule } from '../../support/rule-tester.ts';

const RIGHT = file(annotations());
const onPods = (value) => ({ body: computeType(value, 'template_annotations') });
const TEAM = 'annotations = {\n  team = "core"\n}';
const BOTH =
  'annotations = {\n  team                             = "core"\n  "eks.amazonaws.com/compute-type" = "fargate"\n}';

testRule('coredns-ineffective-annotation', {
  installs: 'none',
  valid: [
    { name: 'the form that works', files: RIGHT },
    { name: 'other annotations', files: file(annotations({ force: '', body: TEAM })) },
    { name: 'another Deployment', files: file(annotations(onPods('null')).replace('"coredns"', '"web"')) },
    { name: 'the value that EKS set', files: file(annotations({ force: '', ...onPods('"ec2"') })) },
    { name: 'a force that is unknown', files: file(annotations({ force: 'force = var.force' })) },
    {
      name: 'a null that only a default gives',
      files: file(block('variable "type"', 'default = null'), annotations(onPods('var.type'))),
    },
    {
      name: 'pod annotations that are unknown',
      files: file(annotations({ body: `${computeType('"fargate"')}\ntemplate_annotations = var.more` })),
    },
  ],
  invalid: [
    {
      name: 'null',
      files: file(annotations(onPods('null'))),
      findings: [{ at: 'null', severity: 'error' }],
      fixed: RIGHT,
    },
    { name: 'an empty string', files: file(annotations(onPods('""'))), findings: [{ at: '""' }], fixed: RIGHT },
    {
      name: 'no force',
      files: file(annotations({ force: '' })),
      findings: [{ at: 'resource "kubernetes_annotations" "coredns_compute_type"', severity: 'warning' }],
      fixed: RIGHT,
    },
    {
      name: 'all three at once',
      files: file(annotations({ force: 'force       = false', body: computeType('null') })),
      findings: [{ at: 'annotations', severity: 'error', message: /template_annotations.*force/ }],
      fixed: RIGHT,
    },
    {
      name: 'beside annotations that are meant for the Deployment',
      files: file(annotations({ body: BOTH })),
      findings: [{ at: 'annotations' }],
      fixed: file(
        annotations({
          force: `force       = true\n\n${computeType('"fargate"', 'template_annotations')}`,
          body: TEAM,
        }),
      ),
    },
    {
      name: 'with other pod annotations',
      files: file(annotations({ body: `${computeType('"fargate"')}\n\ntemplate_${TEAM}` })),
      findings: [{ at: 'annotations' }],
      fixed: file(annotations({ body: `template_${BOTH}` })),
    },
  ],
});
