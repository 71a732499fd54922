import { parsePlan } from '../../src/terraform/plan/parse.ts';

export const constant = (value) => ({ constant_value: value });
export const COMPUTED = {};

export interface PlanParts {
  variables?: Record<string, { value: unknown; default?: unknown; sensitive?: boolean }>;
  /** By address: the block's expressions, its planned values and their sensitive marks. */
  blocks?: Record<string, { expressions?: object; values?: object; sensitive?: object }>;
  calls?: object;
  outputs?: Record<string, { value: unknown; references: string[] }>;
}

/** The parts of `terraform show -json` that are read. __tests__/lab/plans.test.ts uses whole plans from Terraform. */
export function planText({ variables = {}, blocks = {}, calls = {}, outputs = {} }: PlanParts): string {
  const all = Object.entries(blocks).map(([address, block]) => ({ address, ...block }));
  const mapValues = (record, change) =>
    Object.fromEntries(Object.entries(record).map(([key, each]) => [key, change(each)]));
  const data = all
    .filter(({ address }) => address.startsWith('data.'))
    .map(({ address, values, sensitive }) => ({ address, mode: 'data', values, sensitive_values: sensitive }));
  return JSON.stringify({
    format_version: '1.2',
    variables: mapValues(variables, ({ value }) => ({ value })),
    resource_changes: all
      .filter(({ address }) => !address.startsWith('data.'))
      .map(({ address, values = {}, sensitive }) => ({
        address,
        change: { after: values, after_sensitive: sensitive },
      })),
    output_changes: mapValues(outputs, ({ value }) => ({ after: value })),
    prior_state: { values: { root_module: { resources: data } } },
    configuration: {
      root_module: {
        resources: all.map(({ address, expressions }) => ({ address, expressions })),
        module_calls: calls,
        variables: mapValues(variables, (each) => ({ default: each.default, sensitive: each.sensitive })),
        outputs: mapValues(outputs, ({ references }) => ({ expression: { references } })),
      },
    },
  });
}

export const planFile = (parts: PlanParts | string, root?: string) => ({
  file: 'plan.json',
  root,
  ...parsePlan(typeof parts === 'string' ? parts : planText(parts)),
});

/** Karpenter 1.5.0 does not read `logEncoding`, and v0.32.10 does. */
export const karpenter = (version: string, values = 'logEncoding = "console"') => `resource "helm_release" "k" {
  name       = "karpenter"
  repository = "oci://public.ecr.aws/karpenter"
  chart      = "karpenter"
  version    = ${version}
  values     = [yamlencode({ settings = { clusterName = "demo" }, ${values} })]
}
`;

/** That release in a plan. */
export const plannedKarpenter = (values = {}, sensitive = {}) => ({
  'helm_release.k': {
    expressions: {
      name: constant('karpenter'),
      repository: constant('oci://public.ecr.aws/karpenter'),
      chart: constant('karpenter'),
      version: COMPUTED,
      values: COMPUTED,
    },
    values,
    sensitive,
  },
});
