// One connection to the server: events down, and POST up.
/** @import { Message } from '../types.js' */
import { refusalText, say } from '../wording.js';

const LINE_MAX = 65536;
const SILENCE_MS = 25000; // the server says something every 10 seconds
const CONNECT_MS = 6000;
// These are safe to send again, so the link counts as cut if the server is this slow to answer.
const URGENT_TYPES = [
  'act',
  'ping',
  'query',
  'chat',
  'create',
  'join',
  'rematch',
  'challenge',
  'fork',
  'play_exercise',
];
const URGENT_MS = 3000;
const RETRY_MS = 1000;
const RETRIES = 3;

/** An error of the protocol, or one with a code of the page's own, such as `offline`. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {Message} [answer] The server's error, for its other fields.
   */
  constructor(code, message, answer) {
    super(message);
    this.code = code;
    this.answer = answer;
  }
}

export const offline = () => new Refusal('offline', 'the server cannot be reached');

/** @type {(error: unknown, ...codes: string[]) => boolean} */
export const isRefusal = (error, ...codes) =>
  error instanceof Refusal && codes.includes(error.code);

/**
 * The host has closed this connection, which must not come back by itself.
 * @param {Message} message
 */
export const isRemoval = ({ type, code, tournament }) =>
  type === 'error' && code === 'removed' && !tournament;

/** @param {unknown} error */
export const isTemporary = (error) => isRefusal(error, 'rate_limited', 'storage_failed');

/** @typedef {{type: string, resolve: (answer: Message) => void, reject: (why: Refusal) => void}} Pending */

const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));

export class Session {
  /**
   * It connects with its first request.
   * @param {(message: Message) => void} onMessage Gets all but the errors that answer a request.
   * @param {(cause: Refusal) => void} onLost Is not called after close().
   */
  constructor(onMessage, onLost) {
    this.onMessage = onMessage;
    this.onLost = onLost;
    this.aborter = new AbortController();
    this.cause = offline();
    this.secret = '';
    this.lastId = 0;
    this.watchdog = 0;
    this.posted = Promise.resolve();
    /** @type {Map<number, Pending>} */
    this.waiting = new Map();
  }

  get closed() {
    return this.aborter.signal.aborted;
  }

  get awaitsUrgent() {
    return [...this.waiting.values()].some(({ type }) => URGENT_TYPES.includes(type));
  }

  /**
   * Gives the first message of the answer, or throws a Refusal.
   * @param {string} type
   * @param {object} [fields]
   * @returns {Promise<Message>}
   */
  async ask(type, fields = {}) {
    for (let retries = RETRIES; ; retries--) {
      try {
        return await this.askOnce(type, fields);
      } catch (error) {
        if (retries === 0 || !isRefusal(error, 'rate_limited')) throw error;
        await pause();
      }
    }
  }

  /**
   * As ask(), for what must not be given up just because the server is busy.
   * @type {(type: string, fields: object, isWanted?: () => boolean) => Promise<Message>}
   */
  async insist(type, fields, isWanted = () => true) {
    for (;;) {
      try {
        return await this.askOnce(type, fields);
      } catch (error) {
        if (!isTemporary(error)) throw error;
        await pause();
        if (!isWanted()) throw error;
      }
    }
  }

  /** @type {(type: string, fields: object) => Promise<Message>} */
  askOnce(type, fields) {
    const id = ++this.lastId;
    const line = new TextEncoder().encode(JSON.stringify({ type, ...fields, id }));

    if (this.closed) return Promise.reject(this.cause);
    if (line.length > LINE_MAX)
      return Promise.reject(new Refusal('too_large', say('refusal.too_large')));
    this.posted = this.posted.then(() => this.post(line)).catch(() => this.lose());
    if (URGENT_TYPES.includes(type) && !this.awaitsUrgent) this.expectWithin(URGENT_MS);
    return new Promise((resolve, reject) => this.waiting.set(id, { type, resolve, reject }));
  }

  /** @param {BodyInit} body */
  async post(body) {
    const connecting = !this.secret;
    const patience = setTimeout(() => this.lose(), connecting ? CONNECT_MS : SILENCE_MS);
    const response = await fetch(connecting ? 'api/connect' : 'api/send', {
      method: 'POST',
      headers: {
        'Content-Type': 'application/json',
        ...(!connecting && { 'Highwave-Session': this.secret }),
      },
      body,
      signal: this.aborter.signal,
    }).finally(() => clearTimeout(patience));

    if (response.status === 429) {
      await pause();
      await this.post(body);
    } else if (!response.ok) {
      if (connecting) this.cause = new Refusal('offline', (await response.text()).slice(0, 200));
      if (response.status !== 410) this.lose(); // after a 410, the stream says why it ended
    } else if (connecting && response.body) {
      this.secret = response.headers.get('Highwave-Session') ?? '';
      this.listen(response.body.getReader());
    }
  }

  /** @param {ReadableStreamDefaultReader<Uint8Array>} reader */
  async listen(reader) {
    const decoder = new TextDecoder();
    let unfinished = '';

    while (!this.closed) {
      this.expectWithin(this.awaitsUrgent ? URGENT_MS : SILENCE_MS);
      const bytes = await reader.read().then(
        (chunk) => chunk.value,
        () => undefined,
      );
      if (!bytes) break;
      const lines = (unfinished + decoder.decode(bytes, { stream: true })).split('\n');
      unfinished = lines.pop() ?? '';
      for (const line of lines) {
        if (line.startsWith('data:') && !this.closed) this.dispatch(JSON.parse(line.slice(5)));
      }
    }
    // Deferred, so that a refusal that came with the close is handled before the loss is reported.
    setTimeout(() => this.lose());
  }

  /** @param {Message} message */
  dispatch({ id, ...message }) {
    const asker = this.waiting.get(id);

    this.waiting.delete(id);
    if (message.type !== 'error') asker?.resolve(message);
    else if (asker) return asker.reject(new Refusal(message.code, refusalText(message), message));
    else if (message.code === 'server_full')
      this.cause = new Refusal(message.code, refusalText(message));
    this.onMessage(message);
  }

  /** @param {number} ms */
  expectWithin(ms) {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => this.lose(), ms);
  }

  /** Finds out whether the link still works, since a network can fail without a sign. */
  probe() {
    this.ask('ping').catch(() => {});
  }

  lose() {
    if (this.closed) return;
    this.close();
    this.onLost(this.cause);
  }

  close() {
    this.aborter.abort();
    clearTimeout(this.watchdog);
    for (const { reject } of this.waiting.values()) reject(this.cause);
    this.waiting.clear();
  }
}
