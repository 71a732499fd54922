// Imported dynamically through this file: in the bundle, a CommonJS package that is imported so has no named exports.
export { parse } from '@cdktf/hcl2json';
