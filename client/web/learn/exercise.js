// Playing a lesson or a puzzle on the game's own board. The server judges each attempt from its
// first move, so a cut in the link loses nothing.
/** @import { App } from '../app.js' */
/** @import { Board } from '../games/games.js' */
/** @import { Message, State } from '../types.js' */
/** @import { Child } from '../ui/dom.js' */
import { gameNamed, narrate } from '../games/games.js';
import { isRefusal } from '../net/session.js';
import { button, iconButton } from '../ui/controls.js';
import { el, fill } from '../ui/dom.js';
import { markFresh } from '../ui/guards.js';
import { ownLook } from '../ui/looks.js';
import { speak, complain } from '../ui/notices.js';
import { playSound } from '../ui/sound.js';
import { Voice, problemText } from '../ui/words.js';
import { capital } from '../wording.js';
import { Frame } from './frame.js';

const REPLY_MS = 700; // time to see one's own move before the reply

/** @typedef {{name?: string, title: string, text: string, show?: string[]}} Exercise */

/**
 * What the exercise is part of.
 * @typedef {object} Series
 * @property {(outcome: 'solved' | 'wrong' | 'revealed') => void} record
 * @property {() => {label: string, go: () => void}} next
 */

export class ExerciseView {
  /**
   * @param {App} app
   * @param {string} game
   * @param {Series} series
   * @param {Child} seriesButton For the top row.
   */
  constructor(app, game, series, seriesButton) {
    this.app = app;
    this.game = gameNamed(game);
    this.series = series;
    /** @type {Exercise | null} */
    this.exercise = null;
    /** @type {string[]} The learner's moves that `answer` is for. */
    this.actions = [];
    /** @type {string[] | null} The moves that the server has yet to judge. */
    this.pending = null;
    /** @type {Message | null} */
    this.answer = null;
    /** @type {State[]} */
    this.states = [];
    this.ply = 0;
    this.timer = 0;
    this.isRevealed = false;
    /** @type {Board | null} */
    this.board = null;
    this.voice = new Voice([], null);
    this.rows = '';
    this.solutionButton = iconButton('bulb', 'Show the solution', () => this.reveal());
    this.frame = new Frame(app, game, (event) => this.board?.onKey?.(event), [
      seriesButton,
      this.solutionButton,
    ]);
  }

  /**
   * Takes the board away, until begin().
   * @type {(text: string, retry?: () => void) => void}
   */
  wait(text, retry) {
    const { card, surface, panel } = this.frame;

    clearTimeout(this.timer);
    this.exercise = this.pending = this.answer = this.board = null;
    this.rows = '';
    this.solutionButton.disabled = true;
    card.dataset.verdict = 'open';
    fill(card, el('p', {}, text));
    surface.replaceChildren();
    panel.replaceChildren();
    fill(panel, retry && button('Try again', retry, { class: 'primary' }));
    markFresh(this.frame.element);
  }

  /** @param {Exercise} exercise */
  begin(exercise) {
    this.wait(exercise.text);
    this.exercise = exercise;
    this.isRevealed = false;
    this.submit([]);
  }

  /** @param {string[]} actions */
  async submit(actions) {
    const { exercise } = this;

    this.pending = actions;
    this.draw();
    try {
      const answer = await this.app.link.ask('play_exercise', {
        exercise,
        actions,
        reveal: this.isRevealed,
      });
      if (this.pending === actions) this.take(answer, actions);
    } catch (error) {
      if (this.pending !== actions || !exercise || isRefusal(error, 'offline')) return;
      this.pending = null;
      if (!this.answer) return this.wait(problemText(error), () => this.begin(exercise));
      complain(error);
      this.draw();
    }
  }

  /** The link is back. */
  resume() {
    if (this.pending) this.submit([...this.pending]);
  }

  /** @type {(answer: Message, actions: string[]) => void} */
  take(answer, actions) {
    const isNewMove = this.answer !== null && actions.length > this.actions.length;

    clearTimeout(this.timer);
    this.pending = null;
    this.answer = answer;
    this.actions = actions;
    this.states = answer.stream.filter((/** @type {Message} */ { type }) => type === 'state');
    this.board ??= this.createBoard(answer.seat);
    if (answer.verdict === 'solved' || answer.verdict === 'wrong')
      this.series.record(answer.verdict);
    if (isNewMove) return this.step();
    this.ply = this.states.length - 1;
    this.draw();
    speak(this.sentence());
  }

  /** Shows the learner's move, and a moment later the reply. */
  step() {
    const { text, sound } = narrate(this.game, this.states, ++this.ply, this.voice);

    speak(text);
    if (this.ply < this.states.length - 1) this.timer = setTimeout(() => this.step(), REPLY_MS);
    else speak(this.sentence());
    if (this.verdict === 'solved') playSound('win');
    else if (sound) playSound(sound);
    this.draw();
  }

  /** @param {number} seat */
  createBoard(seat) {
    const players = [0, 1].map((which) => ({
      name: capital(this.game.sides[which] ?? 'opponent'),
      bot: which !== seat,
      look: which === seat ? ownLook() : undefined,
    }));

    this.voice = new Voice(players, seat);
    const board = this.game.createBoard({
      seat,
      players,
      voice: this.voice,
      aids: this.exercise?.show ?? [],
      act: (action) => !this.pending && this.submit([...this.actions, action]),
      query: async (question) => {
        const { exercise, actions, ply } = this;
        const reply = await this.app.link
          .ask('query', { question, exercise, actions, ply })
          .catch(() => null);
        return reply?.answer ?? null;
      },
    });
    this.frame.surface.append(board.surface);
    return board;
  }

  /** Null until the last move is on show. */
  get verdict() {
    return this.ply === this.states.length - 1 ? this.answer?.verdict : null;
  }

  /** @returns {string | undefined} */
  get advice() {
    return this.verdict === 'open' || this.verdict === 'right'
      ? this.answer?.solution?.[0]
      : undefined;
  }

  /** The learner's moves without a wrong last one. */
  get rightActions() {
    return this.actions.slice(0, this.answer?.verdict === 'wrong' ? -1 : undefined);
  }

  reveal() {
    this.isRevealed = true;
    this.series.record('revealed');
    this.submit(this.rightActions);
  }

  sentence() {
    return this.advice ? `The solution: ${this.game.actionText(this.advice)}.` : this.answer?.say;
  }

  draw() {
    const { board, states, verdict } = this;
    if (!board) return;

    const state = states[this.ply];
    this.solutionButton.disabled = Boolean(
      this.pending || !verdict || verdict === 'solved' || this.advice,
    );
    board.show({
      states,
      state,
      legal: (!this.pending && state.legal) || [],
      waitText: this.pending ? 'Your move is on its way.' : '',
      advice: this.advice,
    });
    if (verdict) this.drawCard();
    this.drawRows(board, verdict === 'solved' || verdict === 'wrong' ? verdict : 'playing');
  }

  /** In a game with secrets the moves so far are the clues, so they stand under the sentence. */
  drawCard() {
    const { card } = this.frame;
    const moves = this.states
      .slice(1)
      .map(({ ply }) => narrate(this.game, this.states, ply, this.voice));

    if (card.firstChild?.textContent !== this.sentence()) card.scrollTop = 0;
    card.dataset.verdict = this.verdict;
    fill(
      card,
      el('p', {}, this.sentence()),
      moves.length > 0 &&
        el(
          'ol',
          { 'aria-label': 'Moves' },
          moves.map(({ brief, text }) => el('li', {}, brief || text)),
        ),
    );
  }

  /** @type {(board: Board, rows: 'playing' | 'solved' | 'wrong') => void} */
  drawRows(board, rows) {
    if (rows === this.rows) return;

    const { panel } = this.frame;
    const isSolved = rows === 'solved';
    const { label, go } = this.series.next();
    const [upper, lower] =
      rows === 'playing'
        ? [board.prompt, board.tools]
        : [
            el(
              'p',
              { class: 'verdict', 'data-verdict': rows },
              isSolved ? 'Solved!' : 'Not quite.',
            ),
            el(
              'div',
              { class: 'tools' },
              !isSolved &&
                button('Try again', () => this.submit(this.rightActions), { class: 'primary' }),
              button(label, go, { class: isSolved && 'primary' }),
            ),
          ];

    this.rows = rows;
    panel.replaceChildren();
    fill(panel, board.summary, el('div', { class: 'upper' }, board.viewSwitch, upper), lower);
    markFresh(panel);
  }

  close() {
    clearTimeout(this.timer);
    this.pending = null;
    this.frame.close();
  }
}
