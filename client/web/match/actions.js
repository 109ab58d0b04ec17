// What can be done at the table besides moving.
/** @import { App } from '../app.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { Voice } from '../ui/words.js' */
/** @import { Table } from './table.js' */
import { button, confirmFirst, icon, openDialog } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { download } from '../ui/files.js';
import { ownLook } from '../ui/looks.js';
import { complain } from '../ui/notices.js';
import { clockText, label } from '../ui/words.js';
import { linkField } from './waiting.js';

/** @type {(app: App, type: string, fields?: object) => () => unknown} */
const sender = (app, type, fields) => () => app.link.ask(type, fields).catch(complain);

/** @type {(app: App, table: Table) => () => unknown} */
const rematcher = (app, { code, token }) =>
  sender(app, 'rematch', { match: code, token, look: ownLook() });

/** @type {(text: string, ...buttons: Child[]) => HTMLElement} */
const offer = (text, ...buttons) => el('div', { class: 'offer' }, el('p', {}, text), ...buttons);

/**
 * What is waiting for an answer, or for someone.
 * @param {App} app
 * @param {Table} table
 * @param {Voice} voice
 */
export function offers(app, table, voice) {
  const { seat, drawOfferedBy, rematchOfferedBy } = table;
  const now = performance.now();
  /** @type {Child[]} */
  const shown = [];

  if (drawOfferedBy !== null) {
    const answers =
      seat !== 1 - drawOfferedBy
        ? []
        : [
            button('Accept', sender(app, 'answer_draw', { accept: true }), { class: 'primary' }),
            button('Decline', sender(app, 'answer_draw', { accept: false })),
          ];
    shown.push(offer(`${voice.who(drawOfferedBy)} offered a draw.`, ...answers));
  }
  if (rematchOfferedBy !== null && seat === 1 - rematchOfferedBy) {
    shown.push(
      offer(
        `${voice.who(rematchOfferedBy)} wants a rematch.`,
        button('Accept', rematcher(app, table), { class: 'primary' }),
      ),
    );
  }
  table.absences.forEach((absence, away) => {
    if (!absence || away === seat) return;
    const limit =
      absence.graceEnds === null ? '' : `, and has ${clockText(absence.graceEnds - now)} to return`;
    shown.push(offer(`${voice.who(away)} is away${limit}.`));
    // On its own, so that the countdown does not redraw it under a finger.
    if (seat !== null && now >= absence.claimFrom) {
      shown.push(offer('You need not wait.', button('Claim the win', sender(app, 'claim'))));
    }
  });
  return shown;
}

/**
 * @param {App} app
 * @param {Table} table
 */
function openDetails(app, { code, game, start }) {
  const rows = Object.entries(start?.settings ?? {}).flatMap(([name, value]) => [
    el('dt', {}, label(name)),
    el(
      'dd',
      {},
      typeof value === 'object'
        ? 'saved'
        : typeof value === 'boolean'
          ? value
            ? 'yes'
            : 'no'
          : String(value),
    ),
  ]);
  openDialog(
    `${app.titleOf(game)} ${code}`,
    el('p', { class: 'muted' }, 'Anyone with this link can watch.'),
    linkField(code),
    el('dl', {}, rows),
  );
}

/**
 * @param {App} app
 * @param {Table} table
 */
export function actionButtons(app, table) {
  const details = button('Details', () => openDetails(app, table));
  const lobby = button('Lobby', () => app.go(''));
  const save = () => download(`${table.game}-${table.code}.jsonl`, table.logText());

  if (table.ending) {
    return [
      table.seat === null
        ? details
        : button('Rematch', rematcher(app, table), { class: 'primary' }),
      button([icon('download'), 'Log'], save, {
        disabled: !table.isLog,
        'aria-label': 'Download the log',
      }),
      lobby,
    ];
  }
  if (table.seat === null) return [details, lobby];
  return [
    button('Offer draw', sender(app, 'offer_draw'), { disabled: table.drawOfferedBy !== null }),
    button('Resign', () =>
      confirmFirst('Resign?', 'The match ends, and you lose it.', 'Resign', sender(app, 'resign')),
    ),
    details,
  ];
}
