import { PAGES_INDEX, pagesOf } from '../chart-source.ts';
import type { AddonProfile } from '../profile.ts';

export const kyverno: AddonProfile = {
  name: 'kyverno',
  charts: [
    {
      publisher: 'kyverno',
      name: 'kyverno',
      addresses: [{ url: pagesOf('kyverno/kyverno') }, { url: 'oci://ghcr.io/kyverno/charts', looseTags: '<3.0.0' }],
      git: [{ repository: 'kyverno/kyverno', index: PAGES_INDEX, packages: 'gh-pages:' }],
      analysedSince: '2.1.0',
    },
  ],
  // Source: Kyverno's compatibility matrix, as recorded in endoflife-date/endoflife.date.
  compatibility: {
    supported: [
      ['1.8', '1.23', '1.25'],
      ['1.9 - 1.10', '1.24', '1.26'],
      ['1.11', '1.25', '1.28'],
      ['1.12', '1.26', '1.29'],
      ['1.13', '1.28', '1.31'],
      ['1.14', '1.29', '1.32'],
      ['1.15', '1.30', '1.33'],
      ['1.16', '1.31', '1.34'],
      ['1.17', '1.32', '1.35'],
      ['1.18', '1.33', '1.35'],
    ],
    imageTags: [
      ['admissionController', 'container', 'image', 'tag'],
      ['image', 'tag'],
    ],
  },
};
