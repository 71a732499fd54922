import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { GIT_ROUTES } from './git-routes.ts';
import { PULL_ROUTES } from './pull-routes.ts';

const spec = JSON.parse(readFileSync('node_modules/@octokit/openapi/generated/api.github.com.json', 'utf8'));
const ajv = new Ajv({ strict: false, validateFormats: false });
const routes = { ...GIT_ROUTES, ...PULL_ROUTES };

const operations = Object.entries<any>(spec.paths).flatMap(([path, methods]) =>
  Object.entries<any>(methods)
    .filter(([, operation]) => Object.hasOwn(routes, operation.operationId))
    .map(([method, operation]) => ({
      method: method.toUpperCase(),
      pattern: new RegExp(`^${path.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
      operation,
    })),
);

const validators = new Map();

/** Finds a request's route, and throws unless GitHub's OpenAPI description allows the request. */
export function matchRoute(method: string, path: string, query: URLSearchParams, body: unknown) {
  const match = operations.find((candidate) => candidate.method === method && candidate.pattern.test(path));
  if (!match) throw new Error(`Unknown route: ${method} ${path}`);
  const { operationId: id, parameters, requestBody } = match.operation;

  const names = parameters.map((one: any) => (spec.components.parameters[one.$ref?.split('/').at(-1)] ?? one).name);
  const unknown = [...query.keys()].find((name) => !names.includes(name));
  if (unknown) throw new Error(`${id} has no parameter ${unknown}`);

  if (requestBody) {
    const { schema } = requestBody.content['application/json'];
    if (!validators.has(id)) validators.set(id, ajv.compile({ ...schema, additionalProperties: false }));
    const validate = validators.get(id);
    if (!validate(body)) throw new Error(`${id}: ${ajv.errorsText(validate.errors)}`);
  }
  const groups = Object.entries(match.pattern.exec(path)?.groups ?? {});
  const params = Object.fromEntries(groups.map(([name, value]) => [name, decodeURIComponent(value)]));
  return { id: id as string, route: routes[id], params };
}
