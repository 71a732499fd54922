// What EKS and Kubernetes allow for each Kubernetes version. Minors are written as `1.33`.

/**
 * The last days of standard and of extended support. Source: the Amazon EKS release calendar, as recorded in
 * products/amazon-eks.md of endoflife-date/endoflife.date.
 */
export const SUPPORT_CALENDAR: ReadonlyMap<string, { readonly standard: string; readonly extended: string }> = new Map(
  Object.entries({
    '1.21': { standard: '2023-02-16', extended: '2024-07-15' },
    '1.22': { standard: '2023-06-04', extended: '2024-09-01' },
    '1.23': { standard: '2023-10-11', extended: '2024-10-11' },
    '1.24': { standard: '2024-01-31', extended: '2025-01-31' },
    '1.25': { standard: '2024-05-01', extended: '2025-05-01' },
    '1.26': { standard: '2024-06-11', extended: '2025-06-11' },
    '1.27': { standard: '2024-07-24', extended: '2025-07-24' },
    '1.28': { standard: '2024-11-26', extended: '2025-11-26' },
    '1.29': { standard: '2025-03-23', extended: '2026-03-23' },
    '1.30': { standard: '2025-07-23', extended: '2026-07-23' },
    '1.31': { standard: '2025-11-26', extended: '2026-11-26' },
    '1.32': { standard: '2026-03-23', extended: '2027-03-23' },
    '1.33': { standard: '2026-07-29', extended: '2027-07-29' },
    '1.34': { standard: '2026-12-02', extended: '2027-12-02' },
    '1.35': { standard: '2027-03-27', extended: '2028-03-27' },
    '1.36': { standard: '2027-08-02', extended: '2028-08-02' },
  }),
);

const OLDEST_IN_CALENDAR = 21;

/** The support that a minor has on a day, given as YYYY-MM-DD. Undefined for one that is newer than the calendar. */
export function findSupportLevel(minor: string, date: string): 'standard' | 'extended' | 'ended' | undefined {
  const dates = SUPPORT_CALENDAR.get(minor);
  if (!dates) return Number(minor.slice('1.'.length)) < OLDEST_IN_CALENDAR ? 'ended' : undefined;
  if (date > dates.extended) return 'ended';
  return date > dates.standard ? 'extended' : 'standard';
}

/** EKS can roll a control plane back by one minor for this long after its upgrade. Source: the Amazon EKS User Guide. */
export const ROLLBACK_DAYS = 7;

export interface ImageFamily {
  readonly label: string;
  /** Matches an `ami_type`, Karpenter's `amiFamily` or alias, an image's name, or its SSM parameter. */
  readonly pattern: RegExp;
  /** The last minor for which EKS publishes it. */
  readonly newest?: string;
  /** A sentence on what to use after that. */
  readonly advice?: string;
}

/** Source: the Amazon EKS User Guide on the end of Amazon Linux 2 images, and the image names of awslabs/amazon-eks-ami. */
export const IMAGE_FAMILIES: readonly ImageFamily[] = [
  {
    label: 'Amazon Linux 2',
    pattern:
      /^al2(?:$|[_@])|^amazon-eks-(?:gpu-|arm64-)?node-1\.\d|^\/aws\/service\/eks\/optimized-ami\/[^/]+\/amazon-linux-2(?:-gpu|-arm64)?\//i,
    newest: '1.32',
    advice: 'Move to Amazon Linux 2023 or Bottlerocket, which replaces the nodes and needs other user data.',
  },
  { label: 'Amazon Linux 2023', pattern: /^al2023(?:$|[_@])|^amazon-eks-node-al2023-|\/amazon-linux-2023\//i },
  { label: 'Bottlerocket', pattern: /^bottlerocket(?:$|[_@-])|\/service\/bottlerocket\//i },
  { label: 'Windows', pattern: /^windows/i },
];
