// Wording that several screens share.
/** @import { Ending, Player } from '../types.js' */
import { capital, causeText, say } from '../wording.js';
import { icon } from './controls.js';
import { el } from './dom.js';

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

/**
 * A sentence in which each isolated name is cut short if it is long, so that the rest still shows.
 * @param {string} text
 */
export const withShortNames = (text) =>
  text
    .split(/\u2068(.*?)\u2069/)
    .map((part, index) => (index % 2 ? el('bdi', { class: 'short' }, part) : part));

/** @param {number} ms */
export function clockText(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];

  return parts
    .slice(parts[0] > 0 ? 0 : 1)
    .map((part, index) => String(part).padStart(index > 0 ? 2 : 1, '0'))
    .join(':');
}

/**
 * Such as "30 minutes". It never says more than there is.
 * @param {number} ms
 */
export function durationText(ms) {
  const seconds = Math.floor(ms / 1000);

  if (seconds >= 7200) return counted(Math.floor(seconds / 3600), 'hour');
  return seconds >= 120 ? counted(Math.floor(seconds / 60), 'minute') : counted(seconds, 'second');
}

/**
 * A name for a sentence, marked if it could be taken for a recorded player's. A match's players say
 * whether it is one, and a list says only that it is not theirs.
 * @param {Partial<Player>} player
 */
export const nameText = ({ name = '', recorded, namesake, level }) =>
  isolated(name) + (namesake || (recorded === false && !level) ? ' (guest)' : '');

/**
 * A name, with a mark for a bot, a recorded player or a guest that no name can imitate or push out.
 * @param {Partial<Player>} player
 */
export function nameTag({ name, bot, recorded, namesake, level }) {
  const kind = bot ? 'computer' : recorded && 'recorded player';
  const isGuest = bot ? !level && (namesake || recorded === false) : !recorded;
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
    isGuest && el('span', { class: 'guest', 'data-namesake': namesake }, 'guest'),
  );
}

/** Names the two seats for one viewer, whose own is "you". */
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
    const [own, other] = [seat, 1 - seat].map((which) =>
      nameText(this.players[which] ?? { name: 'nobody' }),
    );
    return own + (own === other && this.seat === null ? ` (${seat + 1})` : '');
  }

  /** @param {number} seat */
  who(seat) {
    return seat === this.seat ? 'You' : this.name(seat);
  }

  /** @param {number} seat */
  whose(seat) {
    return seat === this.seat ? 'your' : `${this.name(seat)}’s`;
  }

  /**
   * An entry of the shared wording, about that seat's player.
   * @type {(key: string, seat: number, value?: string) => string}
   */
  say(key, seat, value) {
    return say(key, { ...this.about(seat), value });
  }

  /** @param {number} seat */
  about(seat) {
    return { name: this.name(seat), isYou: seat === this.seat };
  }

  /** @param {Ending} ending */
  result({ winner }) {
    return winner === null ? say('result.draw') : this.say('result.win', winner);
  }

  /** @param {Ending} ending */
  reason(ending) {
    return `${capital(causeText(ending, this.about(1 - (ending.winner ?? 0))))}.`;
  }
}
