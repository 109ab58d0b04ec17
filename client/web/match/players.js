// The two players, with whose move it is, the clock, and who is away.
/** @import { Game } from '../games/games.js' */
/** @import { State } from '../types.js' */
/** @import { ClientMatch } from './client-match.js' */
import { el } from '../ui/dom.js';
import { avatar } from '../ui/looks.js';
import { clockText, nameTag } from '../ui/words.js';

const HURRY_MS = 10000;

/**
 * @param {ClientMatch} match
 * @param {Game} game
 * @param {State} state The one on show.
 */
export function playerCards(match, game, state) {
  const isAtEnd = match.stream.over && state === match.stream.states.at(-1);

  return match.players.map((player, seat) => {
    const isAway = Boolean(match.state.absences[seat]);
    const isLit = seat === (isAtEnd ? match.stream.over?.winner : state.turn);
    const left =
      match.state.moveEnds !== null && seat === match.state.turn
        ? match.state.moveEnds - performance.now()
        : null;
    const notes = [
      seat === match.state.seat && 'you',
      isAway ? 'away' : player.level,
      left === null && game.sides[seat],
    ];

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
          { class: 'facts' },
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
