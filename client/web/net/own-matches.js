// The player's unfinished matches, kept in step with the server whichever screen is on show. It
// brings the browser's seats up to date: those of other devices come, and those that are over go.
/** @import { App } from '../app.js' */
/** @import { Seat } from '../storage.js' */
/** @import { ListedMatch } from '../types.js' */
import { seats } from '../storage.js';

const POLL_MS = 5000; // the server tells of a start or an end, but not of a move or an absence
const SEATS_PER_REQUEST = 50;

/**
 * @typedef {ListedMatch & {status: string, seat: number, token: string, turn: number | null,
 *   ms_left: number | null, ends: number | null}} OwnMatch `ends` is `ms_left` on the page's clock.
 */

/** @param {OwnMatch} match */
export const opponentIn = ({ players, seat }) => players[1 - seat];

/** @type {(match: OwnMatch, seat: number) => boolean} */
const isAway = ({ away = [] }, seat) => away.includes(seat);

export class OwnMatches {
  /**
   * @param {App} app
   * @param {() => void} onChange
   */
  constructor(app, onChange) {
    this.app = app;
    this.onChange = onChange;
    /** @type {Map<string, OwnMatch>} By token. */
    this.listed = new Map();
    this.timer = 0;
  }

  /** The player's seats in this server's unfinished matches. */
  get seats() {
    const { server, identity } = this.app;
    return seats.on(server.id).filter(({ over, name }) => !over && name === identity?.name);
  }

  /** Those that the player left while they were open, and to which an opponent has come since. */
  get calling() {
    return this.seats.flatMap(({ token, waiting }) => {
      const match = this.listed.get(token);
      if (!waiting || !match || !opponentIn(match) || !isAway(match, match.seat)) return [];
      return match.status === 'running' || !isAway(match, 1 - match.seat) ? [match] : [];
    });
  }

  /**
   * It never fails: it tries again later.
   * @param {() => boolean} [isAwaited] While this holds, it waits for a busy server.
   */
  async refresh(isAwaited = () => false) {
    const asked = this.seats.slice(0, SEATS_PER_REQUEST);
    const fields = { seats: asked.map(({ match, token }) => ({ match, token })), notify: true };
    const answer = await this.app.link
      .insist('list_my_matches', fields, isAwaited)
      .catch(() => null);

    if (answer) this.take(answer.matches, asked);
    clearTimeout(this.timer);
    const hasOthers = this.seats.some(({ match }) => match !== this.app.match?.code);
    if (this.app.link.isUp && (!answer || hasOthers))
      this.timer = setTimeout(() => this.refresh(), POLL_MS);
  }

  /** @type {(matches: OwnMatch[], asked: Seat[]) => void} */
  take(matches, asked) {
    const now = performance.now();

    this.listed.clear();
    for (const match of [...matches].reverse()) {
      const ends = match.ms_left === null ? null : now + match.ms_left;
      this.listed.set(match.token, { ...match, ends });
      this.updateSeat(match);
    }
    for (const { token } of asked) if (!this.listed.has(token)) seats.forget(token);
    this.onChange();
  }

  /** @param {OwnMatch} listed */
  updateSeat(listed) {
    const { server, identity } = this.app;
    const { match, token, game, status } = listed;
    const known = seats.find(token);

    if (!known) {
      const name = identity?.name ?? '';
      seats.keep({ server: server.id, match, token, game, name, waiting: status === 'open' });
    }
    if (status === 'finished') seats.markOver(match);
    else if (known?.waiting && status === 'running' && !isAway(listed, listed.seat))
      seats.keep({ ...known, waiting: false });
  }
}
