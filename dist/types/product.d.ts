export declare const PRODUCT = "eks-addon-doctor";
export declare const HOMEPAGE = "https://github.com/eks-addon-doctor/eks-addon-doctor";
export declare const ruleUrl: (rule: string) => string;
/** A file shipped with the package. This module sits one folder below the root both in src/ and in dist/. */
export declare const packagePath: (path: string) => string;
/** Bad usage or bad configuration: the message is for the user, and no stack trace is shown. */
export declare class UsageError extends Error {
}
