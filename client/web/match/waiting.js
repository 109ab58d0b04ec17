// An open match, until its second player comes.
/** @import { App } from '../app.js' */
/** @import { ClientMatch } from './client-match.js' */
import { levelPicker } from '../screens/new-match.js';
import { settingsSummary } from '../screens/settings.js';
import { button, copyField } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { complain } from '../ui/notices.js';
import { isolated } from '../ui/words.js';

/** @param {string} code */
export function linkField(code) {
  const isLocal = /^(localhost|127\.|\[::1\])/.test(location.hostname);

  return el(
    'div',
    { class: 'field' },
    copyField('The match’s link', `${location.origin}${location.pathname}#${code}`),
    isLocal && el('small', {}, 'This link works only on this machine. Give others the code.'),
  );
}

/**
 * @param {App} app
 * @param {ClientMatch} match
 * @param {string | null} rival Who has been offered this as a rematch.
 * @param {() => void} leave
 */
export function waitingRoom(app, { code, settings, state: { game, seat } }, rival, leave) {
  const info = app.games.find(({ name }) => name === game);
  const level = info && info.levels.length > 0 && !rival && levelPicker(info);
  const awaited = rival ? isolated(rival) : seat === null ? 'the players' : 'an opponent';

  return el(
    'div',
    { class: 'card stack narrow waiting' },
    el('div', { class: 'ripple', 'aria-hidden': 'true' }),
    el('h1', {}, `Waiting for ${awaited}`),
    el(
      'p',
      { class: 'muted' },
      rival
        ? 'You have offered a rematch.'
        : `${info?.title ?? 'A match'}: share the code or link.`,
    ),
    settings && el('p', { class: 'terms' }, settingsSummary(app, game, settings)),
    el('p', { class: 'code' }, code),
    linkField(code),
    level &&
      el(
        'div',
        { class: 'joined' },
        level,
        button('Play the computer', () =>
          app.link.ask('add_bot', { level: level.value }).catch(complain),
        ),
      ),
    button(seat === null ? 'Stop watching' : 'Cancel the match', leave, { class: 'quiet' }),
  );
}
