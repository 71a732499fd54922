import type { Span } from '../text/span.ts';

/** Something that a GitOps controller is told to use, and that is not where it will look. */
export type BrokenReference = { readonly at: Span } & (
  | { readonly to: 'folder'; readonly path: string }
  | {
      readonly to: 'object';
      /** Of the object that refers to it. */
      readonly address: string;
      readonly kind: string;
      readonly name: string;
      readonly namespace: string;
      /** An object of that kind and name in another namespace. */
      readonly namesake?: { readonly namespace: string; readonly at: Span };
    }
);
