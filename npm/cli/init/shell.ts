// Commands for a person to paste: into a POSIX shell, or on Windows into cmd.exe.

export function quote(word: string, platform = process.platform): string {
  if (/^[\w@/:.-]+$/.test(word)) return word;
  if (platform !== 'win32') return `'${word.replaceAll("'", `'\\''`)}'`;
  // A program reads backslashes as escapes only before a quote.
  const inQuotes = (part: string): string =>
    `"${part.replace(/(\\*)("|$)/g, (_, run, end) => run + run + (end && '\\"'))}"`;
  // cmd.exe fills in %NAME% even inside quotes, where a caret escapes nothing.
  return word.split('%').map(inQuotes).join('^%');
}

/** In cmd.exe, `cd` does not change the drive. */
export function enter(folder: string, platform = process.platform): string {
  return `${platform === 'win32' ? 'pushd' : 'cd'} ${quote(folder, platform)}`;
}
