// A tournament as the server tells it, and in a player's words.
/** @import { Player } from '../types.js' */
import { clockText, counted, durationText, nameText } from '../ui/words.js';
import { capital, say, spaced } from '../wording.js';

/**
 * @typedef {Player & {entrant: number, rank: number, points: number, wins: number, draws: number,
 *   losses: number, tie_breaks: number[], state: string}} Standing
 */

/**
 * @typedef {object} Pairing
 * @property {string | null} match Null for a forfeit.
 * @property {number[]} entrants By seat.
 * @property {string} status
 * @property {number | null} [winner]
 * @property {string} [reason]
 */

/**
 * @typedef {object} Tournament
 * @property {string} tournament Its code.
 * @property {string} name
 * @property {string} game
 * @property {string} format
 * @property {Record<string, unknown>} settings
 * @property {number | null} games
 * @property {number | null} minutes
 * @property {number} no_show_seconds
 * @property {string} status
 * @property {boolean} closing
 * @property {number | null} ms_left
 * @property {Standing[]} standings
 * @property {string[]} tie_breaks
 * @property {{entrant: number, state: string, match: string | null, opponents_left: number | null,
 *   forfeit_ms: number | null}} [you]
 */

const NAMES_LISTED = 2;

/** @param {number} points */
export const pointsText = (points) => `${points}`.replace(/^0\.5$|\.5$/, '½');

/** @param {string} format */
export const formatName = (format) => say(`tournament.${format}`) || capital(spaced(format));

/** @param {string} name */
export const tieBreakName = (name) => say(`tie_break.${name}`) || capital(spaced(name));

/** @param {Tournament} tournament */
export function formatText({ format, games, minutes }) {
  const length = minutes ? counted(minutes, 'minute') : games !== 1 && `${games} matches a pair`;
  return [formatName(format), length].filter(Boolean).join(', ');
}

/** @param {number} seconds */
export const noShowText = (seconds) =>
  `Whoever keeps an opponent waiting for ${durationText(1000 * seconds)} forfeits the match.`;

/**
 * Such as "ada, bob and 4 more".
 * @param {Player[]} players
 */
function namesText(players) {
  const names = players.slice(0, NAMES_LISTED).map(nameText);

  if (players.length > names.length) names.push(`${players.length - names.length} more`);
  return [names.slice(0, -1).join(', '), names.at(-1)].filter(Boolean).join(' and ');
}

/** @type {(tournament: Tournament, msLeft: number | null) => string} */
export function progressText({ status, closing, standings }, msLeft) {
  const winners = standings.filter(({ rank, points }) => rank === 1 && points > 0);

  if (status === 'open') return `Not started · ${counted(standings.length, 'entrant')} so far`;
  if (status === 'running' && closing) return 'The last matches are being played';
  if (status === 'running') return msLeft === null ? 'Under way' : `${clockText(msLeft)} left`;
  if (winners.length === 1) return say('tournament.won', { name: nameText(winners[0]) });
  return winners.length > 0 ? `${namesText(winners)} share first place.` : 'Finished';
}

/** @type {(tournament: Tournament, pairings: Pairing[]) => string} */
function waitingText({ standings, you, format, games }, pairings) {
  /** @param {Standing} other */
  const meetings = (other) =>
    pairings.filter(
      ({ entrants }) => entrants.includes(other.entrant) && entrants.includes(you?.entrant ?? 0),
    ).length;
  const awaited = standings.filter(
    (other) =>
      other.entrant !== you?.entrant &&
      other.state !== 'withdrawn' &&
      (format !== 'round_robin' || meetings(other) < (games ?? 1)),
  );

  if (awaited.length === 0) return 'Waiting for someone else to enter.';
  if (format !== 'round_robin') return 'Waiting for an opponent to be free.';
  return `Waiting for ${awaited.length > 1 ? 'one of ' : ''}${namesText(awaited)}.`;
}

/**
 * What happens next for the player, who has entered.
 * @type {(tournament: Tournament, pairings: Pairing[], isOrganizer: boolean) => string}
 */
export function outlookText(tournament, pairings, isOrganizer) {
  const { status, closing, standings, you } = tournament;
  const own = standings.find(({ entrant }) => entrant === you?.entrant);
  const place =
    own && `number ${own.rank} of ${standings.length}, with ${pointsText(own.points)} point`;
  const result = place && `${place}${own.points > 1 || own.points === 0 ? 's' : ''}`;
  const state = you?.state;

  if (status === 'finished') return result ? `You finished ${result}.` : say('entry.withdrawn');
  if (state === 'paused' && tournament.format === 'round_robin')
    return `${say('entry.paused')} ${noShowText(tournament.no_show_seconds)}`;
  if (state === 'paused' || state === 'withdrawn' || state === 'playing')
    return say(`entry.${state}`);
  if (status === 'open' && isOrganizer) return `You have entered. ${say('tournament.start_it')}`;
  if (status === 'open') return say('entry.before_start');
  if (state === 'done' || closing) return `${say('entry.done')} For now you are ${result}.`;
  if (state === 'away') return say('entry.away');
  return `${waitingText(tournament, pairings)} ${say('entry.ready')}`;
}
