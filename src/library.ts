// The entry point of `import ... from 'eks-addon-doctor'`. Its types are those of api.ts.
export { createScanner, scan, upgrade, UsageError } from './api.ts';
