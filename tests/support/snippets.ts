import type { Files } from './project.js';

/** The code blocks of a Markdown page whose first line is a comment that names a file. */
export function filesOfPage(page: string): Files {
  const blocks = page.matchAll(/^```\w+\n(?:\/\/|#) (\S+\.\w+)\n.*?^```/gms);
  return Object.fromEntries(Array.from(blocks, ([block, name]) => [name, block.replace(/^```.*\n?/gm, '')]));
}
