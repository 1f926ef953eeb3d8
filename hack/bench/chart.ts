import type { Line } from './report.ts';
import { median } from './statistics.ts';

const LABELS_WIDTH = 270;
/** The length of a bar that equals upstream's figure. */
const UNIT_WIDTH = 160;
const LINE_HEIGHT = 26;
const TOP = 44;

/** An SVG with a bar for each measure that both sides have: Coxswain's median over upstream's. */
export function chartOf(lines: readonly Line[]): string {
  const bars = lines
    .filter(({ row, upstream }) => row.base && upstream.length > 0)
    .map(({ row, ours, upstream }) => ({ label: row.label, share: median(ours) / median(upstream) }));
  const width = Math.ceil(LABELS_WIDTH + UNIT_WIDTH * Math.max(1, ...bars.map(({ share }) => share)) + 60);
  const height = TOP + bars.length * LINE_HEIGHT + 8;
  const parity = LABELS_WIDTH + UNIT_WIDTH;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" font-family="sans-serif" font-size="13">`,
    `<title>Coxswain's figures as shares of upstream's</title>`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    `<text x="12" y="26" font-weight="bold">Coxswain as a share of upstream; shorter is better</text>`,
    `<text x="${parity}" y="26" text-anchor="middle" fill="#555">upstream</text>`,
    `<path d="M${parity} ${TOP - 10}V${height - 8}" stroke="#555" stroke-dasharray="4 3"/>`,
    ...bars.flatMap(({ label, share }, index) => {
      const y = TOP + index * LINE_HEIGHT;
      const length = Math.round(share * UNIT_WIDTH);
      return [
        `<text x="${LABELS_WIDTH - 10}" y="${y + 13}" text-anchor="end">${label}</text>`,
        `<rect x="${LABELS_WIDTH}" y="${y}" width="${length}" height="17" fill="#2a6fb0"/>`,
        `<text x="${LABELS_WIDTH + length + 6}" y="${y + 13}">${share.toFixed(2)}</text>`,
      ];
    }),
    '</svg>\n',
  ].join('\n');
}
