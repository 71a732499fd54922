export default {
  roots: ['<rootDir>/__tests__', '<rootDir>/src'],
  testMatch: ['**/*.test.ts'],
  testPathIgnorePatterns: ['/__tests__/lab/'],
  testTimeout: 300_000,
  testEnvironment: '<rootDir>/__tests__/support/environment.js',
  maxWorkers: '100%',
  extensionsToTreatAsEsm: ['.ts'],
  coverageProvider: 'v8',
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2023' } }] },
};
