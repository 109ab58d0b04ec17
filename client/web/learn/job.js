// Work that the server hands to its bot: a hint, a review or a puzzle. The results come unasked, and
// a connection has one job, so only what follows this job's `job_started` is its own.
/** @import { Link } from '../net/link.js' */
/** @import { Message } from '../types.js' */
import { isRefusal } from '../net/session.js';

const LAST_RESULTS = ['hint', 'puzzle', 'review_summary'];

export class Job {
  /**
   * @param {Link} link
   * @param {(result: Message) => void} onResult
   * @param {(cause: unknown) => void} onFailure
   */
  constructor(link, onResult, onFailure) {
    this.link = link;
    this.onResult = onResult;
    this.onFailure = onFailure;
    /** @type {{type: string, fields: object} | null} Until the job is done. */
    this.request = null;
    this.isStarted = false;
  }

  get isRunning() {
    return this.request !== null;
  }

  /** @type {(type: string, fields?: object) => void} */
  start(type, fields = {}) {
    this.request = { type, fields };
    this.resume();
  }

  /** A job ends with its connection, so call this when the link is back. */
  resume() {
    const { request } = this;

    this.isStarted = false;
    if (!request) return;
    this.link.ask(request.type, request.fields).catch((error) => {
      if (request === this.request && !isRefusal(error, 'offline')) this.fail(error);
    });
  }

  /** @param {Message} message Any. */
  receive(message) {
    const { type } = message;

    if (type === 'job_started') this.isStarted = this.request?.type === `get_${message.job}`;
    if (!this.request || !this.isStarted) return;
    if (type === 'job_failed') this.fail(message.message);
    if (LAST_RESULTS.includes(type)) this.request = null;
    if (LAST_RESULTS.includes(type) || type === 'review_move') this.onResult(message);
  }

  /** @param {unknown} cause */
  fail(cause) {
    this.request = null;
    this.onFailure(cause);
  }

  cancel() {
    if (this.request) this.link.ask('cancel_job').catch(() => {});
    this.request = null;
  }
}
