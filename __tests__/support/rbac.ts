/** A `helm_release` of the EFS driver, whose controller and nodes have an account each. */
export const efs = (body, { head = '', name = '"efs"', namespace = '"storage"', version = '3.1.9' } = {}) => `\
resource "helm_release" "efs" {${head && `\n${head}\n`}
  name       = ${name}
  namespace  = ${namespace}
  repository = "https://kubernetes-sigs.github.io/aws-efs-csi-driver"
  chart      = "aws-efs-csi-driver"
  version    = "${version}"${body && `\n\n${body}`}
}
`;

/** A `helm_release` of external-dns, which names its one account after the release. */
export const dns = (values, { name = '"external-dns"', namespace = '"dns"', version = '1.19.0', more = '' } = {}) => `\
resource "helm_release" "dns" {
  name       = ${name}
  namespace  = ${namespace}
  repository = "https://kubernetes-sigs.github.io/external-dns"
  chart      = "external-dns"
  version    = "${version}"

  values = [yamlencode({ ${values} })]${more && `\n\n${more}`}
}
`;

export const RBAC_OFF = 'rbac = { create = false }';

export const subject = (name, namespace, kind = 'ServiceAccount') => `\
  subject {
    kind      = "${kind}"
    name      = ${name}
    namespace = ${namespace}
  }`;

export const binding = (subjects, { role = '"reader"', label = 'reader', head = '' } = {}) => `
resource "kubernetes_cluster_role_binding_v1" "${label}" {${head && `\n${head}\n`}
  metadata {
    name = "${label}"
  }

  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "ClusterRole"
    name      = ${role}
  }

${subjects}
}
`;

export const rule = (group, resource, verbs = '"list"') => `\
  rule {
    api_groups = ["${group}"]
    resources  = ["${resource}"]
    verbs      = [${verbs}]
  }`;

export const clusterRole = (name, rules) => `
resource "kubernetes_cluster_role_v1" "reader" {
  metadata {
    name = ${name}
  }

${rules}
}
`;
