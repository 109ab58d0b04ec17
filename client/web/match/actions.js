// What can be done in a match besides moving.
/** @import { App } from '../app.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { Voice } from '../ui/words.js' */
/** @import { ClientMatch } from './client-match.js' */
import { button, confirmFirst, icon, openDialog } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { download } from '../ui/files.js';
import { ownLook } from '../ui/looks.js';
import { complain } from '../ui/notices.js';
import { clockText } from '../ui/words.js';
import { say, settingLabel, settingValue } from '../wording.js';
import { linkField } from './waiting.js';

/** @type {(app: App, type: string, fields?: object) => () => unknown} */
const sender = (app, type, fields) => () => app.link.ask(type, fields).catch(complain);

/** @type {(app: App, match: ClientMatch) => () => unknown} */
const rematcher = (app, { code, token }) =>
  sender(app, 'rematch', { match: code, token, look: ownLook() });

/** @type {(text: string, ...buttons: Child[]) => HTMLElement} */
const offer = (text, ...buttons) => el('div', { class: 'offer' }, el('p', {}, text), ...buttons);

/**
 * What is waiting for an answer, or for someone.
 * @param {App} app
 * @param {ClientMatch} match
 * @param {Voice} voice
 */
export function offers(app, match, voice) {
  const { seat, drawOffer, rematchOffer } = match.state;
  const now = performance.now();
  /** @type {Child[]} */
  const shown = [];

  if (drawOffer !== null) {
    const answers =
      seat !== 1 - drawOffer
        ? []
        : [
            button('Accept', sender(app, 'answer_draw', { accept: true }), { class: 'primary' }),
            button('Decline', sender(app, 'answer_draw', { accept: false })),
          ];
    shown.push(offer(voice.say('offer.draw', drawOffer), ...answers));
  }
  if (rematchOffer !== null && seat === 1 - rematchOffer) {
    shown.push(
      offer(
        voice.say('offer.rematch', rematchOffer),
        button('Accept', rematcher(app, match), { class: 'primary' }),
      ),
    );
  }
  match.state.absences.forEach((absence, away) => {
    if (!absence || away === seat) return;
    const { graceEnds, claimFrom } = absence;
    shown.push(
      offer(
        graceEnds === null
          ? voice.say('absence.away', away)
          : voice.say('absence.away_until', away, clockText(graceEnds - now)),
      ),
    );
    // On its own, so that the countdown does not redraw it under a finger.
    if (seat !== null && claimFrom !== null && now >= claimFrom) {
      shown.push(offer(say('absence.claim_now'), button('Claim the win', sender(app, 'claim'))));
    }
  });
  return shown;
}

/**
 * @param {App} app
 * @param {ClientMatch} match
 */
function openDetails(app, { code, state: { game }, stream: { start } }) {
  const rows = Object.entries(start?.settings ?? {}).flatMap(([name, value]) => [
    el('dt', {}, settingLabel(name)),
    el('dd', {}, typeof value === 'object' ? 'yes' : settingValue(value)),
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
 * @param {ClientMatch} match
 */
export function actionButtons(app, match) {
  const details = button('Details', () => openDetails(app, match));
  const lobby = button('Lobby', () => app.go(''));
  const save = () => download(`${match.state.game}-${match.code}.jsonl`, match.logText());

  if (match.stream.over) {
    return [
      match.state.seat === null
        ? details
        : button('Rematch', rematcher(app, match), { class: 'primary' }),
      button([icon('download'), 'Log'], save, {
        disabled: !match.log,
        'aria-label': 'Download the log',
      }),
      lobby,
    ];
  }
  if (match.state.seat === null) return [details, lobby];
  return [
    button('Offer draw', sender(app, 'offer_draw'), { disabled: match.state.drawOffer !== null }),
    button('Resign', () =>
      confirmFirst('Resign?', 'The match ends, and you lose it.', 'Resign', sender(app, 'resign')),
    ),
    details,
  ];
}
