export interface Diagnostic {
  /** `file.graphql:LINE:COLUMN`, without folders, or a config key. Empty when there is no place to name. */
  location: string;
  /** Every line of it, help included. */
  text: string;
}

const HEADING = /^\s*(?:(.*?): )?(error|warning): /;

/** Splits what the plugin printed or threw into its errors or its warnings. */
export function parseDiagnostics(output: string, severity: 'error' | 'warning'): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  let current: Diagnostic | undefined;
  for (const line of output.split('\n')) {
    const heading = HEADING.exec(line);
    if (heading) {
      current = { location: (heading[1] ?? '').replace(/^.*[\\/]/, ''), text: line };
      if (heading[2] === severity) diagnostics.push(current);
    } else if (line.startsWith('graphql-codegen-mcp:')) {
      current = undefined;
    } else if (current) {
      current.text += `\n${line}`;
    }
  }
  return diagnostics;
}

export function mentioning(diagnostics: Diagnostic[], pattern: RegExp): Diagnostic[] {
  return diagnostics.filter(({ text }) => pattern.test(text));
}
