// Makes a script's order of texts the same on every server.

let last: { settings: string; collator: Intl.Collator } | undefined;

/** `localeCompare`, which in QuickJS goes by code points. `settings` is its locales and options, as JSON. */
export function compareTexts(a: string, b: string, settings: string): number {
  if (last?.settings !== settings) {
    const [locales, options] = JSON.parse(settings);
    last = { settings, collator: new Intl.Collator([locales ?? [], 'en'].flat(), options ?? {}) };
  }
  return last.collator.compare(a, b);
}
