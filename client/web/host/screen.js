// The host's panel: who is connected, their matches, the bans, and what can be done about each.
/** @import { App } from '../app.js' */
/** @import { ListedMatch, Player, Screen } from '../types.js' */
import { CODE_HELP, TV_HASH, matchHash, parseMatchAddress } from '../address.js';
import { isRefusal } from '../net/session.js';
import { explanation, placeholder } from '../screens/explanations.js';
import { PAGE_MAX } from '../screens/matches.js';
import { hostKey } from '../storage.js';
import { VERBATIM, button, checkField, field, form } from '../ui/controls.js';
import { closeDialogs, confirmFirst, dialogButton, openDialog } from '../ui/dialogs.js';
import { el, fill } from '../ui/dom.js';
import { redrawInPlace } from '../ui/guards.js';
import { listCard, listRow, rowList } from '../ui/lists.js';
import { complain, setTitle, toast } from '../ui/notices.js';
import { counted, durationText, isolated, nameTag, nameText } from '../ui/words.js';
import { say } from '../wording.js';

const POLL_MS = 2000;
const BAN_MINUTES = [10, 60, 240, 1440, 10080];
const TEXT_POINTS_MAX = 300;
const SEAT_NAMES = ['The first player', 'The second player'];

/**
 * @typedef {Player & {connection: number, address: string, match: string | null, seat: number | null,
 *   muted: boolean, you: boolean, own_bot: boolean}} Connection
 */
/** @typedef {Connection & {idle: number[]}} Person `idle` has their other connections. */
/** @typedef {Pick<ListedMatch, 'match' | 'players'> & Partial<ListedMatch>} Match */
/** @typedef {{ban: number, name: string, address: string | null, player: boolean, ms_left: number}} Ban */

/** @type {(list: HTMLElement, rows: HTMLElement[], ifEmpty: string) => void} */
const fillList = (list, rows, ifEmpty) =>
  fill(list, rows, rows.length === 0 && el('li', {}, el('p', { class: 'muted' }, ifEmpty)));

/**
 * Private and open matches are known only by who is in their seats.
 * @type {(listed: Match[], connections: Connection[]) => Match[]}
 */
function unlisted(listed, connections) {
  const seated = connections.filter(
    ({ match, seat }) => seat !== null && !listed.some((other) => other.match === match),
  );
  return [...new Set(seated.map(({ match }) => match ?? ''))].map((match) => ({
    match,
    players: [0, 1].map(
      (seat) => seated.find((one) => one.match === match && one.seat === seat) ?? null,
    ),
  }));
}

/**
 * A terminal has several connections, not all of them signed in. Those in no match share a row.
 * @type {(connections: Connection[]) => Person[]}
 */
function peopleOf(connections) {
  /** @type {Person[]} */
  const people = [];
  /** @param {Connection} one */
  const weight = (one) => 2 * Number(one.match !== null) + Number(one.recorded);

  for (const one of [...connections].sort((a, b) => weight(b) - weight(a))) {
    const { name, address, recorded } = one;
    const person = people.find(
      (other) =>
        other.name === name &&
        other.address === address &&
        (other.recorded || !recorded) &&
        !other.you,
    );
    if (person && one.match === null && !one.you) person.idle.push(one.connection);
    else people.push({ ...one, idle: [] });
  }
  return people.sort((a, b) => a.connection - b.connection);
}

/** @implements {Screen} */
export class HostScreen {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.timer = 0;
    this.people = rowList();
    this.matches = rowList();
    this.bans = rowList();
    this.content = el(
      'div',
      { class: 'page host' },
      el('h1', {}, 'Hosting ', el('bdi', {}, app.server.name)),
      el(
        'div',
        { class: 'lists' },
        this.textForm('text', 'Tell everyone', 'Announce', (text) =>
          this.act('announce', { text }),
        ),
        this.textForm('name', 'Clear away a name', 'Clear', (name) => this.askToClear(name)),
        this.textForm('code', 'End a match by its code', 'End', (text) => this.openTyped(text)),
      ),
      el(
        'div',
        { class: 'lists' },
        listCard('Connected', this.people),
        listCard('Matches', this.matches),
        listCard('Bans', this.bans),
      ),
      el(
        'div',
        { class: 'row' },
        button('To the lobby', () => app.go('')),
        button('Open the big screen', () => open(TV_HASH)),
        button('Stop being the host here', () => this.giveUp(), { class: 'warning' }),
      ),
    );
    this.element = placeholder('Opening…');
  }

  /** @type {(name: string, label: string, verb: string, send: (text: string) => unknown) => HTMLElement} */
  textForm(name, label, verb, send) {
    const input = el('input', {
      name,
      'aria-label': label,
      placeholder: label,
      required: true,
      maxlength: TEXT_POINTS_MAX,
      ...(name === 'text' ? { autocomplete: 'off' } : VERBATIM),
    });
    const submit = async () => {
      if ((await send(input.value.trim())) !== null) input.value = '';
    };
    return form(submit, { class: 'joined' }, input, el('button', {}, verb));
  }

  async connected() {
    setTitle('Host');
    // After a restart, the connection that a dialog or a row is about may be someone else's.
    closeDialogs();
    fill(this.people);
    await this.app.host.redeemTicket().catch(() => {});
    this.refresh();
  }

  close() {
    clearTimeout(this.timer);
  }

  giveUp() {
    hostKey.forget();
    this.app.go('');
  }

  async refresh() {
    const { app } = this;

    try {
      if (app.host.key) await this.load();
    } catch (error) {
      if (isRefusal(error, 'unauthorized')) hostKey.forget();
    }
    clearTimeout(this.timer);
    if (app.screen !== this || !app.link.isUp) return;
    if (app.host.key) {
      this.timer = setTimeout(() => this.refresh(), POLL_MS);
    } else {
      const text =
        'The host’s link works once, within ten minutes, and then for twelve hours in that browser. ' +
        'Get a new one from the host’s screen in the terminal, or from “highwave admin link”.';
      fill(this.element, explanation(app, 'You need a new link', text));
    }
  }

  async load() {
    const { host } = this.app;
    /** @type {[{connections: Connection[]}, {bans: Ban[]}, {matches: ListedMatch[]}]} */
    const [{ connections }, { bans }, { matches }] = await Promise.all([
      host.ask('list_connections'),
      host.ask('list_bans'),
      host.ask('list_matches', { status: 'running', limit: PAGE_MAX }),
    ]);
    const people = peopleOf(connections.filter(({ own_bot: isOwnBot }) => !isOwnBot));

    redrawInPlace(() => {
      if (!this.content.parentNode) this.element.replaceChildren(this.content);
      fill(
        this.people,
        people.map((person) => this.personRow(person)),
      );
      fillList(
        this.matches,
        [...matches, ...unlisted(matches, connections)].map((match) => this.matchRow(match)),
        'No match is under way.',
      );
      fillList(
        this.bans,
        bans.map((ban) => this.banRow(ban)),
        'Nobody is banned.',
      );
    });
  }

  /**
   * Gives null if it was refused.
   * @type {(type: string, fields: object, done?: (answer: any) => string) => Promise<unknown>}
   */
  async act(type, fields, done) {
    try {
      const answer = await this.app.host.ask(type, fields);
      if (done) toast(done(answer));
      return answer;
    } catch (error) {
      complain(error);
      return null;
    } finally {
      this.refresh();
    }
  }

  /** @param {Person} person */
  personRow(person) {
    const { connection, idle, address, match, muted, you } = person;
    const details = [you && 'you', muted && 'muted', address, match !== null && `in ${match}`];
    const open = you ? null : () => this.openPerson(person);

    return listRow(
      nameTag(person),
      details,
      'Manage',
      open,
      `connections ${[connection, ...idle]}`,
    );
  }

  /** @type {(person: Person, fields: object, done: (answer: any) => string) => Promise<void>} */
  async remove({ connection, idle }, fields, done) {
    if ((await this.act('kick', { connection, ...fields }, done)) === null) return;
    // These may be gone already, by a ban or with the first.
    for (const other of idle) this.app.host.ask('kick', { connection: other }).catch(() => {});
  }

  /** @param {Person} person */
  openPerson(person) {
    const { connection, name, muted } = person;
    const who = nameText(person);
    const length = el(
      'select',
      { name: 'ban' },
      BAN_MINUTES.map((value) => el('option', { value }, durationText(60000 * value))),
    );
    const mute = () => this.act('mute', { connection, muted: !muted });
    const kick = () => this.remove(person, {}, () => `${who} is removed.`);
    const ban = () =>
      this.remove(person, { ban_minutes: Number(length.value) }, ({ banned }) =>
        banned.address || banned.player
          ? `${who} is removed and banned.`
          : `${who} is removed, but not banned: a guest at your own address cannot be.`,
      );

    openDialog(
      who,
      el(
        'div',
        { class: 'menu' },
        dialogButton(muted ? 'Unmute' : 'Mute', mute),
        dialogButton('Clear the name', () => this.askToClear(name)),
        dialogButton('Kick', kick, { class: 'warning' }),
      ),
      field('Ban for', length, say('host.tunnel')),
      dialogButton('Ban', ban, { class: 'danger' }),
    );
  }

  /** @param {string} name */
  askToClear(name) {
    confirmFirst(
      `Clear ${isolated(name)}?`,
      'The name is replaced wherever the server shows it.',
      'Clear it',
      () => this.act('clear_name', { name }, ({ replacement }) => `It is now ${replacement}.`),
    );
  }

  /** @param {Match} listed */
  matchRow(listed) {
    const { match, game, players, ply = 0 } = listed;
    const [first, second] = players.map((player) => (player ? nameTag(player) : 'nobody here'));

    return listRow(
      [first, el('small', {}, 'vs'), second],
      game ? [this.app.titleOf(game), match, counted(ply, 'move')] : [match],
      'End',
      () => this.openMatch(listed),
      match,
    );
  }

  /** @param {string} text For a private match that nobody is connected to, which no list has. */
  openTyped(text) {
    const match = parseMatchAddress(text)?.code;

    if (match) return this.openMatch({ match, players: [null, null] });
    toast(CODE_HELP);
    return null;
  }

  /** @param {Match} listed */
  openMatch({ match, players }) {
    const counts = el('input', { name: 'counts', type: 'checkbox' });
    /** @param {number | null} winner */
    const end = (winner) => () =>
      this.act('end_match', { match, winner, counts: counts.checked }, () => 'The match is over.');

    openDialog(
      `End match ${match}`,
      checkField('It counts', counts, 'Otherwise no record or rating changes.'),
      el(
        'div',
        { class: 'menu' },
        players.map((player, seat) =>
          dialogButton(
            el('bdi', {}, `${player ? nameText(player) : SEAT_NAMES[seat]} wins`),
            end(seat),
          ),
        ),
        dialogButton('No winner', end(null)),
        dialogButton('Watch it first', () => this.app.go(matchHash(match, true))),
      ),
    );
  }

  /** @param {Ban} ban */
  banRow({ ban, name, address, player, ms_left: ms }) {
    const left = ms < 120000 ? 'under 2 minutes' : durationText(ms);

    return listRow(
      nameTag({ name, recorded: player }),
      [address ?? false, `${left} left`],
      'Lift',
      () => this.act('lift_ban', { ban }, () => 'The ban is lifted.'),
      `ban ${ban}`,
    );
  }
}
