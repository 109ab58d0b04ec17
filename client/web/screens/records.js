// The recorded players' standings in each game, and one player's matches.
/** @import { App } from '../app.js' */
/** @import { Screen } from '../types.js' */
import { button, segments } from '../ui/controls.js';
import { el, fill } from '../ui/dom.js';
import { showMoreButton } from '../ui/lists.js';
import { complain } from '../ui/notices.js';
import { isolated } from '../ui/words.js';
import { MatchList } from './matches.js';

/**
 * @typedef {{name: string, wins: number, losses: number, draws: number, streak: number,
 *            mean_moves: number, rating: number}} Standing
 */

/** @type {{title: string, wide?: boolean, text: (player: Standing) => string | number}[]} */
const COLUMNS = [
  { title: 'Rating', text: (player) => player.rating },
  { title: 'Won', text: (player) => player.wins },
  { title: 'Lost', text: (player) => player.losses },
  { title: 'Drawn', text: (player) => player.draws },
  {
    title: 'Streak',
    wide: true,
    text: ({ streak }) => (streak ? `${Math.abs(streak)} ${streak > 0 ? 'won' : 'lost'}` : '–'),
  },
  { title: 'Mean moves', wide: true, text: (player) => player.mean_moves || '–' },
];

/**
 * @param {Standing[]} players
 * @param {(name: string) => void} pick
 */
function standingsTable(players, pick) {
  return el(
    'table',
    {},
    el(
      'thead',
      {},
      el(
        'tr',
        {},
        el('th', {}, '#'),
        el('th', { class: 'player' }, 'Player'),
        COLUMNS.map(({ title, wide }) => el('th', { class: wide && 'wide-only' }, title)),
      ),
    ),
    el(
      'tbody',
      {},
      players.map((player, index) =>
        el(
          'tr',
          {},
          el('td', {}, String(index + 1)),
          el(
            'th',
            { class: 'player', scope: 'row' },
            button(el('bdi', {}, player.name), () => pick(player.name), { class: 'link' }),
          ),
          COLUMNS.map(({ text, wide }) =>
            el('td', { class: wide && 'wide-only' }, String(text(player))),
          ),
        ),
      ),
    ),
  );
}

/** @type {(app: App, game: string, pages: number) => Promise<{players: Standing[], next: number | null}>} */
async function fetchStandings(app, game, pages) {
  const players = [];
  let next = 0;

  for (let count = 0; count < pages && next !== null; count++) {
    const page = await app.link.ask('list_players', { game, offset: next });
    players.push(...page.players);
    next = page.next;
  }
  return { players, next };
}

/**
 * @param {App} app
 * @returns {Screen}
 */
export function recordsScreen(app) {
  const tabs = el('div');
  const standings = el('section', { class: 'card list', 'aria-label': 'Standings' });
  const history = el('div');
  let shownGame = app.games[0].name;
  let shownPages = 1;

  /** @param {string} player */
  async function showMatchesOf(player) {
    const list = new MatchList(app, `Matches of ${isolated(player)}`, 'None yet.', {
      status: 'finished',
      player,
    });
    await list.refresh().catch(complain);
    history.replaceChildren(list.element);
    history.scrollIntoView({ block: 'nearest' });
  }

  /**
   * @param {string} game
   * @param {number} pages
   */
  async function load(game, pages = 1) {
    shownGame = game;
    shownPages = pages;
    fill(
      tabs,
      segments(
        'Game',
        app.games.map((info) => ({ value: info.name, label: info.title })),
        game,
        load,
      ),
    );

    const found = await fetchStandings(app, game, pages).catch(complain);
    if (!found || game !== shownGame) return;
    const { players, next } = found;
    fill(
      standings,
      players.length > 0
        ? standingsTable(players, showMatchesOf)
        : el(
            'p',
            { class: 'muted' },
            'No records yet. For yours, tap your ship at the top, then “Keep my record”.',
          ),
      next !== null && showMoreButton(() => load(shownGame, shownPages + 1)),
    );
  }

  return {
    element: el(
      'div',
      { class: 'page records' },
      el('div', { class: 'heading' }, el('h1', {}, 'Records'), tabs),
      standings,
      history,
      el(
        'div',
        {},
        button('To the lobby', () => app.go('')),
      ),
    ),
    connected: () => load(shownGame, shownPages),
  };
}
