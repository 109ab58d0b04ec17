// The two players, with whose move it is, the clock, and who is away.
/** @import { Game } from '../games/games.js' */
/** @import { State } from '../types.js' */
/** @import { ClientMatch } from './client-match.js' */
/** @import { MatchState } from './match-state.js' */
import { el } from '../ui/dom.js';
import { avatar } from '../ui/looks.js';
import { clockText, nameTag } from '../ui/words.js';
import { clockMs } from './match-state.js';

const HURRY_MS = 10000;

/**
 * That seat's match clock, and the move clock if that will run out first.
 * @type {(state: MatchState, seat: number) => number[]}
 */
function clocksOf(state, seat) {
  const now = performance.now();
  const { turn, moveEnds, clockEnds } = state;
  const move = seat === turn && moveEnds !== null && moveEnds !== clockEnds ? moveEnds - now : null;

  return [clockMs(state, seat, now), move].filter((ms) => ms !== null);
}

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
    const clocks = clocksOf(match.state, seat);
    const notes = [
      seat === match.state.seat && 'you',
      isAway ? 'away' : player.level,
      clocks.length === 0 && game.sides[seat],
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
          clocks.map((ms) =>
            el(
              'span',
              { class: 'clock', role: 'timer', 'data-hurry': ms < HURRY_MS },
              clockText(ms),
            ),
          ),
        ),
      ),
    );
  });
}
