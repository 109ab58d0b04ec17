// The words for a move that the board draws.
import { capital } from '../wording.js';

const CHARACTERS_MAX = 78; // two lines of the status, on the narrowest phone

/**
 * A reason that leaves no room for the move's name stands alone.
 * @type {(label: string, move: string, reason: string | undefined) => string}
 */
export function adviceText(label, move, reason) {
  const named = `${label}: ${move[0].toLowerCase()}${move.slice(1)}.`;
  const whole = reason ? `${named} ${capital(reason)}.` : named;

  return whole.length > CHARACTERS_MAX ? `${label}: ${reason}.` : whole;
}
