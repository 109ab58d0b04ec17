// The big screen between matches: the standings, and how to join.
/** @import { Player } from '../types.js' */
/** @import { Tournament } from '../tournament/words.js' */
/** @import { Tv } from './tv.js' */
import { matchHash } from '../address.js';
import { GAMES } from '../games/games.js';
import { isLinkLocal, shareLink } from '../site.js';
import { pointsText, progressText } from '../tournament/words.js';
import { el } from '../ui/dom.js';
import { qrCode } from '../ui/qr.js';
import { nameTag, withShortNames } from '../ui/words.js';

const ROWS = 10;
const PAGES = 3;
const PAGE_MS = 8000;
const RECORDS_OF_A_GAME = 4;

/**
 * @typedef {Player & {rank?: number, wins: number, draws: number, losses: number}} Row
 */

/** @param {string} [tournament] Its link is given in place of the lobby's. */
export function invitation(tournament) {
  const link = shareLink(tournament && matchHash(tournament));

  return el(
    'div',
    { class: 'invitation' },
    !isLinkLocal() && qrCode(link, 'The address as a QR code'),
    el(
      'div',
      {},
      el('h2', {}, tournament ? 'Join the tournament' : 'Come and play'),
      isLinkLocal()
        ? el('p', {}, 'For a QR code, open this page at the address that the players use.')
        : el('p', { class: 'address' }, shareLink().replace(/^http:\/\/|\/$/g, '')),
      tournament && el('p', { class: 'address' }, `Code ${tournament}`),
    ),
  );
}

/**
 * @template {Row} T
 * @param {string} title
 * @param {T[]} rows
 * @param {string} scoreTitle
 * @param {(row: T) => string} score
 */
const table = (title, rows, scoreTitle, score) =>
  el(
    'table',
    {},
    el(
      'thead',
      {},
      el(
        'tr',
        {},
        el('th', { colspan: 2, class: 'player' }, title),
        ['W', 'D', 'L', scoreTitle].map((text) => el('th', {}, text)),
      ),
    ),
    el(
      'tbody',
      {},
      rows.map((row, index) =>
        el(
          'tr',
          {},
          el('td', {}, String(row.rank ?? index + 1)),
          el('th', { class: 'player', scope: 'row' }, nameTag(row)),
          [row.wins, row.draws, row.losses].map((count) => el('td', {}, String(count))),
          el('td', { class: 'score' }, score(row)),
        ),
      ),
    ),
  );

/** @type {(tv: Tv, tournament: Tournament, ageMs: number) => HTMLElement[]} */
function standings(tv, tournament, ageMs) {
  const { name, game, standings: all } = tournament;
  const pages = Math.min(Math.ceil(all.length / ROWS), PAGES) || 1;
  const first = ROWS * (Math.floor(ageMs / PAGE_MS) % pages);

  return [
    el('h1', {}, el('bdi', {}, name)),
    el('p', { class: 'muted' }, withShortNames(progressText(tournament, tournament.ms_left))),
    table(tv.titleOf(game), all.slice(first, first + ROWS), 'Points', (row) =>
      pointsText(row.points),
    ),
  ];
}

/** @param {Tv} tv */
async function records(tv) {
  const tables = [];

  for (const { name, title } of tv.games) {
    /** @type {(Row & {rating: number})[]} */
    const players = (await tv.link.ask('list_players', { game: name, limit: RECORDS_OF_A_GAME }))
      .players;
    const rows = players
      .filter(({ wins, draws, losses }) => wins + draws + losses > 0)
      .map((player) => ({ ...player, recorded: true }));
    if (rows.length > 0) tables.push(table(title, rows, 'Rating', (row) => String(row.rating)));
  }
  return [
    el('h1', {}, tables.length > 0 ? 'Records on ' : 'Games on ', el('bdi', {}, tv.serverName)),
    ...(tables.length > 0
      ? tables
      : [...GAMES].map(([name, game]) =>
          el('div', { class: 'poster' }, game.cover(), el('h2', {}, tv.titleOf(name))),
        )),
  ];
}

/**
 * @param {Tv} tv
 * @param {string | null} code Of the tournament to show.
 * @param {number} ageMs How long the interlude has lasted: long standings turn their pages.
 */
export async function interlude(tv, code, ageMs) {
  /** @type {any} */
  const tournament = code && (await tv.link.ask('get_tournament', { tournament: code, limit: 1 }));

  return el(
    'div',
    { class: 'interlude' },
    el('section', {}, tournament ? standings(tv, tournament, ageMs) : await records(tv)),
    invitation(code && tournament.status !== 'finished' ? code : undefined),
  );
}
