// One match as the server has told it. It draws nothing.
/** @import { Ending, Message, Player, State } from '../types.js' */

/** @typedef {{graceEnds: number | null, claimFrom: number}} Absence Times are performance.now(). */
/** @typedef {{name: string, seat: number | null, recorded: boolean, text: string}} Chat */

export class Table {
  /** @param {string} code */
  constructor(code) {
    this.code = code;
    this.game = '';
    /** @type {number | null} */
    this.seat = null;
    this.token = '';
    /** @type {Message | null} */
    this.start = null;
    /** @type {State[]} By ply. It is a new array whenever the stream begins again. */
    this.states = [];
    /** @type {Ending | null} */
    this.ending = null;
    /** Is this the finished match with everything shown? */
    this.isLog = false;
    /** @type {number | null} */
    this.clockEnds = null;
    /** @type {(Absence | null)[]} */
    this.absences = [null, null];
    /** @type {number | null} */
    this.drawOfferedBy = null;
    /** @type {number | null} */
    this.rematchOfferedBy = null;
    /** @type {Chat[]} */
    this.chat = [];
  }

  /** @returns {Player[]} */
  get players() {
    return this.start?.players ?? [];
  }

  get turn() {
    return this.ending ? null : (this.states.at(-1)?.turn ?? null);
  }

  get legal() {
    return (!this.ending && this.states.at(-1)?.legal) || [];
  }

  /** What a file of the match holds. */
  logText() {
    return [this.start, ...this.states, this.ending]
      .map((message) => `${JSON.stringify(message)}\n`)
      .join('');
  }

  /** @param {Message} message */
  receive(message) {
    const now = performance.now();

    switch (message.type) {
      case 'seated':
        ({ game: this.game, seat: this.seat, token: this.token } = message);
        this.isLog = false;
        break;
      case 'watching':
        this.isLog = Boolean(this.ending);
        break;
      case 'start':
        this.start = message;
        this.game = message.game;
        this.states = [];
        this.absences = [null, null];
        this.drawOfferedBy = null;
        break;
      case 'state':
        if (this.turn !== this.drawOfferedBy) this.drawOfferedBy = null;
        delete this.states.at(-1)?.legal;
        this.states.push(/** @type {any} */ (message));
        this.clockEnds = message.ms_left === undefined ? null : now + message.ms_left;
        break;
      case 'over':
        this.ending = /** @type {any} */ (message);
        this.absences = [null, null];
        this.clockEnds = this.drawOfferedBy = null;
        break;
      case 'presence':
        this.absences[message.seat] = message.present
          ? null
          : {
              graceEnds: message.grace_ms === null ? null : now + message.grace_ms,
              claimFrom: now + message.claim_ms,
            };
        break;
      case 'draw_offered':
        this.drawOfferedBy = message.seat;
        break;
      case 'draw_declined':
        this.drawOfferedBy = null;
        break;
      case 'rematch_offered':
        this.rematchOfferedBy = message.seat;
        break;
      case 'chat':
        this.chat.push(/** @type {any} */ (message));
        break;
    }
  }
}
