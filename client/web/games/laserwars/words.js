/** @import { GameEvent } from '../../types.js' */
/** @import { Voice } from '../../ui/words.js' */
/** @import { Game } from '../games.js' */
/** @import { View } from './art.js' */
import { counted } from '../../ui/words.js';
import { say } from '../../wording.js';

export const SIDES = ['red', 'green'];

/** @type {Record<string, string>} */
const FACINGS = { N: 'north', E: 'east', S: 'south', W: 'west' };

/**
 * An action in the imperative, and in the past tense.
 * @param {string} action
 * @returns {[string, string]}
 */
export function actionTexts(action) {
  const [verb, where, tilt] = action.split(' ');
  const mirror = `a ${tilt === 'slash' ? '/' : '\\'} mirror on ${where}`;

  if (verb === 'mirror') return [`Put ${mirror}`, `put ${mirror}`];
  if (verb === 'remove') return [`Remove the mirror on ${where}`, `removed the mirror on ${where}`];
  return verb === 'move'
    ? [`Step to ${where}`, `stepped to ${where}`]
    : [`Turn ${where}`, `turned ${where}`];
}

/** @type {(event: GameEvent, voice: Voice) => string} */
function eventText({ event, bombs, seat, by, kind, at }, voice) {
  if (event === 'blast')
    return bombs.length === 1
      ? `The bomb on ${bombs[0]} went off.`
      : `A chain of ${bombs.length} bombs went off.`;
  if (event === 'destroyed') return `The ${by} destroyed ${voice.whose(seat)} ship.`;
  return event === 'spawn' ? `A ${kind} appeared on ${at}.` : '';
}

/** @type {Game['tell']} */
export function tell({ action, events }, mover, voice) {
  const deed = action && `${voice.who(mover)} ${actionTexts(action)[1]}.`;
  const kinds = events.map(({ event }) => event);
  const spawn = events.find(({ event }) => event === 'spawn');
  const sequel = kinds.includes('blast')
    ? ': a blast'
    : spawn
      ? `; new ${spawn.kind} ${spawn.at}`
      : '';

  return {
    brief: action && `${voice.who(mover)} ${actionTexts(action)[1]}${sequel}.`,
    text: [deed, ...events.map((event) => eventText(event, voice))].filter(Boolean).join(' '),
    sound: kinds.includes('blast') ? 'blast' : kinds.includes('destroyed') ? 'zap' : 'step',
  };
}

/** @type {NonNullable<Game['tellEnd']>} */
export function tellEnd({ events, view }, voice) {
  const lost = events.filter(({ event }) => event === 'destroyed');
  if (lost.length !== 1) return '';

  const [{ seat, by }] = lost;
  const loser = { name: SIDES[seat], isYou: seat === voice.seat };
  /** @type {View} */
  const { mirrors, beams } = view;
  const met = mirrors.filter(({ at }) => beams[1 - seat].includes(at));

  if (by === 'blast')
    return say('loss.blast', { ...loser, value: events.find(({ bombs }) => bombs)?.bombs[0] });
  if (met.length === 0) return say('loss.beam', loser);
  return say('loss.mirrors', {
    ...loser,
    value: met.length > 1 ? counted(met.length, 'mirror') : `the mirror on ${met[0].at}`,
  });
}

/** @param {number} seat The one in danger. */
export const threatText = (seat) => `${say('threat.warning', { name: SIDES[1 - seat] })}.`;

/**
 * What a previewed move would come to.
 * @param {{events: GameEvent[], view: View}} preview
 * @param {number} seat
 * @returns {{text: string, mood?: 'good' | 'bad'}}
 */
export function outlook({ events, view }, seat) {
  const [isAlive, isOtherAlive] = [view.ships[seat].alive, view.ships[1 - seat].alive];
  const bombs = events.flatMap((event) => event.bombs ?? []).length;
  const end = view.beams[seat].at(-1);

  if (!isAlive)
    return { text: isOtherAlive ? 'you would lose!' : 'both ships would go.', mood: 'bad' };
  if (!isOtherAlive) return { text: 'you would win!', mood: 'good' };
  if (bombs > 0) return { text: `it sets off ${counted(bombs, 'bomb')}.` };
  return { text: end ? `your beam ends on ${end}.` : 'your beam leaves the grid.' };
}

/**
 * What is on each square that has something, for a screen reader.
 * @param {View} view
 * @param {Voice} voice
 */
export function contentsOf({ ships, mirrors, bombs, blocks, beams }, voice) {
  /** @type {Map<string, string[]>} */
  const contents = new Map();
  /** @type {(square: string, text: string) => unknown} */
  const add = (square, text) => contents.set(square, [...(contents.get(square) ?? []), text]);

  ships.forEach(({ at, facing, alive }, seat) =>
    add(at, `${voice.whose(seat)} ship, ${alive ? `facing ${FACINGS[facing]}` : 'destroyed'}`),
  );
  mirrors.forEach(({ at, tilt, owner }) =>
    add(at, `${owner === null ? 'blue' : voice.whose(owner)} ${tilt} mirror`),
  );
  bombs.forEach((at) => add(at, 'bomb'));
  blocks.forEach((at) => add(at, 'block'));
  beams.forEach((beam, seat) =>
    new Set(beam).forEach((at) => add(at, `${voice.whose(seat)} beam`)),
  );
  return contents;
}
