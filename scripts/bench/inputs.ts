/** An input that grows in one direction. */
export interface Growth {
  readonly name: string;
  /** The smaller of the two sizes: large enough that the work, not the start-up, takes most of the time. */
  readonly size: number;
  /** Each unit of size is one finding. Whether it comes with a fix is checked too. */
  readonly fixed: boolean;
  /** All units of size are instances of one finding instead. */
  readonly sharesOneFinding?: boolean;
  readonly files: (size: number) => Record<string, string>;
}

const numbers = (count: number): number[] => Array.from({ length: count }, (_, n) => n);
const repeated = (count: number, text: (n: number) => string): string => numbers(count).map(text).join('');

const PROVIDER = `terraform {
  required_providers {
    helm = {
      source  = "hashicorp/helm"
      version = "~> 2.17"
    }
  }
}
`;

const release = (name: string, body: string): string => `
resource "helm_release" "${name}" {
  name       = "${name}"
  namespace  = "monitoring"
  repository = "https://kubernetes-sigs.github.io/metrics-server"
  chart      = "metrics-server"
  version    = "3.12.2"
${body}}
`;

const set = (name: string, value = 'system'): string => `
  set {
    name  = "${name}"
    value = "${value}"
  }
`;

const oneRelease = (body: string): string => PROVIDER + release('metrics', body);

const withValuesFile = (yaml: string): Record<string, string> => ({
  'main.tf': oneRelease('  values     = [file("${path.module}/values.yaml")]\n'),
  'values.yaml': yaml,
});

const MISPLACED = set('controller.nodeSelector.pool');

const WITH_POOL_VARIABLE = `${oneRelease(set('controller.nodeSelector.pool', '${var.pool}'))}\nvariable "pool" {}\n`;

const call = (n: number): string => `module "metrics" {\n  source = "../modules/metrics"\n  pool   = "pool${n}"\n}\n`;

export const GROWTHS: readonly Growth[] = [
  {
    name: 'Var files of one root',
    size: 500,
    fixed: true,
    sharesOneFinding: true,
    files: (size) => ({
      'main.tf': WITH_POOL_VARIABLE,
      ...Object.fromEntries(numbers(size).map((n) => [`env/e${n}.tfvars`, `pool = "pool${n}"\n`])),
    }),
  },
  {
    name: 'Callers of one module',
    size: 500,
    fixed: true,
    sharesOneFinding: true,
    files: (size) => ({
      'modules/metrics/main.tf': WITH_POOL_VARIABLE,
      ...Object.fromEntries(numbers(size).map((n) => [`root${n}/main.tf`, call(n)])),
    }),
  },
  {
    name: 'Roots',
    size: 200,
    fixed: true,
    files: (size) => Object.fromEntries(numbers(size).map((n) => [`root${n}/main.tf`, oneRelease(MISPLACED)])),
  },
  {
    name: 'Releases in one root',
    size: 200,
    fixed: true,
    files: (size) => ({ 'main.tf': PROVIDER + repeated(size, (n) => release(`metrics${n}`, MISPLACED)) }),
  },
  {
    name: 'Findings in a values file',
    size: 500,
    fixed: false,
    // Without more settings that the chart reads, the whole file would be one finding: values for another chart.
    files: (size) =>
      withValuesFile(
        repeated(size, (n) => `unheardOf${n}: system\n`) +
          `podLabels:\n${repeated(size * 2, (n) => `  key${n}: text\n`)}`,
      ),
  },
  {
    name: 'Findings in a values file, with fixes',
    size: 500,
    fixed: true,
    files: (size) => withValuesFile(`podAnnotations:\n${repeated(size, (n) => `  key${n}: true\n`)}`),
  },
  {
    name: 'Findings in `set` blocks',
    size: 500,
    fixed: false,
    files: (size) => ({ 'main.tf': oneRelease(repeated(size, (n) => set(`unheardOf${n}`))) }),
  },
  {
    name: 'Findings in `set` blocks, with fixes',
    size: 500,
    fixed: true,
    files: (size) => ({ 'main.tf': oneRelease(repeated(size, (n) => set(`podAnnotations.key${n}`, 'true'))) }),
  },
];
