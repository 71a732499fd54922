// What EKS and Kubernetes allow for each Kubernetes version. Minors are written as `1.33`.

/**
 * The first day, and the last days of standard and of extended support. Source: the Amazon EKS release calendar, as
 * recorded in products/amazon-eks.md of endoflife-date/endoflife.date.
 */
export const SUPPORT_CALENDAR: ReadonlyMap<
  string,
  Readonly<Record<'released' | 'standard' | 'extended', string>>
> = new Map(
  Object.entries({
    '1.21': { released: '2021-07-19', standard: '2023-02-16', extended: '2024-07-15' },
    '1.22': { released: '2022-04-04', standard: '2023-06-04', extended: '2024-09-01' },
    '1.23': { released: '2022-08-11', standard: '2023-10-11', extended: '2024-10-11' },
    '1.24': { released: '2022-11-15', standard: '2024-01-31', extended: '2025-01-31' },
    '1.25': { released: '2023-02-21', standard: '2024-05-01', extended: '2025-05-01' },
    '1.26': { released: '2023-04-11', standard: '2024-06-11', extended: '2025-06-11' },
    '1.27': { released: '2023-05-24', standard: '2024-07-24', extended: '2025-07-24' },
    '1.28': { released: '2023-09-26', standard: '2024-11-26', extended: '2025-11-26' },
    '1.29': { released: '2024-01-23', standard: '2025-03-23', extended: '2026-03-23' },
    '1.30': { released: '2024-05-23', standard: '2025-07-23', extended: '2026-07-23' },
    '1.31': { released: '2024-09-26', standard: '2025-11-26', extended: '2026-11-26' },
    '1.32': { released: '2025-01-25', standard: '2026-03-23', extended: '2027-03-23' },
    '1.33': { released: '2025-05-28', standard: '2026-07-29', extended: '2027-07-29' },
    '1.34': { released: '2025-10-06', standard: '2026-12-02', extended: '2027-12-02' },
    '1.35': { released: '2026-01-28', standard: '2027-03-27', extended: '2028-03-27' },
    '1.36': { released: '2026-06-02', standard: '2027-08-02', extended: '2028-08-02' },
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

/** The first images of a minor may come out some weeks before EKS offers it. */
const IMAGE_LEAD_MS = 60 * 24 * 60 * 60 * 1000;

/** Whether a release of EKS's images, dated YYYYMMDD, is too old to have any for the minor. */
export function isImageOlderThanMinor(date: string, minor: string): boolean {
  const built = Date.parse(date.replace(/(....)(..)(..)/, '$1-$2-$3'));
  return built + IMAGE_LEAD_MS < Date.parse(SUPPORT_CALENDAR.get(minor)?.released ?? '');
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
    advice:
      "Move to Amazon Linux 2023 or Bottlerocket, which replaces the nodes and needs other user data. Pods that use the nodes' role may then need one of their own.",
  },
  { label: 'Amazon Linux 2023', pattern: /^al2023(?:$|[_@])|^amazon-eks-node-al2023-|\/amazon-linux-2023\//i },
  { label: 'Bottlerocket', pattern: /^bottlerocket(?:$|[_@-])|\/service\/bottlerocket\//i },
  { label: 'Windows', pattern: /^windows/i },
];
