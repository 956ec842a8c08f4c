import type { Finding, Severity } from './findings.js';

export interface Outcome {
  /** The names of the tools. */
  checked: Set<string>;
  /** A subject is a tool's name, or a place in a file. */
  findings: (Finding & { subject: string })[];
  /** What kept it from telling, or from updating. */
  errors: string[];
}

/** Gives the exit code. A failure is sure, whatever else could not be told. */
export function printOutcome({ checked, findings, errors }: Outcome): number {
  function grouped(severity: Severity, key: 'subject' | 'message'): [string, string[]][] {
    const groups = new Map<string, Set<string>>();
    for (const finding of findings.filter((it) => it.severity === severity))
      groups.set(
        finding[key],
        (groups.get(finding[key]) ?? new Set()).add(finding[key === 'subject' ? 'message' : 'subject']),
      );
    return [...groups].map(([name, members]) => [name, [...members]]);
  }
  function print(heading: string, entries: [string, string[]][]): void {
    const lines = entries.map(([name, below]) => `  ${[name, ...below].join('\n').replaceAll('\n', '\n    ')}`);
    if (lines.length > 0) console.log(`${heading}\n${lines.join('\n')}\n`);
  }
  // One deprecated input may be in hundreds of tools.
  const byCause = (severity: Severity): [string, string[]][] =>
    grouped(severity, 'message').map(([message, subjects]) => [message, [subjects.join(', ')]]);
  const failures = grouped('failure', 'subject');

  // The end of a log is what people read.
  print('Deprecated:', byCause('deprecated'));
  print('To check by hand:', byCause('unsure'));
  print('Would fail:', failures);
  const count = (severity: Severity): number =>
    grouped(severity, 'subject').filter(([name]) => checked.has(name)).length;
  if (checked.size > 0 || failures.length + errors.length === 0) {
    const tools = `${checked.size} tool${checked.size === 1 ? '' : 's'}`;
    console.log(`Checked ${tools}: ${count('failure')} would fail, ${count('deprecated')} with something deprecated.`);
  }
  for (const error of errors) console.error(`error: ${error}`);
  return failures.length > 0 ? 1 : errors.length > 0 ? 2 : 0;
}
