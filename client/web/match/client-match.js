// The page's hold on one match: its state, and what the state leaves out (the seat's token, a
// move on its way, and the finished match's log). It draws nothing.
/** @import { Message, Player } from '../types.js' */
/** @import { Change, Chat, MatchState, Stream } from './match-state.js' */
import { apply, newMatchState } from './match-state.js';

export class ClientMatch {
  /** @param {string} code */
  constructor(code) {
    this.code = code;
    this.token = '';
    /** @type {Record<string, unknown> | undefined} As `seated` gave them, before the start. */
    this.settings = undefined;
    this.state = newMatchState();
    /** Whether the player has muted their opponent. */
    this.isMuted = false;
    /** From `seated` or `watching` until the next `pong`, the state may be only partly told. */
    this.isCatchingUp = false;
    /** @type {{action: string, ply: number} | null} A move that the server has yet to confirm. */
    this.pendingMove = null;
    /** @type {Stream | null} The finished match, with everything shown. */
    this.log = null;
    /** @type {MatchState | null} A finished match that is being sent again, until it is whole. */
    this.reloading = null;
    /** Whether this connection is in the match and has caught up, so that requests can be sent. */
    this.isCurrent = false;
    /** When it last was known to be. */
    this.lastHeard = 0;
  }

  /** The fullest account of the match that there is. */
  get stream() {
    return this.log ?? this.state.stream;
  }

  /** @returns {Player[]} */
  get players() {
    return this.stream.start?.players ?? [];
  }

  get isPlayer() {
    return this.state.seat !== null;
  }

  /** @returns {Player | undefined} */
  get opponent() {
    return this.state.seat === null ? undefined : this.players[1 - this.state.seat];
  }

  /** @returns {string | undefined} The code of the one that it belongs to. */
  get tournament() {
    return this.stream.start?.tournament;
  }

  /**
   * By name, since a rematch swaps the seats, and the opponent could also speak as a watcher.
   * @param {Chat} line
   */
  isHeard({ name, seat, match }) {
    const isOwn = seat === this.state.seat && match === this.code;
    return !this.isMuted || isOwn || name !== this.opponent?.name;
  }

  get isInPlay() {
    return this.isPlayer && this.state.phase === 'playing';
  }

  /** Does the server keep a place for this page in a match that is not over? */
  get holdsPlace() {
    return Boolean(this.token) && this.state.phase !== 'over';
  }

  /** What a file of the match holds. */
  logText() {
    const { start, states, over } = this.stream;
    return [start, ...states, over].map((message) => `${JSON.stringify(message)}\n`).join('');
  }

  /** A rematch offer is dropped, since a watcher would not be told that it has gone. */
  noteCut() {
    this.isCurrent = false;
    this.state.rematchOffer = null;
  }

  /** @type {(message: Message, now: number) => Change[]} */
  receive(message, now) {
    const changes = this.applyToState(message, now);

    if (message.type === 'seated') ({ token: this.token, settings: this.settings } = message);
    if (message.type === 'pong' && this.isCatchingUp) {
      this.isCatchingUp = false;
      this.isCurrent = true;
    }
    if (this.isCurrent) this.lastHeard = now;
    if (changes.includes('entered')) this.isCatchingUp = true;
    if (
      this.state.phase !== 'playing' ||
      this.state.ply !== this.pendingMove?.ply ||
      changes.includes('rewound')
    )
      this.pendingMove = null;
    return changes;
  }

  /** @type {(message: Message, now: number) => Change[]} */
  applyToState(message, now) {
    const { type } = message;

    if ((type === 'seated' || type === 'watching') && this.state.phase === 'over')
      this.reloading = newMatchState();
    if (!this.reloading) return apply(this.state, message, now);

    const changes = apply(this.reloading, message, now);
    if (type === 'pong') return this.finishReload(this.reloading);
    if (/^(chat|rematch)/.test(type)) return apply(this.state, message, now);
    return changes.filter((change) => change === 'entered' || change === 'gone');
  }

  /**
   * A finished match comes again after a reconnection, and when its log is asked for. The result
   * stays on screen meanwhile, and is replaced only if a restored server no longer has it.
   * @type {(reloaded: MatchState) => Change[]}
   */
  finishReload(reloaded) {
    this.reloading = null;
    if (reloaded.phase === 'over' && reloaded.ply === this.state.ply) {
      if (reloaded.seat === null) this.log = reloaded.stream;
      return [];
    }
    this.state = reloaded;
    this.log = null;
    return ['rewound'];
  }
}
