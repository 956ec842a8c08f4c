// What whole tasks on a Vendure shop cost a model. Usage: npm run bench:tasks. docs/performance.md says what is counted.
import { main, ScriptError } from '../../../scripts/support/process.js';
import { startVendure } from '../../../scripts/support/vendure.js';
import { measureOperations } from './operations/index.js';
import { measureRootFields } from './root-fields/index.js';
import { seedSql } from './seed.js';

await main(async () => {
  const shop = await startVendure(seedSql());
  try {
    // The root-field tasks change the shop, so they come last.
    const faults = [...(await measureOperations(shop)), ...(await measureRootFields(shop))];
    if (faults.length) throw new ScriptError(faults.join('\n'));
  } finally {
    await shop.stop();
  }
});
