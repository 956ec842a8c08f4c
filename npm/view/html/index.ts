// The one part of this folder that runs in the server. The build writes each page as a module, which a bundler can follow.

/** The view of results, scripts and approvals, as one self-contained HTML text. */
export async function builtInView(): Promise<string> {
  return (await import('#pages/built-in')).default;
}

export async function devPage(): Promise<string> {
  return (await import('#pages/dev')).default;
}
