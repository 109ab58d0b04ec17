// A game that the page has no board for: its view as text, and its legal actions as buttons.
/** @import { Game } from './games.js' */
import { button } from '../ui/controls.js';
import { el, fill } from '../ui/dom.js';
import { capital, spaced } from '../wording.js';

/** @type {(value: unknown) => string} */
function inWords(value) {
  if (Array.isArray(value))
    return value.map(inWords).join(value.some((item) => item instanceof Object) ? '\n' : ' ');
  if (!(value instanceof Object)) return String(value ?? '–');
  return Object.entries(value)
    .map(([name, part]) => `${name} ${inWords(part)}`)
    .join(', ');
}

/** @type {Game} */
export const plain = {
  tagline: 'Played here as text and buttons.',
  goal: '',
  sides: [],
  rules: {
    'No rules here': `This page has no board for this game. It shows the position as text, and a
      button for each move.`,
  },
  cover: () => el('div', { class: 'cover' }),

  createBoard({ act }) {
    const position = el('dl');
    const prompt = el('p', { class: 'hint' });
    const moves = el('div', {
      class: 'row',
      role: 'group',
      'aria-label': 'Your moves',
    });

    return {
      surface: el('div', { class: 'card stack plain-view', tabindex: 0 }, position, moves),
      prompt,
      tools: el('div'),
      show({ state, legal, waitText }) {
        fill(prompt, legal.length > 0 ? 'Tap one of the moves.' : waitText);
        fill(
          position,
          Object.entries(state.view).flatMap(([name, value]) => [
            el('dt', {}, capital(spaced(name))),
            el('dd', {}, inWords(value)),
          ]),
        );
        fill(
          moves,
          legal.map((action) => button(action, () => act(action))),
        );
      },
    };
  },

  actionText: capital,

  tell({ action, events }, mover, voice) {
    const told = events.filter(({ event }) => event !== 'timeout');
    const parts = [
      action,
      ...told.map(({ event, ...fields }) => `${event} (${inWords(fields)})`),
    ].filter(Boolean);
    const isLost = told.length < events.length;
    return {
      text: isLost ? parts.join('; ') : `${voice.who(mover)}: ${parts.join('; ') || 'moved'}`,
      sound: 'step',
    };
  },
};
