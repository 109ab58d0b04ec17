// A board's questions to the server: one at a time, and only ever the newest, so that a sweep of
// the mouse or the slider costs little.
/** @import { State } from '../types.js' */
/** @import { BoardContext } from './games.js' */

const PAUSE_MS = 40;

export class Asker {
  /**
   * @param {BoardContext} context
   * @param {() => void} redraw Must lead to answer() again.
   */
  constructor(context, redraw) {
    this.context = context;
    this.redraw = redraw;
    /** @type {State | null} */
    this.state = null;
    /** @type {Map<string, any>} */
    this.answers = new Map();
    this.isBusy = false;
  }

  /**
   * The answer, if it is in. Otherwise it is asked for: undefined stands for not yet, and null for
   * none.
   * @param {State} state
   * @param {object} question
   */
  answer(state, question) {
    const key = JSON.stringify(question);

    if (state !== this.state) this.answers = new Map();
    this.state = state;
    if (!this.answers.has(key) && !this.isBusy) this.ask(key, question, this.answers);
    return this.answers.get(key);
  }

  /** @type {(key: string, question: object, answers: Map<string, any>) => Promise<void>} */
  async ask(key, question, answers) {
    this.isBusy = true;
    answers.set(key, await this.context.query(question));
    this.redraw();
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    this.isBusy = false;
    this.redraw();
  }
}
