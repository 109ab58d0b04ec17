// Screens that say why the player is not where they meant to be.
/** @import { App } from '../app.js' */
/** @import { Screen } from '../types.js' */
/** @import { Child } from '../ui/dom.js' */
import { matchHash } from '../address.js';
import { button } from '../ui/controls.js';
import { el } from '../ui/dom.js';

/** @type {(title: string, text: string, choices: Child) => HTMLElement} */
const card = (title, text, choices) =>
  el(
    'div',
    { class: 'card stack narrow' },
    el('h1', {}, title),
    el('p', { role: 'alert' }, text),
    choices,
  );

/** @type {(app: App, title: string, text: string, ...choices: (Child | Child[])[]) => HTMLElement} */
export function explanation(app, title, text, ...choices) {
  const toLobby = button('To the lobby', () => app.go(''));
  return card(title, text, el('div', { class: 'row even' }, ...choices, toLobby));
}

/**
 * For a match that has gone while the player was in it.
 * @param {App} app
 * @param {string} title
 * @param {string} reason
 * @param {string} [earlier] The match that it was to be a rematch of.
 * @returns {Screen}
 */
export function goneScreen(app, title, reason, earlier) {
  const back = earlier && button('Back to the result', () => app.go(matchHash(earlier)));
  return { element: explanation(app, title, reason, back) };
}

/**
 * After a kick, or during a ban. It connects again only when asked to.
 * @type {(reason: string, comeBack: () => void) => Screen}
 */
export const removedScreen = (reason, comeBack) => ({
  element: card('Removed by the host', reason, button('Try again', comeBack)),
});

/**
 * It does not take the seat back by itself, or two tabs would fight over it.
 * @type {(app: App) => Screen}
 */
export function replacedScreen(app) {
  const text = 'Your seat was resumed in another window or on another device.';
  const resume = button('Play here', () => app.route(), { class: 'primary' });
  return { element: explanation(app, 'Playing elsewhere', text, resume) };
}

/**
 * A screen's element, until its content is in.
 * @param {string} text
 */
export const placeholder = (text) => el('div', {}, el('p', { class: 'card narrow muted' }, text));
