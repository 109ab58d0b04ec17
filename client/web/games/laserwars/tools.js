// What the toolbars of the board and of the editor share.
import { glyph } from '../../ui/controls.js';
import { el } from '../../ui/dom.js';

/** @typedef {{label: string, name: string, key: string, path: string, prompt?: string}} Tool */

const prompt = 'Tap a square for a mirror, or your ship to move it.';

/** @type {Record<string, Tool>} */
export const MIRROR_TOOLS = {
  slash: { label: 'Mirror', name: 'Slash mirror', key: '/', path: 'M5 19L19 5', prompt },
  backslash: { label: 'Mirror', name: 'Backslash mirror', key: '\\', path: 'M5 5l14 14', prompt },
};

/**
 * One choice for segments().
 * @param {string} value
 * @param {Tool} tool
 * @param {boolean} [disabled]
 */
export const toolChoice = (value, { label, name, key, path }, disabled) => ({
  value,
  label: [glyph(path), el('small', {}, label)],
  attributes: { 'aria-label': name, title: `${name} (${key.toUpperCase()})`, disabled },
});
