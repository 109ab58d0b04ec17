// A QR code of one size: version 6, level L, byte mode, mask 2. That is room for any key, and for
// a link. It is made here because a key must not be sent anywhere to be drawn.
import { svg } from './dom.js';

const SIZE = 41;
const QUIET_ZONE = 4;
const BLOCKS = 2;
const DATA_PER_BLOCK = 68;
const CHECKS_PER_BLOCK = 18;
const BYTES_MAX = BLOCKS * DATA_PER_BLOCK - 2;
const FORMAT_BITS = 0b111110110101010; // level L and mask 2, with their check bits

/**
 * In GF(256), with the polynomial that QR codes use.
 * @type {(a: number, b: number) => number}
 */
function multiply(a, b) {
  let product = 0;
  for (; b > 0; b >>= 1, a = (a << 1) ^ (a & 0x80 ? 0x11d : 0)) product ^= b & 1 ? a : 0;
  return product;
}

/**
 * Reed-Solomon: the remainder of the block, divided by the product of (x - 2^i).
 * @param {number[]} block
 */
function checkBytes(block) {
  let divisor = [1];
  for (let root = 1; divisor.length <= CHECKS_PER_BLOCK; root = multiply(root, 2))
    divisor = [...divisor, 0].map((term, i, terms) => term ^ multiply(terms[i - 1] ?? 0, root));

  const rest = [...block, ...Array(CHECKS_PER_BLOCK).fill(0)];
  block.forEach((_, start) => {
    const factor = rest[start];
    divisor.forEach((term, i) => (rest[start + i] ^= multiply(term, factor)));
  });
  return rest.slice(block.length);
}

/** @param {number[][]} blocks */
const interleaved = (blocks) => blocks[0].flatMap((_, i) => blocks.map((block) => block[i]));

/**
 * Four bits of mode, the length, the text, four bits of zero and padding; then the check bytes.
 * @param {Uint8Array} text
 */
function codewords(text) {
  const data = [0b0100, text.length, ...text].map(
    (byte, i, bytes) => ((byte << 4) | ((bytes[i + 1] ?? 0) >> 4)) & 0xff,
  );
  for (let i = 0; data.length < BLOCKS * DATA_PER_BLOCK; i++) data.push(i % 2 ? 0x11 : 0xec);

  const blocks = [data.slice(0, DATA_PER_BLOCK), data.slice(DATA_PER_BLOCK)];
  return [...interleaved(blocks), ...interleaved(blocks.map(checkBytes))];
}

/**
 * The timing lines, the finder and alignment squares, and the format. Null is left for data.
 * @returns {(boolean | null)[][]}
 */
function fixedModules() {
  const rows = Array.from({ length: SIZE }, () => Array(SIZE).fill(null));
  /** @type {(x: number, y: number, rings: boolean[]) => void} */
  const drawRings = (x, y, rings) =>
    rows.forEach((row, j) =>
      row.forEach((old, i) => (row[i] = rings[Math.max(Math.abs(i - x), Math.abs(j - y))] ?? old)),
    );
  const finder = [true, true, false, true, false];

  for (let i = 0; i < SIZE; i++) rows[6][i] = rows[i][6] = i % 2 === 0;
  drawRings(3, 3, finder);
  drawRings(SIZE - 4, 3, finder);
  drawRings(3, SIZE - 4, finder);
  drawRings(SIZE - 7, SIZE - 7, [true, false, true]);
  for (let i = 0; i < 15; i++) {
    const isDark = Boolean((FORMAT_BITS >> i) & 1);
    rows[i < 6 ? i : i < 8 ? i + 1 : SIZE - 15 + i][8] = isDark;
    rows[8][i < 8 ? SIZE - 1 - i : i === 8 ? 7 : 14 - i] = isDark;
  }
  rows[SIZE - 8][8] = true;
  return rows;
}

/**
 * The rows of modules, where true is dark; or null if the text is too long.
 * @param {string} text
 */
export function qrModules(text) {
  const bytes = new TextEncoder().encode(text);
  if (bytes.length > BYTES_MAX) return null;

  const words = codewords(bytes);
  const rows = fixedModules();
  let bit = 0;
  // Data runs up and down strips two modules wide, from the right, and skips the timing line.
  for (let right = SIZE - 1, isUp = true; right > 0; right -= right === 8 ? 3 : 2, isUp = !isUp) {
    for (let step = 0; step < 2 * SIZE; step++) {
      const [x, y] = [right - (step % 2), isUp ? SIZE - 1 - (step >> 1) : step >> 1];
      if (rows[y][x] !== null) continue;
      const isSet = Boolean((words[bit >> 3] ?? 0) & (0x80 >> (bit % 8)));
      rows[y][x] = isSet !== (x % 3 === 0);
      bit++;
    }
  }
  return rows;
}

/** @type {(text: string, label: string) => SVGElement | null} */
export function qrCode(text, label) {
  const rows = qrModules(text);
  if (!rows) return null;

  const side = rows.length + 2 * QUIET_ZONE;
  const squares = rows.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : '')),
  );
  return svg(
    'svg',
    {
      class: 'qr',
      viewBox: `0 0 ${side} ${side}`,
      role: 'img',
      'aria-label': label,
    },
    svg('path', { d: squares.join('') }),
  );
}
