// What can be done in a match besides moving.
/** @import { App } from '../app.js' */
/** @import { Switch } from '../games/games.js' */
/** @import { ClientMatch } from './client-match.js' */
import { askForSeat } from '../net/seating.js';
import { switchSound } from '../screens/bar.js';
import { openProfile } from '../screens/profile.js';
import { openRules } from '../screens/rules.js';
import { confirmFirst, dialogButton, openDialog } from '../ui/dialogs.js';
import { el } from '../ui/dom.js';
import { download } from '../ui/files.js';
import { complain } from '../ui/notices.js';
import { soundIsOn } from '../ui/sound.js';
import { isolated } from '../ui/words.js';

/** @type {(app: App, type: string, fields?: object) => () => unknown} */
export const sender = (app, type, fields) => () => app.link.ask(type, fields).catch(complain);

/** @type {(app: App, match: ClientMatch) => () => unknown} */
export const rematchSender =
  (app, { code, token, opponent }) =>
  () =>
    askForSeat(
      app,
      'rematch',
      { match: code, token },
      { rematchOf: { match: code, rival: opponent?.name ?? '' } },
    ).catch(complain);

/**
 * @param {App} app
 * @param {ClientMatch} match
 * @param {() => void} openDetails
 * @param {() => void} switchMute
 * @param {Switch[]} [switches] The board's.
 */
export function openMenu(app, match, openDetails, switchMute, switches = []) {
  const { game, phase, seat, drawOffer } = match.state;
  const { opponent } = match;
  const save = () => download(`${game}-${match.code}.jsonl`, match.logText());
  const askToResign = () =>
    confirmFirst('Resign?', 'The match ends, and you lose it.', 'Resign', sender(app, 'resign'));

  openDialog(
    'Menu',
    el(
      'div',
      { class: 'menu' },
      match.isPlayer &&
        phase === 'playing' && [
          drawOffer === seat
            ? dialogButton('Withdraw the draw offer', sender(app, 'withdraw_draw'))
            : dialogButton('Offer draw', sender(app, 'offer_draw'), {
                disabled: drawOffer !== null,
              }),
          dialogButton('Resign', askToResign, { class: 'warning' }),
        ],
      opponent &&
        !opponent.level &&
        dialogButton(`${match.isMuted ? 'Unmute' : 'Mute'} your opponent`, switchMute),
      phase === 'over' && dialogButton('Download the log', save, { disabled: !match.log }),
      switches.map(({ name, isOn, toggle }) =>
        dialogButton(`Turn ${name} ${isOn ? 'off' : 'on'}`, toggle),
      ),
      dialogButton('Details', openDetails),
      dialogButton('Rules', () => openRules(app, game)),
      dialogButton(`Turn sound ${soundIsOn() ? 'off' : 'on'}`, () => switchSound(app)),
      dialogButton(el('bdi', {}, `Playing as ${isolated(app.identity?.name ?? '')}`), () =>
        openProfile(app, () => {}),
      ),
      dialogButton('Lobby', () => app.go('')),
    ),
  );
}
