// Keeps up with the tournament on show and with the one that the player is in, whichever screen is
// open, and tells the server that the player is ready whenever they are free to be seated.
/** @import { App } from '../app.js' */
/** @import { Entry } from '../storage.js' */
/** @import { Message } from '../types.js' */
/** @import { Pairing, Tournament } from './words.js' */
import { tournamentHash } from '../address.js';
import { sayHello } from '../net/greeting.js';
import { newSecret } from '../net/secret.js';
import { Session, isRefusal, isTemporary } from '../net/session.js';
import { entries } from '../storage.js';
import { ownLook } from '../ui/looks.js';
import { callOut, toast } from '../ui/notices.js';
import { say } from '../wording.js';

const REFRESH_MS = 500; // at most this often
const POLL_MS = 5000; // after a failure, and since the server tells of only one tournament's changes
const NEWEST_PAIRINGS = 200;

/**
 * @typedef {object} Followed
 * @property {Tournament} tournament
 * @property {Pairing[]} pairings Oldest first. The older ones are missing unless it was on show.
 * @property {number} at When the answer came, on the page's clock.
 */

export class Follower {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {Map<string, Followed>} By code. */
    this.followed = new Map();
    /** @type {Map<string, unknown>} Why a tournament could not be fetched. */
    this.problems = new Map();
    this.shown = '';
    /** Whether to take the place of another tab or device that is ready. */
    this.takesOver = false;
    /** @type {Session | null} */
    this.standIn = null;
    this.isBusy = false;
    this.isDue = false;
    this.lastRefresh = 0;
    this.timer = 0;
  }

  /** The player's, on this server. */
  get entries() {
    const { server, identity } = this.app;
    return entries.on(server.id).filter(({ name }) => name === identity?.name);
  }

  /** The one in which the player waits for matches. A connection can be ready in only one. */
  get current() {
    return this.entries.find(({ isActive }) => isActive);
  }

  /** @param {string} code */
  entryIn(code) {
    return this.entries.find(({ tournament }) => tournament === code);
  }

  /** @param {string} code It belongs to the browser, whoever is playing. */
  organizerToken(code) {
    const all = entries.on(this.app.server.id);
    return all.find(({ tournament, organizer }) => tournament === code && organizer)?.organizer;
  }

  /** @type {(tournament: string, change: Partial<Entry>) => void} */
  keep(tournament, change) {
    const { server, identity } = this.app;
    const entry = { server: server.id, tournament, name: identity?.name ?? '' };

    entries.keep({ ...this.entryIn(tournament), ...entry, ...change });
  }

  /** Of a browser's tabs, the one that last did this is the one that is seated. */
  claim(code = this.current?.tournament ?? '') {
    const entry = this.entryIn(code);

    if (!entry?.token) return;
    this.takesOver ||= entry.tab !== this.app.tab.id;
    this.keep(code, { tab: this.app.tab.id });
    this.refreshSoon();
  }

  /**
   * For the first time, or after a pause or a withdrawal.
   * @param {string} code
   */
  async enter(code) {
    const { token, once = newSecret() } = this.entryIn(code) ?? {};

    // Kept first, so that the request is sent again if its answer is lost.
    this.keep(code, { once, isActive: true, tab: this.app.tab.id });
    try {
      const fields = { tournament: code, look: ownLook(), ...(token ? { token } : { once }) };
      const answer = await this.app.link.ask('enter_tournament', fields);
      if (answer.type === 'entered') this.keep(code, { token: answer.token });
    } catch (error) {
      if (isRefusal(error, 'removed', 'unauthorized', 'limit_reached', 'not_found'))
        this.keep(code, { isActive: false, isRemoved: isRefusal(error, 'removed') });
      throw error;
    } finally {
      this.refreshSoon();
    }
  }

  /** @type {(code: string, type: 'pause_entry' | 'withdraw_entry') => Promise<void>} */
  async stepBack(code, type) {
    await this.app.link.ask(type, { tournament: code, token: this.entryIn(code)?.token });
    this.refreshSoon();
  }

  /** @param {Message} message */
  receive({ type, code, tournament, match }) {
    const { current } = this;

    if (type === 'seated' && tournament) this.keep(tournament, { seen: match });
    if (type === 'error' && code === 'removed') {
      this.keep(tournament, { isRemoved: true });
      toast(say('tournament.removed'));
    }
    // Another device has taken over, and this one must not take the entry back by itself.
    if (type === 'error' && code === 'replaced' && current?.tab === this.app.tab.id)
      this.keep(current.tournament, { tab: undefined });
    if (type === 'start' && this.app.match?.isPlayer) this.dismissStandIn();
    if (type === 'tournament_over') callOut('The tournament is over.');
    if (['tournament_changed', 'tournament_over', 'over'].includes(type)) this.refreshSoon();
  }

  refreshSoon() {
    this.isDue = true;
    if (!this.isBusy) this.refreshIn(this.lastRefresh + REFRESH_MS - performance.now());
  }

  /** @param {number} ms */
  refreshIn(ms) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.refresh(), ms);
  }

  async refresh() {
    const { app, current } = this;
    const isPlayingInIt = app.match?.isInPlay && this.followed.has(app.match.tournament ?? '');
    const codes = [...new Set([current?.tournament ?? '', this.shown])].filter(Boolean);

    if (!app.link.isUp || isPlayingInIt || codes.length === 0) return;
    this.isBusy = true;
    this.isDue = false;
    for (const code of codes) {
      const followed = await this.load(code).catch((error) => this.fail(code, error));
      if (followed) await this.getReady(followed).catch(() => {}); // it is tried again
    }
    this.isBusy = false;
    this.lastRefresh = performance.now();
    app.screen?.tournamentChanged?.();
    this.refreshIn(this.isDue ? REFRESH_MS : POLL_MS);
  }

  /** @param {string} code */
  async load(code) {
    const { link } = this.app;
    const token = this.entryIn(code)?.token;
    const fields = { tournament: code, token, limit: NEWEST_PAIRINGS, notify: true };
    /** @type {any} */
    const tournament = await link.ask('get_tournament', fields);
    const at = performance.now();
    const { pairings = [], tournament: before } = this.followed.get(code) ?? {};

    // `next` counts the older pairings, and a finished one never changes.
    for (let page = tournament; ;) {
      const older = page.next ?? 0;
      page.matches.forEach((/** @type {Pairing} */ pairing, /** @type {number} */ index) => {
        pairings[older + index] = pairing;
      });
      const isSettled = [...pairings.slice(0, older)].every((old) => old?.status === 'finished');
      if (isSettled || code !== this.shown) break;
      page = await link.ask('get_tournament', { tournament: code, before: older });
    }
    pairings.length = (tournament.next ?? 0) + tournament.matches.length;
    const followed = { tournament, pairings, at };
    this.followed.set(code, followed);
    this.problems.delete(code);
    this.noteChanges(tournament, before);
    return followed;
  }

  /** @type {(tournament: Tournament, before?: Tournament) => void} */
  noteChanges({ tournament: code, status, you }, before) {
    const isAbsent = you?.state === 'paused' || this.app.match?.isInPlay;
    const isActive = status !== 'finished' && you?.state !== 'withdrawn';
    const entry = this.entryIn(code);

    if (isAbsent && you?.forfeit_ms && !before?.you?.forfeit_ms) callOut(say('entry.away'));
    if (you && isActive !== entry?.isActive) this.keep(code, { isActive });
    if (entry && !entry.isOver && status === 'finished') this.keep(code, { isOver: true });
  }

  /** @type {(code: string, error: unknown) => void} */
  fail(code, error) {
    const entry = this.entryIn(code);

    if (isRefusal(error, 'offline') || isTemporary(error)) return;
    // A server that was restored from a backup may not know the entry, or the tournament.
    if (isRefusal(error, 'unauthorized', 'not_found') && (entry?.token || entry?.isActive)) {
      this.keep(code, { token: undefined, isActive: false });
      this.refreshSoon();
    } else {
      this.problems.set(code, error);
    }
  }

  /** @param {Followed} followed Fresh from the server. */
  async getReady({ tournament: { tournament: code, you } }) {
    const { app, current } = this;
    const { match } = app;
    const isOver = match?.state.phase === 'over';
    // Someone at the result of their last pairing is left in peace until they go on.
    const isOccupied = match?.isInPlay || (isOver && match.isPlayer && match.tournament);
    if (current?.tournament !== code || current.tab !== app.tab.id || isOccupied) return;

    const hasMissedSeat = you?.match && you.match !== current.seen;
    const isUnready = !you || you.state === 'away' || (you.state === 'ready' && this.takesOver);

    this.takesOver = false;
    if (!match || isOver) {
      if (isUnready || hasMissedSeat) await this.enter(code);
    } else if (hasMissedSeat) {
      app.go(tournamentHash(code));
    } else if (isUnready) {
      await this.sendStandIn(current);
    }
  }

  /**
   * A connection that watches, or waits in an open match, cannot be ready. So a second one is, until
   * it is seated and the first takes the seat over.
   * @param {Entry} entry
   */
  async sendStandIn({ tournament, token, name }) {
    const ignore = () => {};
    const session = new Session(ignore, ignore);

    this.dismissStandIn();
    this.standIn = session;
    await sayHello(session, { ...this.app.identity, name, recorded: false });
    await session.ask('enter_tournament', { tournament, token });
  }

  dismissStandIn() {
    this.standIn?.close();
    this.standIn = null;
  }
}
