import { installed } from '../../support/identity.ts';
import { kubectl, objectYaml } from '../../support/objects.ts';
import { testRule } from '../../support/rule-tester.ts';

const EBS = 'ebs.csi.aws.com';
const EFS = 'efs.csi.aws.com';
const ACCESS_POINTS = 'provisioningMode = "efs-ap", fileSystemId = var.id';
const storageClass = (provisioner: string, parameters = '{}') => `variable "id" {}
resource "kubernetes_storage_class_v1" "this" {
  metadata {
    name = "shared"
  }
  storage_provisioner = "${provisioner}"
  parameters          = ${parameters}
}
`;
const VOLUME = kubectl('volume', objectYaml('v1', 'PersistentVolume', 'one', 'spec:\n  storageClassName: shared'));
const warns = (name: string, files: string, message: RegExp) => ({
  name,
  files,
  findings: [{ severity: 'warning' as const, message }],
  fixed: null,
});

testRule('storage-invalid-class', {
  installs: 'none',
  valid: [
    { name: 'all that EFS needs', files: storageClass(EFS, `{ ${ACCESS_POINTS}, directoryPerms = "700" }`) },
    { name: 'a class for static volumes', files: storageClass(EFS) },
    { name: 'a volume that is made by hand', files: storageClass(EFS, `{ ${ACCESS_POINTS} }`) + VOLUME },
    {
      name: 'a driver that is registered under another name',
      files:
        storageClass('efs.csi.aws.shop.io') +
        kubectl('driver', objectYaml('storage.k8s.io/v1', 'CSIDriver', 'efs.csi.aws.shop.io')),
    },
    { name: 'parameters out of view', files: storageClass(EFS, `merge({ ${ACCESS_POINTS} }, var.id)`) },
    {
      name: 'a file system from a secret',
      files: storageClass(
        EFS,
        '{ provisioningMode = "efs-ap", fileSystemIdSecretRef = "a/b/c", directoryPerms = "700" }',
      ),
    },
    {
      name: "another case, tags and the sidecar's keys",
      files: storageClass(EBS, '{ kmsKeyID = "a", tagSpecification_1 = "a=b", "csi.storage.k8s.io/fstype" = "xfs" }'),
    },
    ...['ebs.csi.eks.amazonaws.com', 'kubernetes.io/aws-ebs', 'fsx.openzfs.csi.aws.com', 'ebs.csi.example.com'].map(
      (name) => ({ name, files: storageClass(name, '{ zone = "a" }') }),
    ),
  ],
  invalid: [
    warns('no permissions', storageClass(EFS, `{ ${ACCESS_POINTS} }`), /lacks `directoryPerms`/),
    warns('an unknown parameter', storageClass(EBS, '{ volumeType = "gp3" }'), /no parameter `volumeType`/),
    warns('a misspelt driver', storageClass('ebs.csi.amazonaws.com'), /The driver is `ebs.csi.aws.com`/),
    warns(
      "a class in the chart's values",
      installed(
        'aws-efs-csi-driver',
        '3.1.7',
        'storageClasses = [{ name = "a", parameters = { fileSystemId = "fs-1" } }]',
      ),
      /lacks `provisioningMode` and `directoryPerms`/,
    ),
  ],
});
