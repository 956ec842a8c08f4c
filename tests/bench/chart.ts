// Draws the rows that compare with the peer, as an SVG that reads on a light or a dark page.
import type { Row } from './sampling.js';

const [WIDTH, LEFT, BAR_WIDTH, LINE] = [680, 110, 440, 19];

const escapeXml = (text: string) => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

export function chart(rows: Row[]): string {
  const compared = rows.filter(({ measure, must }) => measure.endsWith(' / peer') && must !== undefined);
  const parts: string[] = [];
  let y = 8;
  const text = (x: number, content: string, style = '') =>
    parts.push(`<text x="${x}" y="${y + 13}"${style}>${escapeXml(content)}</text>`);

  for (const measure of new Set(compared.map((row) => row.measure))) {
    const group = compared.filter((row) => row.measure === measure);
    const longest = Math.max(...group.flatMap(({ ours, other }) => [ours, other]));
    text(12, measure.replace(' / peer', ''), ' font-weight="600"');
    y += LINE + 4;
    for (const { project, unit, ours, other } of group) {
      text(12, project);
      for (const [who, value, colour] of [
        ['ours', ours, '#0072b2'],
        ['peer', other, '#b4c2d0'],
      ] as const) {
        const width = Math.round((BAR_WIDTH * value) / longest);
        parts.push(`<rect x="${LEFT}" y="${y + 1}" width="${width}" height="15" rx="2" fill="${colour}"/>`);
        text(LEFT + width + 6, `${Number(value.toPrecision(3)).toLocaleString('en')} ${unit}, ${who}`);
        y += LINE;
      }
      y += 6;
    }
    y += 6;
  }
  const open = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${y}" width="${WIDTH}" font-family="sans-serif" font-size="13">`;
  const frame = [
    '<title>This plugin against the peer. Shorter is better.</title>',
    '<rect width="100%" height="100%" rx="6" fill="#fff"/>',
  ];
  return [open, ...frame, ...parts, '</svg>\n'].join('\n');
}
