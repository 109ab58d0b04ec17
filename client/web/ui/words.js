// Wording that several screens share.
/** @import { Ending, Player } from '../types.js' */
import { icon } from './controls.js';
import { el } from './dom.js';

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name As on the wire, such as `move_seconds`. */
export const label = (name) => capital(name.replaceAll('_', ' '));

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** @param {unknown} error */
export function problemText(error) {
  const text = capital((error instanceof Error ? error.message : String(error)).trim());
  return text.endsWith('.') ? text : `${text}.`;
}

/**
 * Keeps a name in a right-to-left script from reordering the sentence around it.
 * @param {string} name
 */
export const isolated = (name) => `\u2068${name}\u2069`;

/** @param {number} ms */
export function clockText(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/**
 * A name with the mark that a guest cannot type.
 * @param {{name: string, bot?: boolean, recorded?: boolean}} player
 */
export function nameTag({ name, bot, recorded }) {
  const kind = bot ? 'computer' : recorded && 'recorded player';
  return el(
    'span',
    { class: 'name' },
    el('bdi', {}, name),
    kind &&
      el(
        'span',
        { class: 'mark', role: 'img', 'aria-label': kind, title: kind },
        icon(bot ? 'computer' : 'star'),
      ),
  );
}

/** How one viewer speaks of the two seats. Sentences are in the past tense, which suits both. */
export class Voice {
  /**
   * @param {(Player | null)[]} players
   * @param {number | null} seat The viewer's own.
   */
  constructor(players, seat) {
    this.players = players;
    this.seat = seat;
  }

  /** @param {number} seat */
  name(seat) {
    const [own, other] = [seat, 1 - seat].map((which) => this.players[which]?.name ?? 'nobody');
    return isolated(own) + (own === other && this.seat === null ? ` (${seat + 1})` : '');
  }

  /** @param {number} seat */
  who(seat) {
    return seat === this.seat ? 'You' : this.name(seat);
  }

  /** @param {number} seat */
  whose(seat) {
    return seat === this.seat ? 'your' : `${this.name(seat)}’s`;
  }

  /** @param {Ending} ending */
  result({ winner, reason }) {
    if (winner === null) return reason === 'abandoned' ? 'No winner' : 'A draw';
    return `${this.who(winner)} won`;
  }

  /** @param {Ending} ending */
  reason({ winner, reason }) {
    const loser = winner === null ? 'Both players' : this.who(1 - winner);
    /** @type {Record<string, string>} */
    const reasons = {
      destroyed: winner === null ? 'Both sides were destroyed.' : `${loser} had no ship left.`,
      move_limit: 'The move limit was reached.',
      resigned: `${loser} resigned.`,
      abandoned: `${loser} stayed away too long.`,
      agreed: 'Both players agreed.',
      stalled: `${loser} took too long over a move.`,
    };
    return reasons[reason] ?? `${label(reason)}.`;
  }
}
