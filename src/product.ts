import { fileURLToPath } from 'node:url';

export const PRODUCT = 'eks-addon-doctor';
export const HOMEPAGE = 'https://github.com/eks-addon-doctor/eks-addon-doctor';

export const ruleUrl = (rule: string): string => `${HOMEPAGE}/blob/main/docs/rules/${rule}.md`;

/** A file shipped with the package. This module sits one folder below the root both in src/ and in dist/. */
export const packagePath = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** Bad usage or bad configuration: the message is for the user, and no stack trace is shown. */
export class UsageError extends Error {}
