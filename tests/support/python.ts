import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { execa } from 'execa';
import { root } from '../../scripts/support/paths.js';
import { pythonTools } from '../../scripts/support/python.js';
import { type Input, runInProject } from './codegen.js';
import type { Project } from './project.js';

export const PYTHON_OUTPUT = 'tools.py';

const programs = pythonTools();
/** Set `TEST_PYTHON` to try another interpreter, or another version of Pydantic. */
const interpreter = process.env.TEST_PYTHON ?? programs.python;

/** Reading Pydantic and the standard library is most of mypy's time. One for each worker, since it takes no lock. */
const MYPY_CACHE = join(root, '.tmp', `mypy-${process.env.VITEST_POOL_ID}`);

export interface GeneratedPython {
  project: Project;
  source: string;
  log: string;
}

/** Generates `tools.py` in a new project. */
export async function generatePython(input: Input): Promise<GeneratedPython> {
  const config = { ...input.config, emit: 'pydantic' };
  const { project, outputs, error, log } = await runInProject({ ...input, config }, PYTHON_OUTPUT);
  if (error) throw error;
  project.write(outputs);
  return { project, source: project.read(PYTHON_OUTPUT), log };
}

/** Runs a script beside `tools.py`, with warnings as errors. It reads `given`, and what it leaves in `answer` is returned. */
export function runPython<Answer>({ project }: GeneratedPython, script: string, given: unknown = null): Answer {
  const whole = `import json, sys, tools\ngiven, answer = json.load(sys.stdin), None\n${script}\njson.dump(answer, sys.stdout)`;
  const { status, stdout, stderr } = spawnSync(interpreter, ['-X', 'utf8', '-W', 'error', '-c', whole], {
    cwd: project.directory,
    input: JSON.stringify(given),
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0 || stderr) throw new Error(stderr.slice(-4000));
  return JSON.parse(stdout);
}

export interface PythonProcess {
  /** Writes a line of JSON to the script, and gives the line that it answers with. */
  ask<Answer>(question: unknown): Promise<Answer>;
  stop(): Promise<unknown>;
}

/** Starts a script beside `tools.py`. Unlike `runPython`, it leaves this process free to serve the script. */
export function startPython({ project }: GeneratedPython, script: string): PythonProcess {
  const child = execa(interpreter, ['-X', 'utf8', '-W', 'error', '-c', script], { cwd: project.directory });
  const lines = child[Symbol.asyncIterator]();
  return {
    async ask(question) {
      child.stdin.write(`${JSON.stringify(question)}\n`);
      return JSON.parse((await lines.next()).value);
    },
    stop() {
      child.stdin.end();
      return child;
    },
  };
}

export type Trial = [model: 'variables_model' | 'result_model', value: unknown];

export const TRY_VALUES = `
import pydantic
def dump(validate, value):
    try:
        return validate(value).model_dump(mode="json", by_alias=True, exclude_unset=True)
    except pydantic.ValidationError:
        return "refused"
answer = []
for name, value in given:
    model = getattr(tools.all_mcp_tools[0], name)
    answer.append(dump(model.model_validate, value))
    assert answer[-1] == dump(model.model_validate_json, json.dumps(value)), value
`;

/** Each value as the first tool's model dumps it again, or `'refused'`. Parsed JSON and JSON text must agree. */
export function tryValues(generated: GeneratedPython, trials: Trial[]): unknown[] {
  return runPython(generated, TRY_VALUES, trials);
}

/** What Ruff and strict mypy have against these files of a project. */
export function lintPython({ directory }: Project, files: string[]): string[] {
  const commands = [
    [programs.ruff, 'check', '--isolated', '--no-cache', '--target-version=py310', '--output-format=concise'],
    [programs.mypy, '--strict', '--python-version=3.10', `--cache-dir=${MYPY_CACHE}`],
  ] as const;
  return commands.flatMap(([program, ...options]) => {
    const { status, stdout, stderr } = spawnSync(program, [...options, ...files], { cwd: directory, encoding: 'utf8' });
    return status === 0 ? [] : `${stdout}${stderr}`.trim().split('\n');
  });
}
