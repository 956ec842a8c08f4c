// `npm run bench`. docs/performance.md says what each row measures.
import { writeFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { Command, Option } from 'commander';
import { withScratchFolder } from '../../scripts/support/paths.js';
import { main } from '../../scripts/support/process.js';
import { againstApollo } from './apollo.js';
import { chart } from './chart.js';
import { devSaves } from './dev.js';
import { discovery } from './discovery.js';
import { command, plugins, scaling, tsc, tscScaling, withoutHost } from './generating.js';
import { REVISIONS } from './http-client.js';
import { defaultProjects, projectIn } from './projects.js';
import { formatRow, type Row } from './sampling.js';
import { clinicCalls, manyTools } from './serving.js';
import { starts } from './start.js';

const FOR_EACH_PROJECT = { plugins, command, generate: withoutHost, tsc, tools: manyTools, start: starts, discovery };
const ONCE = {
  clinic: clinicCalls,
  dev: devSaves,
  apollo: (scratch: string, rounds: number) => againstApollo(scratch, rounds, revisions),
  scaling,
  'tsc-scaling': tscScaling,
};
const MEASURES = [...Object.keys(FOR_EACH_PROJECT), ...Object.keys(ONCE)];

const program = new Command('npm run bench --')
  .argument('[folders...]', 'projects, each with schema.graphql and operations/')
  .addOption(new Option('--only <measures...>').choices(MEASURES).default(MEASURES))
  .option('--rounds <count>', 'how often each side runs', Number, 5)
  .option('--revisions <dates...>', 'the revisions of MCP on which to compare with Apollo', REVISIONS)
  .option('--chart <file>', 'draws the comparison with the peer as SVG')
  .parse();
const {
  only,
  rounds,
  revisions,
  chart: chartFile,
} = program.opts<{ only: string[]; rounds: number; revisions: string[]; chart?: string }>();
const chosen = <T>(measures: Record<string, T>): T[] => only.flatMap((name) => measures[name] ?? []);

await main(() =>
  withScratchFolder(async (scratch) => {
    const projects = program.args.length > 0 ? program.args.map(projectIn) : defaultProjects(scratch);
    const runs = [
      ...projects.flatMap((project) => chosen(FOR_EACH_PROJECT).map((measure) => measure(scratch, project, rounds))),
      ...chosen(ONCE).map((measure) => measure(scratch, rounds)),
    ];
    console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}`);
    const rows: Row[] = [];
    for (const run of runs) {
      for await (const row of run) {
        rows.push(row);
        console.log(formatRow(row));
      }
    }
    if (chartFile) writeFileSync(chartFile, chart(rows));
  }),
);
