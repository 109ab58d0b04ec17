// The sentences that the page shares with the terminal, from client/wording.json. In an entry,
// {name} is a player and {value} anything else.
/** @import { Ending, Message } from './types.js' */

/** @type {Map<string, string>} */
let entries = new Map();

/** @param {Record<string, string>} wording */
export function setWording(wording) {
  entries = new Map(Object.entries(wording));
}

/**
 * @typedef {object} Blanks
 * @property {string} [name]
 * @property {boolean} [isYou] The named player is the reader.
 * @property {string | number} [value]
 */

/**
 * Gives '' if there is no such entry.
 * @param {string} key
 * @param {Blanks} [blanks]
 */
export function say(key, { name = '', isYou, value = '' } = {}) {
  const entry = (isYou && entries.get(`${key}.you`)) || entries.get(key) || '';
  return entry.replace(/\{(name|value)\}/g, (_, blank) => (blank === 'name' ? name : `${value}`));
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name From the wire, and without an entry, as a later version's may be. */
export const spaced = (name) => name.replaceAll('_', ' ');

/** @param {string} name */
export const settingLabel = (name) => say(`setting.${name}`) || capital(spaced(name));

/** @param {unknown} value Of a setting that is a number or a switch. */
export const settingValue = (value) =>
  typeof value === 'boolean' ? say(value ? 'switch.on' : 'switch.off') : String(value);

/** @param {Message} error */
export const refusalText = (error) =>
  say(error.out_of_place ? 'refusal.out_of_place' : `refusal.${error.code}`) || error.message;

/** @param {string} reason */
export const shortCause = (reason) => say(`end.${reason}`) || spaced(reason);

/**
 * Why a match ended.
 * @param {Ending} ending
 * @param {Blanks} loser Unused in a draw.
 */
export const causeText = ({ winner, reason }, loser) =>
  say(`end.${reason}.${winner === null ? 'draw' : 'win'}`, loser) || shortCause(reason);
