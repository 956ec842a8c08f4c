/** A type and a subtype, perhaps with parameters. It is safe in a header. */
export function isMimeType(value: unknown): value is string {
  return typeof value === 'string' && /^[\w.+-]{1,127}\/[\w.+-]{1,127}( ?;[\x20-\x7e]{0,200})?$/.test(value);
}

export interface Base64 {
  /** In the standard alphabet, padded, and on one line. */
  data: string;
  /** In bytes, once it is decoded. */
  size: number;
  /** That of a `data:` URL. */
  mimeType: string | undefined;
}

/** Takes line breaks, the URL-safe alphabet, missing padding and a `data:` URL. It gives nothing for other text. */
export function readBase64(text: string): Base64 | undefined {
  const [prefix = '', mimeType] = /^data:([^,]{0,400});base64,/i.exec(text) ?? [];
  const digits = text
    .slice(prefix.length)
    .replace(/[\r\n]/g, '')
    .replace(/==?$/, '');
  const isStandard = !/[^A-Za-z\d+/]/.test(digits);
  if (digits.length % 4 === 1 || (!isStandard && /[^\w-]/.test(digits))) return undefined;
  const standard = isStandard ? digits : digits.replaceAll('-', '+').replaceAll('_', '/');
  return {
    data: standard.padEnd(Math.ceil(digits.length / 4) * 4, '='),
    size: Math.floor((digits.length * 3) / 4),
    mimeType: isMimeType(mimeType) ? mimeType : undefined,
  };
}
