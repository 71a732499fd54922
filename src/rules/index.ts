import { helmIgnoredValue } from './helm-ignored-value.ts';
import { helmRejectedKey } from './helm-rejected-key.ts';
import { helmUpgradeBreaksValue } from './helm-upgrade-breaks-value.ts';
import { helmVersionNotFound } from './helm-version-not-found.ts';
import type { Rule } from './rule.ts';

export const RULES: readonly Rule[] = [helmIgnoredValue, helmRejectedKey, helmUpgradeBreaksValue, helmVersionNotFound];
