/** A call of a registry module. The body stands as it is given. */
export function registryModule(label: string, source: string, version: string | undefined, body = '') {
  const pin = version === undefined ? '' : `  version = "${version}"\n`;
  return `\nmodule "${label}" {\n  source  = "${source}"\n${pin}\n${body}\n}\n`;
}

export const eksModule = (version: string | undefined, body = '') =>
  registryModule('eks', 'terraform-aws-modules/eks/aws', version, body);
