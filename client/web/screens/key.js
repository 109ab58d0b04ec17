// A recorded player's key, as text and as a QR code, to keep or to take to another device.
/** @import { Screen } from '../types.js' */
import { button, copyField } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { qrCode } from '../ui/qr.js';

/** @param {string} key */
export const keyDisplay = (key) => [
  qrCode(key, 'The key as a QR code'),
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
