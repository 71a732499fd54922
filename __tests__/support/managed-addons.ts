/** An `aws_eks_addon` with these further arguments, given as HCL expressions. */
export function addonResource(name, settings = {}) {
  const all = Object.entries({ cluster_name: '"shop"', addon_name: `"${name}"`, ...settings });
  return `resource "aws_eks_addon" "this" {\n${all.map(([key, value]) => `  ${key} = ${value}`).join('\n\n')}\n}\n`;
}
