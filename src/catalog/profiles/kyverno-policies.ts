import { PAGES_INDEX, pagesOf } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const kyvernoPolicies: AddonProfile = {
  name: 'kyverno-policies',
  charts: [
    {
      publisher: 'kyverno',
      name: 'kyverno-policies',
      addresses: [{ url: pagesOf('kyverno/kyverno') }, { url: 'oci://ghcr.io/kyverno/charts', looseTags: '<3.0.0' }],
      git: [{ repository: 'kyverno/kyverno', index: PAGES_INDEX, packages: 'gh-pages:' }],
      analysedSince: '3.0.0',
    },
  ],
};
