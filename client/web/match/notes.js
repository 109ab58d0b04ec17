// The one place for whatever comes up during a match: offers, absences, deadlines, errors and chat.
// It is a button that is always there and shows the first note. A tap opens them all, with their
// answers, so no answer ever appears under a finger. To add a kind of note, add it to collect().
/** @import { App } from '../app.js' */
/** @import { WayBack } from '../tournament/notes.js' */
/** @import { Voice } from '../ui/words.js' */
/** @import { ClientMatch } from './client-match.js' */
/** @import { Feed } from './feed.js' */
import { matchHash } from '../address.js';
import { callText, timeLeftText } from '../screens/own-matches.js';
import { settingsList, settingsSummary } from '../screens/settings.js';
import { awayNote } from '../tournament/notes.js';
import { button } from '../ui/controls.js';
import { dialogButton, openDialog } from '../ui/dialogs.js';
import { el, fill } from '../ui/dom.js';
import { markFresh } from '../ui/guards.js';
import { announcement, currentToasts, linkTrouble, showAnnouncement } from '../ui/notices.js';
import { clockText, nameText, withShortNames } from '../ui/words.js';
import { say } from '../wording.js';
import { cutNote } from './absence.js';
import { rematchSender, sender } from './menu.js';
import { linkField } from './waiting.js';

/**
 * @typedef {object} Note
 * @property {string} text
 * @property {'trouble' | 'chat'} [kind]
 * @property {string} [more] Shown only in the dialog.
 * @property {Record<string, () => unknown>} [answers] By label.
 * @property {string} [badge] What invites the tap, if not "Answer".
 * @property {boolean} [canWait] It has answers, but asks for none.
 */

/** @type {(app: App, match: ClientMatch, voice: Voice) => Note | null} */
function drawNote(app, { state: { seat, drawOffer } }, voice) {
  if (drawOffer === null) return null;

  const text = voice.say('offer.draw', drawOffer);
  /** @param {boolean} accept */
  const answer = (accept) => sender(app, 'answer_draw', { accept });

  if (seat === null) return { text };
  if (seat !== drawOffer)
    return { text, answers: { Decline: answer(false), Accept: answer(true) } };
  const answers = { Withdraw: sender(app, 'withdraw_draw') };
  return { text, answers, badge: 'Withdraw', canWait: true };
}

/** @type {(app: App, match: ClientMatch, voice: Voice) => Note | null} */
function rematchNote(app, match, voice) {
  const { seat, rematchOffer, rematch } = match.state;

  if (rematch) {
    return {
      text: say('offer.rematch_started', { value: rematch }),
      badge: 'Watch',
      answers: { 'Watch the rematch': () => app.go(matchHash(rematch, true)) },
    };
  }
  if (rematchOffer === null || rematchOffer === seat) return null;
  const answers = {
    Decline: sender(app, 'decline_rematch', { match: match.code, token: match.token }),
    Accept: rematchSender(app, match),
  };
  return { text: voice.say('offer.rematch', rematchOffer), ...(seat !== null && { answers }) };
}

/** @type {(match: ClientMatch, voice: Voice) => Note | null} */
function stallNote({ state: { stallEnds, turn, seat } }, voice) {
  if (stallEnds === null || turn === null) return null;
  const text = voice.say('deadline.stall', turn, clockText(stallEnds - performance.now()));
  return turn === seat ? { text, kind: 'trouble' } : { text };
}

/** @type {(match: ClientMatch) => Note | null} */
function voidNote({ stream: { over } }) {
  if (over?.winner === null && ['abandoned', 'stalled'].includes(over.reason))
    return { text: 'The result does not count, because nobody played on.' };
  if (over?.counts !== false) return null;
  if (over.reason === 'ruled') return { text: say('rating.void_ruled') };
  return { text: say(over.winner === null ? 'rating.void_draw' : 'rating.void') };
}

/** @returns {Note | null} */
function announcementNote() {
  const answers = { Dismiss: () => showAnnouncement('') };
  return announcement() ? { text: announcement(), answers, badge: 'Read' } : null;
}

/** @type {(app: App) => Note[]} Of the player's other matches. */
const callNotes = (app) =>
  app.caller.calls.map((other) => ({
    text: `${callText(other)} ${timeLeftText(other)}`,
    badge: 'Go',
    answers: { 'Go to that match': () => app.go(matchHash(other.match)) },
  }));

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
   * @param {WayBack} wayBack
   */
  constructor(app, match, voice, feed, wayBack) {
    this.app = app;
    this.match = match;
    this.voice = voice;
    this.feed = feed;
    this.wayBack = wayBack;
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

  /** What the strip says when there is no note. */
  get terms() {
    const { state, stream } = this.match;
    const summary = settingsSummary(this.app, state.game, this.settings);
    const rated = stream.start?.rated;

    return rated === undefined ? summary : `${rated ? 'Rated' : 'Not rated'} · ${summary}`;
  }

  /** @returns {Note[]} The most urgent first. */
  collect() {
    const { app, match, voice } = this;
    const { unread } = this.feed;
    const lasting = [
      stallNote(match, voice),
      ...callNotes(app),
      this.wayBack.note ?? awayNote(app),
      ...app.challenges.notes,
      ...absenceNotes(app, match, voice),
      rematchNote(app, match, voice),
      drawNote(app, match, voice),
      announcementNote(),
      voidNote(match),
    ].flatMap((note) => note ?? []);
    const troubles = lasting.filter(({ kind }) => kind === 'trouble');
    const questions = lasting.filter(({ answers, canWait }) => answers && !canWait);
    /** @type {(Note | '' | null)[]} */
    const notes = [
      linkTrouble() && (cutNote(app, match) ?? { text: linkTrouble(), kind: 'trouble' }),
      ...troubles,
      ...currentToasts().map((text) => ({ text })),
      ...questions,
      ...lasting.filter((note) => !troubles.includes(note) && !questions.includes(note)),
      unread && { text: `${nameText(unread)}: ${unread.text}`, kind: 'chat' },
    ];
    return notes.flatMap((note) => note || []);
  }

  draw() {
    const notes = this.collect();
    const [first] = notes;
    const text = first?.text ?? this.terms;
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
    const rated = match.stream.start?.rated;

    openDialog(
      `${app.titleOf(match.state.game)} ${match.code}`,
      this.list,
      rated !== undefined && el('p', {}, say(rated ? 'rating.rated' : 'rating.unrated')),
      el('p', { class: 'muted' }, 'Anyone with this link can watch.'),
      linkField(match.code),
      settingsList(app, match.state.game, this.settings),
    );
    this.draw();
  }
}
