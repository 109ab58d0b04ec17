// The window of a board outside a match: a lesson, a puzzle or the editor. It has a match's layout,
// with a card of text in place of the notes and the status.
/** @import { App } from '../app.js' */
/** @import { Child } from '../ui/dom.js' */
import { iconButton } from '../ui/controls.js';
import { el, fill } from '../ui/dom.js';
import { isForBoard } from '../ui/guards.js';
import { setTitle } from '../ui/notices.js';

const BODY_CLASSES = ['in-match', 'in-frame'];

export class Frame {
  /**
   * @param {App} app
   * @param {string} game
   * @param {(event: KeyboardEvent) => void} onKey
   * @param {Child[]} buttons For the top row.
   */
  constructor(app, game, onKey, buttons) {
    this.game = game;
    this.heading = el('div', { class: 'titles' });
    this.card = el('div', {
      class: 'task lines',
      role: 'group',
      'aria-label': 'What to do',
      tabindex: 0,
    });
    this.surface = el('div', { class: 'surface' });
    this.panel = el('div', { class: 'panel' });
    this.keyListener = (/** @type {KeyboardEvent} */ event) => isForBoard(event) && onKey(event);
    this.element = el(
      'div',
      {},
      el(
        'div',
        { class: 'match framed' },
        el(
          'div',
          { class: 'top' },
          iconButton('previous', 'To the lobby', () => app.go(''), { class: 'square quiet' }),
          this.heading,
          buttons,
        ),
        this.card,
        this.surface,
        this.panel,
      ),
    );
  }

  /** @type {(title: string, detail: string) => void} */
  setHeading(title, detail) {
    fill(this.heading, el('h1', {}, title), el('small', {}, detail));
    setTitle(title);
  }

  open() {
    document.body.dataset.game = this.game;
    document.body.classList.add(...BODY_CLASSES);
    addEventListener('keydown', this.keyListener);
  }

  close() {
    document.body.classList.remove(...BODY_CLASSES);
    removeEventListener('keydown', this.keyListener);
  }
}
