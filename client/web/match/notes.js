// The one place for whatever comes up during a match: offers, absences, deadlines, errors and chat.
// It is a button that is always there and shows the first note. A tap opens them all, with their
// answers, so no answer ever appears under a finger. To add a kind of note, add it to collect().
/** @import { App } from '../app.js' */
/** @import { Voice } from '../ui/words.js' */
/** @import { ClientMatch } from './client-match.js' */
/** @import { Feed } from './feed.js' */
import { settingsList, settingsSummary } from '../screens/settings.js';
import { button, openDialog } from '../ui/controls.js';
import { el, fill } from '../ui/dom.js';
import { markFresh } from '../ui/guards.js';
import { currentToasts, linkTrouble } from '../ui/notices.js';
import { clockText, isolated, withShortNames } from '../ui/words.js';
import { say } from '../wording.js';
import { dialogButton, rematchSender, sender } from './menu.js';
import { linkField } from './waiting.js';

/**
 * @typedef {object} Note
 * @property {string} text
 * @property {'trouble' | 'chat'} [kind]
 * @property {string} [more] Shown only in the dialog.
 * @property {Record<string, () => unknown>} [answers] By label.
 * @property {string} [badge] What invites the tap, if not "Answer".
 */

/** @type {(app: App, match: ClientMatch, voice: Voice) => Note[]} */
function offerNotes(app, match, voice) {
  const { seat, drawOffer, rematchOffer } = match.state;
  /** @param {boolean} accept */
  const answerDraw = (accept) => sender(app, 'answer_draw', { accept });
  /** @type {Note[]} */
  const notes = [];

  if (drawOffer !== null) {
    const answers = { Decline: answerDraw(false), Accept: answerDraw(true) };
    notes.push({
      text: voice.say('offer.draw', drawOffer),
      ...(seat === 1 - drawOffer && { answers }),
    });
  }
  if (rematchOffer !== null && seat === 1 - rematchOffer) {
    notes.push({
      text: voice.say('offer.rematch', rematchOffer),
      answers: { Accept: rematchSender(app, match) },
    });
  }
  return notes;
}

/** @type {(app: App, match: ClientMatch, voice: Voice) => Note[]} */
function absenceNotes(app, { state: { absences, seat } }, voice) {
  const now = performance.now();

  return absences.flatMap((absence, away) => {
    if (!absence || away === seat) return [];
    const { graceEnds, claimFrom } = absence;
    const text =
      graceEnds === null
        ? voice.say('absence.away', away)
        : voice.say('absence.away_until', away, clockText(graceEnds - now));

    if (seat === null || claimFrom === null) return { text };
    return now < claimFrom
      ? { text, more: say('absence.claim_in', { value: clockText(claimFrom - now) }) }
      : {
          text: `${voice.say('absence.away', away)} ${say('absence.claim_now')}`,
          badge: 'Claim',
          answers: { 'Claim the win': sender(app, 'claim') },
        };
  });
}

export class Notes {
  /**
   * @param {App} app
   * @param {ClientMatch} match
   * @param {Voice} voice
   * @param {Feed} feed
   */
  constructor(app, match, voice, feed) {
    this.app = app;
    this.match = match;
    this.voice = voice;
    this.feed = feed;
    this.element = button(
      [],
      () => (this.collect()[0]?.kind === 'chat' ? feed.open() : this.open()),
      { class: 'notes' },
    );
    this.list = el('div', { class: 'stack' });
    /** Which answers the list has, and where. */
    this.arrangement = '';
  }

  get settings() {
    return this.match.stream.start?.settings ?? {};
  }

  /** @returns {Note[]} The most urgent first. */
  collect() {
    const { app, match, voice } = this;
    const { unread } = this.feed;
    const standing = [...absenceNotes(app, match, voice), ...offerNotes(app, match, voice)];
    /** @type {(Note | '' | null)[]} */
    const notes = [
      linkTrouble() && { text: linkTrouble(), kind: 'trouble' },
      ...currentToasts().map((text) => ({ text })),
      ...standing.filter(({ answers }) => answers),
      ...standing.filter(({ answers }) => !answers),
      unread && { text: `${isolated(unread.name)}: ${unread.text}`, kind: 'chat' },
    ];
    return notes.flatMap((note) => note || []);
  }

  draw() {
    const notes = this.collect();
    const [first] = notes;
    const { game } = this.match.state;
    const text = first?.text ?? settingsSummary(this.app, game, this.settings);
    const badge = first?.answers
      ? (first.badge ?? 'Answer')
      : notes.length > 1 && `+${notes.length - 1}`;

    this.element.dataset.kind = first ? (first.kind ?? 'news') : 'none';
    fill(this.element, el('span', {}, withShortNames(text)), badge && el('b', {}, badge));
    if (this.list.isConnected) this.drawList(notes.filter(({ kind }) => kind !== 'chat'));
  }

  /** @param {Note[]} notes */
  drawList(notes) {
    const arrangement = JSON.stringify(notes.map(({ answers = {} }) => Object.keys(answers)));

    if (arrangement !== this.arrangement) markFresh(this.list);
    this.arrangement = arrangement;
    this.list.hidden = notes.length === 0;
    fill(
      this.list,
      notes.map(({ text, more, answers = {} }) =>
        el(
          'div',
          { class: 'note' },
          el('p', {}, text, more && ` ${more}`),
          Object.entries(answers).map(([label, answer]) => dialogButton(label, answer)),
        ),
      ),
    );
  }

  open() {
    const { app, match } = this;

    openDialog(
      `${app.titleOf(match.state.game)} ${match.code}`,
      this.list,
      el('p', { class: 'muted' }, 'Anyone with this link can watch.'),
      linkField(match.code),
      settingsList(app, match.state.game, this.settings),
    );
    this.draw();
  }
}
