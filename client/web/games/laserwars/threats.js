// The dangers to a ship, as the server tells them, and the one that destroyed it.
/** @import { GameEvent, State } from '../../types.js' */
/** @import { BoardContext } from '../games.js' */
/** @import { View } from './art.js' */
import { preferences } from '../../storage.js';
import { svg } from '../../ui/dom.js';
import { beamArt, beamOf, piecesArt, shipArt, tilesArt } from './art.js';

/** @typedef {{action: string, events: GameEvent[], view: View, threats?: Threats}} Preview */
/** @typedef {{actions: string[], paths: string[][], example?: Preview}} Threats */

const GENTLE_LEVELS = ['random', 'easy'];

/** Whether a board shows the four paths and the warnings. In a match they go together. */
export class ThreatSwitch {
  /** @param {BoardContext} context */
  constructor({ aids, seat, players }) {
    const level = seat === null ? undefined : players[1 - seat].level;

    /** Remembered for each level, or a reload would give a warning that costs the rating. */
    this.preference = level && `laserwars.threats.${level}`;
    const isOn = level
      ? preferences.get(`${this.preference}`, GENTLE_LEVELS.includes(level))
      : false;
    this.showsPaths = aids?.includes('paths') ?? isOn;
    this.warns = aids?.includes('threats') ?? isOn;
  }

  get isOn() {
    return this.showsPaths || this.warns;
  }

  toggle() {
    this.showsPaths = this.warns = !this.isOn;
    if (this.preference) preferences.set(this.preference, this.isOn);
  }
}

/** @param {GameEvent[]} events */
export const blasted = (events) => [...new Set(events.flatMap((event) => event.squares ?? []))];

/** @param {GameEvent[]} events */
const bombsOf = (events) => events.flatMap((event) => event.bombs ?? []);

/**
 * A beam that set off a bomb has since gone on past its square, so it is cut short there.
 * @type {(outcome: {view: View, events: GameEvent[]}, seat: number) => string[]}
 */
function beamToBomb({ view, events }, seat) {
  const beam = beamOf(view, seat);
  const bombs = bombsOf(events);
  return beam.slice(0, beam.findIndex((square) => bombs.includes(square)) + 1 || undefined);
}

/**
 * The move with which `attacker` would win, and its line.
 * @type {(example: Preview, attacker: number, look: string | undefined) => Element[]}
 */
export function threatArt(example, attacker, look) {
  const [verb, where, tilt] = example.action.split(' ');
  const ship = example.view.ships[attacker];
  const mirrors = [{ at: where, tilt, owner: attacker }];
  const ghost =
    verb === 'mirror'
      ? piecesArt({ mirrors, bombs: [], blocks: [] })
      : shipArt(ship, attacker, look);

  return [
    ...tilesArt(blasted(example.events), 'threatened'),
    ...tilesArt([verb === 'rotate' ? ship.at : where], 'danger'),
    beamArt(beamToBomb(example, attacker), attacker, 'threat'),
    svg('g', { class: 'ghost' }, ghost),
  ];
}

/**
 * What destroyed a ship on that move: the beam, or the bombs that are now gone.
 * @param {State<View>} state
 */
export function lossArt({ view, events }) {
  return events
    .filter(({ event }) => event === 'destroyed')
    .map(({ seat, by }) =>
      by === 'laser'
        ? beamArt(beamOf(view, 1 - seat), 1 - seat, 'fatal')
        : svg(
            'g',
            { class: 'ghost' },
            piecesArt({ mirrors: [], bombs: bombsOf(events), blocks: [] }),
          ),
    );
}
