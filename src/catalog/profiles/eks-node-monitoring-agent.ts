import type { AddonProfile } from '../profile.ts';

export const eksNodeMonitoringAgent: AddonProfile = {
  name: 'eks-node-monitoring-agent',
  isNodeLocal: true,
};
