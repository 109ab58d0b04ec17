// The lists of matches, people, tournaments and bans.
/** @import { Child } from './dom.js' */
import { button } from './controls.js';
import { el } from './dom.js';

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
export const listCard = (title, ...content) =>
  el('section', { class: 'card list', 'aria-label': title }, el('h2', {}, title), content);

/** @param {HTMLElement[]} [rows] */
export const rowList = (rows = []) => el('ul', { class: 'matches' }, rows);

/**
 * @param {Child | Child[]} who
 * @param {(string | false)[]} details
 * @param {string} verb
 * @param {string | (() => unknown) | null} target An address, what a tap does, or nothing.
 * @param {string} [key] Names all that the tap acts on, since fill() keeps a row that looks the same.
 */
export function listRow(who, details, verb, target, key) {
  const content = [
    el(
      'span',
      { class: 'about' },
      el('span', { class: 'who' }, who),
      el('small', {}, details.filter(Boolean).join(' · ')),
    ),
    target && el('span', { class: 'verb' }, verb),
  ];

  if (typeof target === 'function')
    return el('li', {}, button(content, target, { 'data-key': key }));
  return el('li', {}, el(target ? 'a' : 'div', { href: target, 'data-key': target }, content));
}

/** @param {() => unknown} onclick */
export const showMoreButton = (onclick) => button('Show more', onclick, { class: 'quiet' });
