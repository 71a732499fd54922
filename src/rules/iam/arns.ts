import { HOLE } from '../../value/strings.ts';

/** Where the fixed text of a pattern ends: at a wildcard, a policy variable or something unknown. */
export const OPEN_PART = new RegExp(`[*?${HOLE}]|[$&]\\{`);

const ARN = new RegExp(`^arn:([^:]*):([^:]*):([^:]*):((?:[\\d*?${HOLE}]*|aws)):(.*)$`, 's');

export interface Arn {
  readonly partition: string;
  readonly service: string;
  /** What follows the account. */
  readonly resource: string;
}

/** Undefined unless all six fields can be told apart. */
export function splitArn(text: string): Arn | undefined {
  const [, partition = '', service = '', , , resource] = ARN.exec(text) ?? [];
  return resource === undefined ? undefined : { partition, service, resource };
}
