import { afterAll, beforeAll } from '@jest/globals';
import { helmRepository, serve } from '../../support/charts.ts';

/** A Helm repository on loopback with one chart, given as its files by version. Its `url` is set before the tests. */
export function useChartRepository(name: string, versions: Parameters<typeof helmRepository>[1]) {
  const repository = { url: '' };
  let server;
  beforeAll(async () => {
    server = await serve(helmRepository(name, versions));
    repository.url = server.url;
  });
  afterAll(() => server.close());
  return repository;
}
