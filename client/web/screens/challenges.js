// Being available, the lobby's list of those who are, and challenges in both directions.
/** @import { App } from '../app.js' */
/** @import { Message, Player } from '../types.js' */
/** @import { Note } from '../match/notes.js' */
import { matchHash } from '../address.js';
import { askForSeat } from '../net/seating.js';
import { preferences } from '../storage.js';
import { checkField } from '../ui/controls.js';
import { dialogButton, openDialog, openFormDialog } from '../ui/dialogs.js';
import { el, fill } from '../ui/dom.js';
import { redrawInPlace } from '../ui/guards.js';
import { listCard, listRow, rowList, showMoreButton } from '../ui/lists.js';
import { callOut, complain, endCallOut, toast } from '../ui/notices.js';
import { nameTag, nameText } from '../ui/words.js';
import { say } from '../wording.js';
import { GameChooser } from './game-chooser.js';
import { settingsSummary } from './settings.js';

const PAGE = 8;

/** @typedef {Player & {player: number, games: string[]}} Available */
/** @typedef {{from: Player, text: string, terms: string, dialog?: HTMLDialogElement}} Challenge */

const isAvailable = () => preferences.get('available', /** @type {boolean} */ (true));

/** Those that the player has been sent. */
export class Challenges {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {Map<string, Challenge>} By the code of the match. */
    this.pending = new Map();
  }

  /** Each new connection must do so. */
  tellAvailability() {
    const games = isAvailable() ? this.app.games.map(({ name }) => name) : [];
    this.app.link.insist('be_available', { games }).catch(() => {});
  }

  /** A later connection would not hear that one is withdrawn. */
  dropAll() {
    for (const match of this.pending.keys()) this.drop(match);
  }

  /** @param {string} match */
  drop(match) {
    const challenge = this.pending.get(match);
    if (!challenge) return;

    this.pending.delete(match);
    challenge.dialog?.close();
    endCallOut();
    this.app.screen?.challengesChanged?.();
  }

  /** @param {Message} message */
  receive(message) {
    const { type, match } = message;
    const known = this.pending.get(match);

    if (type === 'challenged') this.add(message);
    if (type === 'challenge_withdrawn' && known)
      toast(say('challenge.withdrawn', { name: nameText(known.from) }));
    if (type === 'challenge_withdrawn' || type === 'seated') this.drop(match);
  }

  /** @param {Message} message */
  add({ match, from: name, recorded, bot, game, settings, rated }) {
    const { app } = this;
    const from = { name, recorded, bot };
    const text = say('challenge.from', { name: nameText(from), value: app.titleOf(game) });
    const terms = `${rated ? 'Rated' : 'Not rated'} · ${settingsSummary(app, game, settings)}`;

    this.pending.set(match, { from, text, terms });
    app.screen?.challengesChanged?.();
    callOut(text);
    // It would cover a board or another dialog. Then it waits among the notes, or in the lobby.
    if (!app.match?.isInPlay && !document.querySelector('dialog[open]')) this.open(match);
    else if (!app.match) toast(text);
  }

  /** @param {string} match */
  answers(match) {
    const { app } = this;

    return {
      Decline: () => {
        this.drop(match);
        app.link.ask('decline', { match }).catch(complain);
      },
      Accept: () => {
        this.drop(match);
        app.go(matchHash(match));
      },
    };
  }

  /** @param {string} match */
  open(match) {
    const challenge = this.pending.get(match);
    if (!challenge) return;

    const { Decline, Accept } = this.answers(match);
    challenge.dialog = openDialog(
      'A challenge',
      el('p', {}, challenge.text),
      el('small', {}, challenge.terms),
      el(
        'div',
        { class: 'row even' },
        dialogButton('Decline', Decline),
        dialogButton('Accept', Accept, { class: 'primary' }),
      ),
    );
  }

  /** @returns {Note[]} */
  get notes() {
    return [...this.pending].map(([match, { text, terms }]) => ({
      text,
      more: terms,
      answers: this.answers(match),
    }));
  }
}

/** @type {(app: App, opponent: Available) => void} */
function openChallenge(app, opponent) {
  const games = app.games.filter(({ name }) => opponent.games.includes(name));
  const chooser = new GameChooser(app, games);

  async function send() {
    const fields = { player: opponent.player, ...(await chooser.read()) };
    await askForSeat(app, 'challenge', fields, { challenged: nameText(opponent) });
  }

  openFormDialog(`Challenge ${nameText(opponent)}`, [chooser.element], 'Send', send);
}

export class AvailableList {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {Available[]} */
    this.players = [];
    this.length = PAGE;
    this.rows = rowList();
    this.foot = el('div');
    this.box = el('input', { name: 'available', type: 'checkbox' });
    this.box.addEventListener('change', () => {
      preferences.set('available', this.box.checked);
      app.challenges.tellAvailability();
    });
    this.element = listCard(
      'Here now',
      this.rows,
      this.foot,
      checkField('Others can challenge me', this.box),
    );
    this.draw();
  }

  async refresh() {
    this.players = (await this.app.link.ask('list_available', { notify: true })).players;
    redrawInPlace(() => this.draw());
  }

  draw() {
    const { app, players } = this;
    const { challenges } = app;
    const showMore = () => {
      this.length += 4 * PAGE;
      this.draw();
    };

    this.box.checked = isAvailable();
    fill(
      this.rows,
      [...challenges.pending].map(([match, { from }]) =>
        listRow(nameTag(from), ['challenges you'], 'Answer', () => challenges.open(match), match),
      ),
      players.slice(0, this.length).map((player) => {
        const titles = player.games.map((game) => app.titleOf(game));
        const open = () => openChallenge(app, player);
        return listRow(nameTag(player), titles, 'Challenge', open, `player ${player.player}`);
      }),
    );
    fill(
      this.foot,
      players.length === 0 && el('p', { class: 'muted' }, 'Nobody else is free just now.'),
      players.length > this.length && showMoreButton(showMore),
    );
  }
}
