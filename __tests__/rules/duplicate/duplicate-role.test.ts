import { release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const NAME = 'efs-csi-external-provisioner-role';
const beside = (name, metadata = '') => `${release('aws-efs-csi-driver', '2.5.7')}
resource "kubernetes_cluster_role_v1" "extra" {
  metadata {
    name = "${name}"
    ${metadata}
  }
}
`;

testRule('duplicate-role', {
  valid: [
    { name: 'another name', files: beside('efs-extra') },
    { name: 'a role that Helm adopts', files: beside(NAME, 'annotations = { "meta.helm.sh/release-name" = "efs" }') },
  ],
  invalid: [
    { name: "the chart's name", files: beside(NAME), findings: [{ at: `"${NAME}"`, severity: 'error' }], fixed: null },
  ],
});
