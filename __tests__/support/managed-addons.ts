/** An `aws_eks_addon` with these further arguments, given as HCL expressions. */
export function addonResource(name, settings = {}) {
  const all = Object.entries({ cluster_name: '"shop"', addon_name: `"${name}"`, ...settings });
  return `resource "aws_eks_addon" "this" {\n${all.map(([key, value]) => `  ${key} = ${value}`).join('\n\n')}\n}\n`;
}

export const registryModule = (source, version, body) =>
  `module "this" {\n  source  = "${source}"\n  version = "${version}"\n\n${body}\n}\n`;

export const eksModule = (version, body) => registryModule('terraform-aws-modules/eks/aws', version, body);
