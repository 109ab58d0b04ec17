// The player's own ship, name and key.
/** @import { App } from '../app.js' */
import { identities, keys, preferences } from '../storage.js';
import { button, confirmFirst, copyField, openDialog, segments } from '../ui/controls.js';
import { el, fill } from '../ui/dom.js';
import { LOOKS, avatar, ownLook } from '../ui/looks.js';
import { complain } from '../ui/notices.js';
import { isolated } from '../ui/words.js';
import { capital } from '../wording.js';

/** @param {() => void} onChange */
function lookPicker(onChange) {
  const picker = el('div', { class: 'field looks' });
  const draw = () =>
    fill(
      picker,
      el('span', {}, 'Your ship'),
      segments(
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
function keySection(app, name, key) {
  async function deletePlayer() {
    await app.link.ask('delete_player', { name, key });
    keys.keep(app.server.id, name, undefined);
    identities.keep({ ...app.identity, name, recorded: false });
    app.askWho();
  }
  const askToDelete = () =>
    confirmFirst(
      'Delete your record?',
      `The wins and ratings of ${isolated(name)} go for good, and anyone can take the name.`,
      'Delete',
      () => deletePlayer().catch(complain),
    );
  const show = button('Show my key', () => {
    const shown = copyField('Your key', key);
    show.replaceWith(shown);
    shown.querySelector('input')?.focus();
  });

  return [
    el(
      'div',
      { class: 'field' },
      el('span', {}, 'Your key'),
      show,
      el(
        'small',
        {},
        'Whoever has it can play as you. To use another device, give your name there, ' +
          'tick “Keep my record”, and enter the key when asked.',
      ),
    ),
    button('Delete my record', askToDelete, { class: 'quiet warning' }),
  ];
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
    el(
      'p',
      { class: 'muted' },
      key
        ? 'A recorded player: your results count on this server.'
        : 'A guest: no results are kept for you.',
    ),
    lookPicker(onChange),
    el(
      'div',
      { class: 'row even' },
      !key && button('Keep my record', startRecord),
      button('Change player', () => app.askWho()),
    ),
    key && keySection(app, identity.name, key),
  );
}
