import { installed } from './identity.ts';

export const allow = (actions: readonly string[], resource = '*', more = {}) => ({
  Effect: 'Allow',
  Action: actions,
  Resource: resource,
  ...more,
});

export const policyJson = (...statements: object[]) =>
  JSON.stringify({ Version: '2012-10-17', Statement: statements }, undefined, 2);

export const heredoc = (text: string) => `<<EOT\n${text}\nEOT`;

/** `aws_iam_role.this`, which trusts a service account in `kube-system` through IRSA. */
export const trustingRole = (account: string, more = '', label = 'this') => `
resource "aws_iam_role" "${label}" {
  name = "shop-${label}"
  assume_role_policy = jsonencode({
    Statement = [{
      Effect    = "Allow"
      Action    = "sts:AssumeRoleWithWebIdentity"
      Principal = { Federated = "arn:aws:iam::111122223333:oidc-provider/issuer" }
      Condition = { StringEquals = { "issuer:sub" = "system:serviceaccount:kube-system:${account}" } }
    }]
  })
${more}
}
`;

export const inlinePolicy = (policy: string, label = 'this', role = 'aws_iam_role.this.id') => `
resource "aws_iam_role_policy" "${label}" {
  role   = ${role}
  policy = ${policy}
}
`;

export const attachment = (arn: string, role = 'aws_iam_role.this.name', label = 'this') => `
resource "aws_iam_role_policy_attachment" "${label}" {
  role       = ${role}
  policy_arn = ${arn}
}
`;

export const annotation = (arn = 'aws_iam_role.this.arn') => `annotations = { "eks.amazonaws.com/role-arn" = ${arn} }`;

/** A backend makes a folder a root, whose roles no caller can add to. */
export const ROOT = 'terraform {\n  backend "s3" {}\n}\n';

export const ebsDriver = (version: string, more = '', arn?: string) =>
  ROOT + installed('aws-ebs-csi-driver', version, `controller = { serviceAccount = { ${annotation(arn)} } }\n${more}`);

export const karpenter = (version: string, arn?: string) =>
  ROOT +
  installed('karpenter', version, `settings = { clusterName = "shop" }\nserviceAccount = { ${annotation(arn)} }`);
