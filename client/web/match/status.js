// A headline and two lines: whose move it is or who won, and what each side did last.
/** @import { Game } from '../games/games.js' */
/** @import { State } from '../types.js' */
/** @import { Voice } from '../ui/words.js' */
/** @import { ClientMatch } from './client-match.js' */
import { narrate } from '../games/games.js';
import { el } from '../ui/dom.js';
import { withShortNames } from '../ui/words.js';

const LINE_CHARACTERS = 40; // on the narrowest phone

/**
 * @typedef {object} Status
 * @property {'yours' | 'sending' | 'theirs' | 'over' | 'past' | 'review'} kind
 * @property {string} headline
 * @property {string} count
 * @property {string[]} lines
 */

/**
 * @param {ClientMatch} match
 * @param {State} state The one on show.
 * @param {Game} game
 * @param {Voice} voice
 * @returns {Status}
 */
export function statusOf(match, { ply, turn }, game, voice) {
  const { states, over } = match.stream;
  const last = states.length - 1;
  const count = over ? `${ply} of ${last}` : `Move ${ply + 1}`;
  const moves = [ply - 1, ply]
    .filter((which) => which > 0)
    .map((which) => narrate(game, states, which, voice))
    .map(({ brief, text }) => brief || text);
  const lines = ply === 0 ? [game.goal] : moves;

  if (over && ply === last) {
    const how = game.tellEnd?.(states[ply], voice);
    const reason = how || voice.reason(over);
    const needsBothLines = how || (over.winner === null && reason.length > LINE_CHARACTERS);
    const ending = needsBothLines ? [reason] : [...moves.slice(-1), reason];
    return { kind: 'over', headline: voice.result(over), count, lines: ending };
  }
  if (over) return { kind: 'past', headline: 'Replay', count, lines };
  if (match.pendingMove) return { kind: 'sending', headline: 'Sending your move…', count, lines };
  if (turn === null) return { kind: 'theirs', headline: 'The end', count, lines };
  if (turn === match.state.seat) return { kind: 'yours', headline: 'Your move', count, lines };
  return { kind: 'theirs', headline: `${voice.who(turn)} to move`, count, lines };
}

/** @param {Status} status */
export const statusContent = ({ headline, count, lines }) => [
  el('h1', {}, withShortNames(headline)),
  el('small', {}, count),
  ...lines.map((line) => el('p', {}, withShortNames(line))),
];
