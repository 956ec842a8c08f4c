// Writes the JSON Schema of `mcp.yml`. A test fails when the file is stale, so no build has to do this.
import { writeFileSync } from 'node:fs';
import { generateFileSchema, SCHEMA_FILE } from './generate.js';

writeFileSync(SCHEMA_FILE, `${JSON.stringify(generateFileSchema(), null, 2)}\n`);
