// An open match, until its second player comes.
/** @import { App } from '../app.js' */
/** @import { Origin } from '../storage.js' */
/** @import { ClientMatch } from './client-match.js' */
import { matchHash } from '../address.js';
import { levelPicker } from '../screens/new-match.js';
import { ratingOutlook, settingsSummary } from '../screens/settings.js';
import { isLinkLocal, shareLink } from '../site.js';
import { button, copyField } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { complain } from '../ui/notices.js';
import { durationText, isolated, withShortNames } from '../ui/words.js';

/** @param {string} code */
export function linkField(code, label = 'The match’s link') {
  return el(
    'div',
    { class: 'field' },
    copyField(label, shareLink(matchHash(code))),
    isLinkLocal() && el('small', {}, 'This link works only on this machine. Give others the code.'),
  );
}

/** @param {App} app */
function staysOpenText({ server: { graceMs } }) {
  const limit = graceMs ? ` for ${durationText(graceMs)}` : '';
  return `If you go to the lobby, it stays open${limit} and you are called when someone joins.`;
}

/**
 * @param {App} app
 * @param {ClientMatch} match
 * @param {Origin} origin
 * @param {() => void} leave
 */
export function waitingRoom(app, { code, settings, state }, { rematchOf, challenged }, leave) {
  const rival = challenged ?? (rematchOf && isolated(rematchOf.rival));
  const { game, seat, standardRules } = state;
  const info = app.infoOf(game);
  const level = info && info.levels.length > 0 && !rival && levelPicker(info);
  const awaited = rival ?? (seat === null ? 'the players' : 'an opponent');
  const leaveLabel = rival
    ? `Withdraw the ${challenged ? 'challenge' : 'offer'}`
    : 'Cancel the match';

  return el(
    'div',
    { class: 'card stack narrow waiting' },
    el('div', { class: 'ripple', 'aria-hidden': 'true' }),
    el('h1', {}, withShortNames(`Waiting for ${awaited}`)),
    el(
      'p',
      { class: 'muted' },
      rematchOf
        ? 'The rematch starts when you have both asked for it and are both here.'
        : `${info?.title ?? 'A match'}: ${rival ? 'your challenge is sent' : 'share the code or link'}.`,
    ),
    settings &&
      el(
        'div',
        {},
        el('p', { class: 'terms' }, settingsSummary(app, game, settings)),
        el('small', {}, ratingOutlook(app, standardRules)),
      ),
    !rival && [el('p', { class: 'code' }, code), linkField(code)],
    level &&
      el(
        'div',
        { class: 'joined' },
        level,
        button('Play the computer', () =>
          app.link.ask('add_bot', { level: level.value }).catch(complain),
        ),
      ),
    button(seat === null ? 'Stop watching' : leaveLabel, leave, { class: 'quiet' }),
    seat !== null && !rival && el('small', {}, staysOpenText(app)),
  );
}
