// The ways to the lessons, the puzzles and the editor: their addresses, and their place in the lobby.
//   #/lessons/GAME[/NAME]    #/puzzles/GAME[/daily]    #/editor/laserwars
/** @import { App } from '../app.js' */
/** @import { Screen } from '../types.js' */
import { GAMES } from '../games/games.js';
import { Editor } from '../games/laserwars/editor.js';
import { button, iconButton } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { redrawInPlace } from '../ui/guards.js';
import { lessonsScreen } from './lessons.js';
import { lessonOffer } from './progress.js';
import { puzzlesScreen } from './puzzles.js';

const EDITORS = new Map([['laserwars', Editor]]);

/** @type {(app: App, hash: string) => Screen | null} */
export function learningScreen(app, hash) {
  const [, part, game, detail] = hash.split('/');
  const info = app.infoOf(game);
  const GameEditor = EDITORS.get(game);

  if (!info) return null;
  if (part === 'lessons') return lessonsScreen(app, info, detail);
  if (part === 'puzzles') return puzzlesScreen(app, info, detail === 'daily');
  return part === 'editor' && GameEditor ? new GameEditor(app, info) : null;
}

/** @type {(app: App, game: string) => HTMLElement | false} For a game's card. */
export const learningRow = (app, game) =>
  GAMES.has(game) &&
  el(
    'div',
    { class: 'row' },
    button('Lessons', () => app.go(`#/lessons/${game}`)),
    button('Puzzles', () => app.go(`#/puzzles/${game}`)),
    EDITORS.has(game) && button('Grid editor', () => app.go(`#/editor/${game}`)),
  );

/**
 * It stands in the lobby, so it holds nobody up, until it is taken or closed.
 * @param {App} app
 */
export function lessonOfferCard(app) {
  /** @param {() => void} then */
  const answer = (then) => () => {
    lessonOffer.dismiss();
    redrawInPlace(() => card.remove());
    then();
  };
  const card = el(
    'section',
    { class: 'card offer', 'aria-label': 'New here?' },
    el('h2', {}, 'New here? Learn a game in five minutes.'),
    iconButton(
      'close',
      'Skip the lessons',
      answer(() => {}),
      { class: 'square quiet' },
    ),
    el(
      'div',
      { class: 'row even' },
      app.games
        .filter(({ name }) => GAMES.has(name))
        .map(({ name, title }) =>
          button(
            title,
            answer(() => app.go(`#/lessons/${name}`)),
            { class: 'primary', 'aria-label': `Learn ${title}` },
          ),
        ),
    ),
  );
  return lessonOffer.isDue() && card;
}
