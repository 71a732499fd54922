import type { AddonProfile } from '../profile.ts';
import { inRunnerController } from './gha-runner-scale-set.ts';

export const ghaRunnerScaleSetController: AddonProfile = {
  name: 'gha-runner-scale-set-controller',
  charts: [inRunnerController('gha-runner-scale-set-controller')],
};
