// A recorded player's key, as text and as a QR code, to keep or to take to another device.
/** @import { Screen } from '../types.js' */
import { button, copyField } from '../ui/controls.js';
import { el, svg } from '../ui/dom.js';
import { qrModules } from '../ui/qr.js';

const QUIET_ZONE = 4;

/** @param {string} key */
function qrCode(key) {
  const rows = qrModules(key);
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
      'aria-label': 'The key as a QR code',
    },
    svg('path', { d: squares.join('') }),
  );
}

/** @param {string} key */
export const keyDisplay = (key) => [
  qrCode(key),
  copyField('Your key', key),
  el(
    'small',
    {},
    'Whoever has it can play as you. On another device, give your name, tick “Keep my record”, ' +
      'and enter the key.',
  ),
];

/**
 * Shown once, when the key is made.
 * @type {(key: string, proceed: () => void) => Screen}
 */
export const newKeyScreen = (key, proceed) => ({
  element: el(
    'div',
    { class: 'card stack narrow' },
    el('h1', {}, 'Save your key'),
    el('p', {}, 'Copy it or take a screenshot. Safari erases it after seven days without a visit.'),
    keyDisplay(key),
    button('Done', proceed, { class: 'primary' }),
  ),
});
