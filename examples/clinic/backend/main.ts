// Runs the backend alone, where server.ts looks for it by default.
import { startBackend } from './start.js';

const { url } = await startBackend({ port: Number(process.env.PORT ?? 4000) });
console.log(`A stand-in for DataSpace, with sample data, is at ${url}`);
