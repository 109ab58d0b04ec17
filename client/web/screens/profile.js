// The player's own ship, name and key.
/** @import { App } from '../app.js' */
import { identities, keys, preferences } from '../storage.js';
import { button, labelledSegments } from '../ui/controls.js';
import { confirmFirst, openDialog } from '../ui/dialogs.js';
import { el, fill } from '../ui/dom.js';
import { LOOKS, avatar, ownLook } from '../ui/looks.js';
import { complain } from '../ui/notices.js';
import { isolated } from '../ui/words.js';
import { capital } from '../wording.js';
import { keyDisplay } from './key.js';

/** @param {() => void} onChange */
function lookPicker(onChange) {
  const picker = el('div', { class: 'field looks' });
  const draw = () =>
    fill(
      picker,
      labelledSegments(
        'Your ship',
        LOOKS.map((value) => ({ value, label: [avatar(value), capital(value)] })),
        ownLook(),
        (look) => {
          preferences.set('look', look);
          draw();
          onChange();
        },
      ),
      el('small', {}, 'It shows from your next match on.'),
    );

  draw();
  return picker;
}

/**
 * @param {App} app
 * @param {string} name
 * @param {string} key
 */
function deleteButton(app, name, key) {
  async function deletePlayer() {
    await app.link.ask('delete_player', { name, key });
    keys.forget(app.server.id, name);
    identities.keep({ ...app.identity, name, recorded: false });
    app.askWho();
  }
  const askToDelete = () =>
    confirmFirst(
      'Delete your record?',
      `The wins and ratings of ${isolated(name)} are deleted, and anyone can take the name.`,
      'Delete',
      () => deletePlayer().catch(complain),
    );

  return button('Delete my record', askToDelete, { class: 'quiet warning' });
}

/**
 * A seat keeps the name and the standing that it was taken with.
 * @type {(app: App, isRecorded: boolean) => string}
 */
function recordText({ match, signOutText }, isRecorded) {
  const own = match?.players[match.state.seat ?? -1];

  if (!isRecorded) return signOutText || 'A guest: no results are kept for you.';
  return own && !own.recorded
    ? 'A recorded player. You entered this match as a guest, so it does not count; your next will.'
    : 'A recorded player: the matches that you enter under this name count on this server.';
}

/**
 * @param {App} app
 * @param {() => void} onChange
 */
export function openProfile(app, onChange) {
  const { identity } = app;
  if (!identity) return;

  const key = identity.recorded && keys.find(app.server.id, identity.name);
  const startRecord = () => app.askWho().submitAs(identity.name);

  openDialog(
    isolated(identity.name),
    el('p', { class: 'muted' }, recordText(app, Boolean(key))),
    lookPicker(onChange),
    key && button('Show my key', () => openDialog('Your key', keyDisplay(key))),
    app.match?.holdsPlace
      ? el(
          'p',
          { class: 'muted' },
          `After this match you can change player${key ? '' : ', or start a record'}.`,
        )
      : [
          el(
            'div',
            { class: 'row even' },
            !key && button('Keep my record', startRecord),
            button('Change player', () => app.askWho()),
          ),
          key && deleteButton(app, identity.name, key),
        ],
  );
}
