// A connection that comes back by itself.
/** @import { Message } from '../types.js' */
import { Refusal, Session, isTemporary, offline } from './session.js';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

/**
 * @typedef {object} LinkListener
 * @property {() => void} up A new connection has been through its greeting.
 * @property {() => void} closed The connection is gone, for whatever reason.
 * @property {(cause: Refusal) => void} down It will try again.
 * @property {(cause: Refusal) => void} refused The greeting failed for good.
 * @property {(message: Message) => void} receive
 */

export class Link {
  /** @param {LinkListener} listener */
  constructor(listener) {
    this.listener = listener;
    /** @type {((session: Session) => Promise<void>) | null} */
    this.greeting = null;
    /** @type {Session | null} */
    this.session = null;
    this.isUp = false;
    this.retryMs = FIRST_RETRY_MS;
    this.retry = 0;
  }

  /** @param {(session: Session) => Promise<void>} greeting What each connection begins with. */
  start(greeting) {
    this.greeting = greeting;
    this.restart();
  }

  stop() {
    this.greeting = null;
    this.rest();
  }

  /** Lets go of the connection until wake(). */
  rest() {
    clearTimeout(this.retry);
    this.session?.close();
    this.session = null;
    this.isUp = false;
    this.listener.closed();
  }

  /** Connects now if it is down, and otherwise checks that the connection is still alive. */
  wake() {
    if (!this.session) this.restart();
    else if (this.isUp) this.session.probe();
  }

  async restart() {
    this.rest();
    if (!this.greeting) return;

    const session = new Session(this.listener.receive, (cause) => this.retryLater(cause));
    this.session = session;
    try {
      await this.greeting(session);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (this.session === session) this.fail(error);
      return;
    }
    if (session.closed) return;
    this.isUp = true;
    this.retryMs = FIRST_RETRY_MS;
    this.listener.up();
  }

  /** @param {Refusal} cause */
  fail(cause) {
    if (isTemporary(cause)) return this.retryLater(cause);
    this.stop();
    this.listener.refused(cause);
  }

  /** @param {Refusal} cause */
  retryLater(cause) {
    this.rest();
    this.retry = setTimeout(() => this.restart(), this.retryMs * (0.5 + Math.random()));
    this.retryMs = Math.min(2 * this.retryMs, LONGEST_RETRY_MS);
    this.listener.down(cause);
  }

  /** @type {Session['ask']} */
  ask(type, fields) {
    return this.session && this.isUp ? this.session.ask(type, fields) : Promise.reject(offline());
  }

  /** @type {Session['insist']} */
  insist(...request) {
    return this.session && this.isUp ? this.session.insist(...request) : Promise.reject(offline());
  }
}
