/** What a live schema means for a tool. One that is `unsure` depends on more than a schema can tell. */
export type Severity = 'failure' | 'unsure' | 'deprecated';

export interface Finding {
  severity: Severity;
  message: string;
}

export type Report = (severity: Severity, message: string) => void;
