import { toBoolean, valueAt } from '../../value/access.ts';
import { EKS_CHARTS, pagesOf } from '../chart-source.ts';
import { SOLE_ACCOUNT } from '../profile-parts.ts';
import type { AddonProfile } from '../profile.ts';

export const awsNodeTerminationHandler: AddonProfile = {
  name: 'aws-node-termination-handler',
  charts: [
    {
      publisher: 'aws',
      name: 'aws-node-termination-handler',
      addresses: [
        { url: 'oci://public.ecr.aws/aws-ec2/helm' },
        { url: pagesOf(EKS_CHARTS.repository), last: '0.21.0' },
      ],
      git: [
        EKS_CHARTS,
        {
          repository: 'aws/aws-node-termination-handler',
          tagPrefixes: ['v'],
          folders: ['config/helm/aws-node-termination-handler'],
        },
      ],
    },
  ],
  aws: { template: SOLE_ACCOUNT, nickname: /termination-handler/ },
  credentials: {
    consequence: 'it cannot read its queue',
    when: (values) => toBoolean(valueAt(values, ['enableSqsTerminationDraining'])) === true,
  },
};
