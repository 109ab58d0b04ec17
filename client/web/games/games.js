// What a game brings to the page, and the list of games that have a board. A game knows none of its
// own rules here: what may be done comes from `legal`, and what would follow from `query`.
// To add one, give it a folder, a line below and a line in games.css.
/** @import { Player, State } from '../types.js' */
/** @import { Sound } from '../ui/sound.js' */
/** @import { Voice } from '../ui/words.js' */
import { blindsearch } from './blindsearch/game.js';
import { laserwars } from './laserwars/game.js';
import { plain } from './plain.js';

/**
 * What a board may know and do.
 * @typedef {object} BoardContext
 * @property {number | null} seat The viewer's, or null for a watcher.
 * @property {Player[]} players
 * @property {Voice} voice
 * @property {string[]} [aids] Those to start with, in an exercise. In a match the board chooses.
 * @property {(action: string) => void} act
 * @property {(question: object) => Promise<any>} query Gives null if there is no answer.
 */

/**
 * @template [View=any]
 * @typedef {object} Scene
 * @property {State<View>[]} states By ply.
 * @property {State<View>} state The one to show.
 * @property {string[]} legal Empty unless the viewer may move now.
 * @property {string} waitText What to say while `legal` is empty.
 * @property {string} [advice] A move to draw for the seat whose turn it is: a hint or a solution.
 */

/** @typedef {{name: string, isOn: boolean, toggle: () => void}} Switch */

/**
 * Each part has a fixed place on the screen, and each row is one control high.
 * @typedef {object} Board
 * @property {Element} surface Fills the room that is left.
 * @property {Element} [summary] A thin strip above the rows.
 * @property {Element} [viewSwitch] One button that changes how the board is drawn.
 * @property {Element} prompt A player's upper row: what to do next.
 * @property {Element} tools A player's lower row.
 * @property {() => Switch[]} [switches] For the menu.
 * @property {(event: KeyboardEvent) => void} [onKey] Gets the keys, wherever the focus is.
 * @property {(scene: Scene) => void} show Is called often, and mostly with nothing new.
 */

/** @typedef {{text: string, brief?: string, sound?: Sound}} Telling `brief` fits a phone's line. */

/**
 * @typedef {object} Game
 * @property {string} tagline
 * @property {string} goal Shown before the first move.
 * @property {string[]} sides What each seat is called, if anything.
 * @property {Record<string, string>} rules By heading.
 * @property {() => Element} cover
 * @property {(context: BoardContext) => Board} createBoard
 * @property {(context: BoardContext) => Board[]} [publicBoards] For the big screen, if the game has secrets:
 *   what both players know of each seat.
 * @property {string[]} [randomStartSettings] Those that a saved start leaves unused.
 * @property {() => {name: string, label: string, start: object}[]} [starts] Saved ones to offer.
 * @property {(start: Record<string, unknown>) => string | null} [startProblem]
 *   What is wrong with the file of a saved start, worded to follow its name.
 * @property {(state: State, mover: number, voice: Voice) => Telling} tell
 *   Of a lost move it tells only what followed.
 * @property {(action: string) => string} actionText In the imperative.
 * @property {(state: State, voice: Voice) => string} [tellEnd] How that move lost the match, or ''.
 */

/** @type {Map<string, Game>} */
export const GAMES = new Map([
  ['blindsearch', blindsearch],
  ['laserwars', laserwars],
]);

/** @param {string} name */
export const gameNamed = (name) => GAMES.get(name) ?? plain;

/** @type {(game: Game, states: State[], ply: number, voice: Voice) => Telling} */
export function narrate(game, states, ply, voice) {
  const mover = states[ply - 1].turn ?? 0;
  const telling = game.tell(states[ply], mover, voice);
  const isLost = states[ply].events.some(({ event }) => event === 'timeout');

  return isLost ? { text: `${voice.who(mover)} ran out of time. ${telling.text}`.trim() } : telling;
}
