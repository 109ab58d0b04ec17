/** @import { GameEvent } from '../../types.js' */
/** @import { Sound } from '../../ui/sound.js' */
/** @import { Game } from '../games.js' */
/** @import { Ship } from './art.js' */

export const SIDES = ['gold', 'pink'];

/** @type {Record<string, string>} */
const DIRECTIONS = {
  N: 'north',
  NE: 'north-east',
  E: 'east',
  SE: 'south-east',
  S: 'south',
  SW: 'south-west',
  W: 'west',
  NW: 'north-west',
};

/** @type {Record<string, Sound>} */
const SOUNDS = { no_wave: 'splash', high_wave: 'wave', hit: 'hit', destroyed: 'blast' };

/**
 * @param {GameEvent} shot
 * @param {string} [victim] The ship that was hit, if the viewer can tell.
 */
export function resultText({ result, damage, sunk }, victim) {
  if (result === 'hit') return `a hit${victim ? ` on the ${victim}` : ''}, ${damage} damage in all`;
  return result === 'destroyed' ? `the ${sunk} sank` : result.replace('_', ' ');
}

/** @param {string} action */
export function actionText(action) {
  const [verb, ship, square, power] = action.split(' ');
  return verb === 'move'
    ? `Move the ${ship} to ${square}`
    : `Fire the ${ship} at ${square}, power ${power}`;
}

/** @type {Game['tell']} */
export function tell({ action, events: [event], view }, mover, voice) {
  const [, ship, square] = action?.split(' ') ?? [];

  if (event?.event === 'move') {
    const where = square ? ` to ${square}` : '';
    return {
      brief: `${voice.who(mover)} moved the ${event.ship} ${event.direction}.`,
      text: `${voice.who(mover)} moved the ${event.ship} ${DIRECTIONS[event.direction]}${where}.`,
      sound: 'step',
    };
  }
  if (event?.event !== 'fire') return { text: '' };

  /** @type {Ship[]} */
  const targets = view.fleets[1 - mover];
  const gun = ship ? `the ${ship} ` : '';
  const result = resultText(event, targets.find(({ at }) => at === event.at)?.ship);
  const brief =
    event.result === 'hit'
      ? `hit, damage ${event.damage}`
      : event.sunk
        ? `${event.sunk} sunk`
        : result;
  return {
    brief: `${voice.who(mover)} fired ${event.power} at ${event.at}: ${brief}.`,
    text: `${voice.who(mover)} fired ${gun}at ${event.at}, power ${event.power}: ${result}.`,
    sound: SOUNDS[event.result],
  };
}
