import { Scanner } from '../../src/engine/scanner.ts';
import { buildUpgradeReport } from '../../src/report/upgrade/json.ts';
import { requestFor } from './scan.ts';

export const cluster = (version = '"1.31"', body = '') => `resource "aws_eks_cluster" "this" {
  name    = "main"
  version = ${version}
${body}}
`;

export const managedAddon = (name: string, version: string) => `
resource "aws_eks_addon" "${name}" {
  cluster_name  = aws_eks_cluster.this.name
  addon_name    = "${name}"
  addon_version = ${version}
}
`;

export const nodeGroup = (body: string) => `
resource "aws_eks_node_group" "workers" {
  cluster_name    = aws_eks_cluster.this.name
  node_group_name = "workers"
${body}
}
`;

export const chart = (repository: string, name: string, version: string, body = '') => `
resource "helm_release" "${name}" {
  name       = "${name}"
  repository = "${repository}"
  chart      = "${name}"
  version    = ${version}
${body}}
`;

export const manifest = (label: string, yaml: string) => `
resource "kubectl_manifest" "${label}" {
  yaml_body = <<-YAML
${yaml.replace(/^/gm, '    ')}
  YAML
}
`;

const scanner = new Scanner();

export async function planFiles(files, to: string, options?) {
  const plan = await scanner.planUpgrade(requestFor(files, options), { to });
  const { clusters } = buildUpgradeReport(plan);
  return { clusters, ...clusters[0], written: Object.fromEntries(plan.files) };
}

/** One line for each step. That of a step for a person ends with `(by hand)`. */
export const outline = ({ stages }): string[] =>
  stages.flatMap(({ kubernetes, phase, steps }) =>
    steps.map(({ title, fix }) => `${kubernetes} ${phase}: ${title}${fix ? '' : ' (by hand)'}`),
  );

/** Writes stage after stage, until none can be written. Gives the files after each. */
export async function writeStages(files, to: string): Promise<Record<string, string>[]> {
  const { files: written } = await scanner.planUpgrade(requestFor(files), { to, nextOnly: true });
  const after = { ...files, ...Object.fromEntries(written) };
  return written.size === 0 ? [] : [after, ...(await writeStages(after, to))];
}
