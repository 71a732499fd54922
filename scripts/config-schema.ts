// Writes the config file's JSON schema. Run it after adding a rule or a config key.
import { writeFileSync } from 'node:fs';
import { formatPublishedSchema } from '../src/config/schema.ts';
import { packagePath } from '../src/product.ts';
import { RULE_LIST } from '../src/engine/rule-list.ts';

writeFileSync(packagePath('schema/config.schema.json'), formatPublishedSchema(RULE_LIST.map(({ id }) => id)));
