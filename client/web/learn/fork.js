// Playing on from an earlier move of a match, against the computer.
/** @import { App } from '../app.js' */
/** @import { ClientMatch } from '../match/client-match.js' */
import { gameNamed } from '../games/games.js';
import { askForSeat } from '../net/seating.js';
import { lastLevel, levelPicker } from '../screens/new-match.js';
import { button, field } from '../ui/controls.js';
import { openDialog } from '../ui/dialogs.js';
import { el } from '../ui/dom.js';
import { complain } from '../ui/notices.js';
import { capital } from '../wording.js';

/**
 * The other seat goes to the match's own computer, if it had one and no level is given.
 * @param {App} app
 * @param {ClientMatch} match
 * @param {{ply: number, seat: number, level?: string}} where
 */
export const fork = (app, { code, token, state }, { ply, seat, level }) =>
  askForSeat(app, 'fork', {
    match: code,
    ply,
    seat,
    token: state.phase === 'over' ? undefined : token,
    same_bot: !level,
    bots: [{ level: level ?? lastLevel(state.game) }],
  }).catch(complain);

/** @type {(app: App, match: ClientMatch, ply: number) => void} */
export function openPlayFromHere(app, match, ply) {
  const { game } = match.state;
  const { turn } = match.stream.states[ply];
  const levels = app.infoOf(game)?.levels ?? [];
  const level = levelPicker({ name: game, levels }, match.players.find((one) => one.level)?.level);
  /** @param {number} seat */
  const choice = (seat) =>
    button(
      `${capital(gameNamed(game).sides[seat] ?? `seat ${seat + 1}`)}${seat === turn ? ', to move' : ''}`,
      () => fork(app, match, { ply, seat, level: level.value }),
      { class: seat === turn && 'primary' },
    );

  openDialog(
    'Play from here',
    el('p', {}, `A new match against the computer, from move ${ply + 1}. It is not rated.`),
    field('Level', level),
    el(
      'div',
      { class: 'field' },
      el('span', {}, 'Play as'),
      el('div', { class: 'row even' }, [0, 1].map(choice)),
    ),
  );
}
