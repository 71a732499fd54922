import { addon } from '../../support/clusters.ts';
import { AUTO_MODE, claim, OWN_CLUSTER, providers, storageClass, UNREAD_MANIFEST } from '../../support/objects.ts';
import { release } from '../../support/releases.ts';
import { testRule } from '../../support/rule-tester.ts';

const gp3 = storageClass('gp3');
const auto = storageClass('auto', 'ebs.csi.eks.amazonaws.com');

testRule('reference-missing-driver', {
  installs: 'none',
  valid: [
    { name: 'the managed add-on', installs: 'checked', files: AUTO_MODE + gp3 + addon('aws-ebs-csi-driver') },
    {
      name: 'the chart',
      installs: 'checked',
      files: OWN_CLUSTER + claim('gp2') + release('aws-ebs-csi-driver', '2.40.0'),
    },
    { name: "Auto Mode's driver", files: AUTO_MODE + auto },
    { name: 'a driver that we do not know', files: OWN_CLUSTER + storageClass('own', 'csi.example.com') },
    { name: 'a cluster that is defined elsewhere', files: providers('var.host') + gp3 },
    { name: 'a manifest that cannot be read', files: OWN_CLUSTER + gp3 + UNREAD_MANIFEST },
    {
      name: 'a script installs it',
      files: { 'main.tf': OWN_CLUSTER + gp3, 'up.sh': 'eksctl create addon --name aws-ebs-csi-driver' },
    },
  ],
  invalid: [
    {
      name: 'no driver at all',
      files: OWN_CLUSTER + storageClass('files', 'efs.csi.aws.com'),
      findings: [{ at: '"efs.csi.aws.com"', severity: 'warning', message: /Install `aws-efs-csi-driver`/ }],
      fixed: null,
    },
    {
      name: 'the usual driver on Auto Mode',
      files: AUTO_MODE + gp3,
      findings: [{ at: '"ebs.csi.aws.com"', message: /ebs\.csi\.eks/ }],
      fixed: null,
    },
    {
      name: "Auto Mode's driver without Auto Mode",
      files: OWN_CLUSTER + auto,
      findings: [{ at: '"ebs.csi.eks.amazonaws.com"' }],
      fixed: null,
    },
    { name: "a claim of EKS's own class", files: OWN_CLUSTER + claim('gp2'), findings: [{ at: 'gp2' }], fixed: null },
  ],
});
