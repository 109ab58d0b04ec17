// The two players, with whose move it is, the clock, and who is away.
/** @import { Game } from '../games/games.js' */
/** @import { State } from '../types.js' */
/** @import { Table } from './table.js' */
import { el } from '../ui/dom.js';
import { avatar } from '../ui/looks.js';
import { clockText, nameTag } from '../ui/words.js';

const HURRY_MS = 10000;

/**
 * @param {Table} table
 * @param {Game} game
 * @param {State} state The one on show.
 */
export function playerCards(table, game, state) {
  const isAtEnd = table.ending && state === table.states.at(-1);

  return table.players.map((player, seat) => {
    const isAway = Boolean(table.absences[seat]);
    const isLit = seat === (isAtEnd ? table.ending?.winner : state.turn);
    const left =
      table.clockEnds !== null && seat === table.turn ? table.clockEnds - performance.now() : null;
    const notes = [seat === table.seat && 'you', isAway ? 'away' : player.level, game.sides[seat]];

    return el(
      'div',
      { class: `player-card seat${seat}`, 'data-lit': isLit, 'data-away': isAway },
      avatar(player.look),
      el(
        'div',
        {},
        nameTag(player),
        el(
          'div',
          { class: 'notes' },
          el('small', {}, notes.filter(Boolean).join(' · ')),
          left !== null &&
            el(
              'span',
              { class: 'clock', role: 'timer', 'data-hurry': left < HURRY_MS },
              clockText(left),
            ),
        ),
      ),
    );
  });
}
