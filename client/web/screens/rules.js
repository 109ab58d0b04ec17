/** @import { App } from '../app.js' */
import { gameNamed } from '../games/games.js';
import { segments } from '../ui/controls.js';
import { openDialog } from '../ui/dialogs.js';
import { el, fill } from '../ui/dom.js';

/**
 * @param {App} app
 * @param {string} [first] The game to show first.
 */
export function openRules(app, first) {
  const page = el('div', { class: 'stack rules' });

  /** @param {string} name */
  function show(name) {
    const game = gameNamed(name);
    fill(
      page,
      segments(
        'Game',
        app.games.map((info) => ({ value: info.name, label: info.title })),
        name,
        show,
      ),
      game.cover(),
      Object.entries(game.rules).map(([heading, text]) =>
        el('section', {}, el('h3', {}, heading), el('p', {}, text)),
      ),
      el('small', { class: 'muted' }, app.server.version),
    );
  }

  show(first || app.games[0].name);
  openDialog('Rules', page);
}
