// The computer's opinion of a finished match. At each position it is about the move that came next,
// so that the better one can be drawn where it could have been played.
/** @import { App } from '../app.js' */
/** @import { Game } from '../games/games.js' */
/** @import { ClientMatch } from '../match/client-match.js' */
/** @import { Status } from '../match/status.js' */
/** @import { Message } from '../types.js' */
/** @import { Voice } from '../ui/words.js' */
import { narrate } from '../games/games.js';
import { fill, svg } from '../ui/dom.js';
import { complain } from '../ui/notices.js';
import { capital } from '../wording.js';
import { adviceText } from './advice.js';
import { Job } from './job.js';

export class Review {
  /**
   * @param {App} app
   * @param {ClientMatch} match
   * @param {() => void} redraw
   */
  constructor(app, match, redraw) {
    this.match = match;
    this.isOpen = false;
    this.isWhole = false;
    /** @type {Message[]} By the ply before the move. */
    this.moves = [];
    /** @type {number | null} The ply before the move that decided the match. */
    this.turningPoint = null;
    /** @type {(() => void) | null} */
    this.whenWhole = null;
    this.graph = svg('svg', { class: 'graph', preserveAspectRatio: 'none', 'aria-hidden': 'true' });
    this.job = new Job(
      app.link,
      (result) => this.take(result),
      (cause) => {
        this.isOpen = false;
        complain(cause);
        redraw();
      },
    );
  }

  /** @param {() => void} whenWhole */
  open(whenWhole) {
    this.isOpen = true;
    this.whenWhole = whenWhole;
    if (this.isWhole) whenWhole();
    else if (!this.job.isRunning) this.job.start('get_review', { match: this.match.code });
  }

  /** @param {Message} result */
  take(result) {
    if (result.type === 'review_move') {
      this.moves[result.ply - 1] = result;
      return;
    }
    this.isWhole = true;
    this.turningPoint = result.turning_point === null ? null : result.turning_point - 1;
    if (this.isOpen) this.whenWhole?.();
  }

  /** Where to begin: the turning point, or else the viewer's last mistake, or else the last move. */
  get highlight() {
    const own = this.moves.filter(({ seat, mistake }) => mistake && seat === this.match.state.seat);
    return this.turningPoint ?? (own.at(-1)?.ply ?? this.moves.length) - 1;
  }

  /** @param {number} ply */
  adviceAt(ply) {
    const move = this.isOpen ? this.moves[ply] : undefined;
    return move && move.best !== move.action ? move.best : undefined;
  }

  /**
   * Null at the end, where the result stands.
   * @type {(ply: number, game: Game, voice: Voice) => Pick<Status, 'headline' | 'lines'> | null}
   */
  statusAt(ply, game, voice) {
    const { states } = this.match.stream;
    const move = this.moves[ply];
    const progress = `Reviewing… ${Math.floor((100 * this.moves.length) / (states.length - 1))}%`;
    const usual = ply === this.turningPoint ? 'The turning point' : 'Review';
    const headline = this.isWhole ? usual : progress;

    if (!move)
      return this.isWhole
        ? null
        : { headline, lines: ['The computer is going through the moves.'] };

    const { brief, text } = narrate(game, states, ply + 1, voice);
    // The bot's phrases speak to whoever moved.
    const [mistake, reason] = [move.mistake, move.reason].map((phrase) =>
      move.seat === voice.seat ? phrase : phrase?.replace(/\byour\b/g, 'their'),
    );
    // Most other moves differ from the computer's by taste.
    const label = mistake || ply === this.turningPoint ? 'Better' : 'Suggested';
    return {
      headline,
      lines: [
        `${brief || text}${mistake ? ` ${capital(mistake)}.` : ''}`,
        this.adviceAt(ply)
          ? adviceText(label, game.actionText(move.best), reason)
          : 'The computer would have done the same.',
      ],
    };
  }

  /** The viewer's chance rises from the bottom; a visitor sees the first seat's. */
  drawGraph() {
    const seat = this.match.state.seat ?? 0;
    const last = this.match.stream.states.length - 1;
    const points = this.moves.map(({ ply, chance }) => `${ply},${seat ? chance : 1 - chance}`);
    const known = this.moves.length;
    /** @type {(side: number, edge: number) => SVGElement} */
    const area = (side, edge) =>
      svg('polygon', {
        class: `seat${side}`,
        points: `0,${edge} 0,0.5 ${points.join(' ')} ${known},${edge}`,
      });

    this.graph.setAttribute('viewBox', `0 0 ${last || 1} 1`);
    fill(
      this.graph,
      area(seat, 1),
      area(1 - seat, 0),
      svg('polyline', { points: `0,0.5 ${points.join(' ')}` }),
      this.turningPoint !== null && svg('path', { d: `M${this.turningPoint} 0v1` }),
    );
  }
}
