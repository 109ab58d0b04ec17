// What a Laserwars board draws on its grid: the position or its preview, the dangers and the marks.
/** @import { State } from '../../types.js' */
/** @import { BoardContext, Scene } from '../games.js' */
/** @import { View } from './art.js' */
/** @import { Preview, Threats, ThreatSwitch } from './threats.js' */
import { fill, svg } from '../../ui/dom.js';
import { beamArt, beamOf, pathsArt, piecesArt, shipArt, tilesArt } from './art.js';
import { blasted, lossArt, threatArt } from './threats.js';

/**
 * So that a mirror that would go up in its own blast still shows.
 * @type {(action: string, view: View, owner: number | null) => View}
 */
function withMirrorOf(action, view, owner) {
  const [verb, at, tilt] = action.split(' ');
  return verb === 'mirror' ? { ...view, mirrors: [...view.mirrors, { at, tilt, owner }] } : view;
}

export class Layers {
  /** @param {BoardContext} context */
  constructor(context) {
    this.context = context;
    /** From the bottom up. */
    this.groups = {
      marks: svg('g'),
      blasts: svg('g'),
      paths: svg('g'),
      beams: svg('g'),
      dangers: svg('g'),
      lost: svg('g', { class: 'faded' }),
      pieces: svg('g'),
      ships: svg('g'),
    };
  }

  /**
   * @param {Scene<View>} scene
   * @param {Preview | null} preview
   */
  drawPosition({ states, state }, preview) {
    const { view, events } = preview ?? state;
    const before = states[state.ply - 1]?.view;

    fill(this.groups.blasts, tilesArt(blasted(events), preview ? 'threatened' : 'blasted'));
    fill(
      this.groups.beams,
      [0, 1].flatMap((seat) =>
        String(beamOf(view, seat)) === String(beamOf(state.view, seat))
          ? [beamArt(beamOf(view, seat), seat, 'live')]
          : [
              beamArt(beamOf(state.view, seat), seat, 'faded'),
              beamArt(beamOf(view, seat), seat, 'planned'),
            ],
      ),
    );
    fill(
      this.groups.lost,
      preview && piecesArt(withMirrorOf(preview.action, state.view, state.turn)),
    );
    fill(this.groups.pieces, piecesArt(view));
    fill(
      this.groups.ships,
      view.ships.map((ship, seat) =>
        // The viewer's own step has been seen already, as a preview.
        shipArt(
          ship,
          seat,
          this.context.players[seat].look,
          seat === this.context.seat ? undefined : before?.ships[seat].at,
        ),
      ),
    );
  }

  /**
   * @param {State<View>} state
   * @param {Preview | null} preview
   * @param {Threats | null} threats
   * @param {ThreatSwitch} threatSwitch
   */
  drawDangers(state, preview, threats, { showsPaths, warns }) {
    const seat = this.context.seat ?? 0;
    const { ships } = (preview ?? state).view;

    fill(this.groups.paths, showsPaths && threats && pathsArt(ships[seat].at, threats.paths));
    fill(
      this.groups.dangers,
      lossArt(state),
      warns &&
        threats?.example &&
        threatArt(threats.example, 1 - seat, this.context.players[1 - seat].look),
    );
  }

  /**
   * The squares that the last move changed, under the marks of the player's choice.
   * @type {(state: State<View>, ...marks: SVGElement[][]) => void}
   */
  drawMarks({ action, events }, ...marks) {
    const [verb, where] = action?.split(' ') ?? [];
    const changed = [
      ...(where && verb !== 'rotate' ? [where] : []),
      ...events.flatMap(({ at }) => at ?? []),
    ];

    fill(this.groups.marks, tilesArt(changed, 'changed'), ...marks);
  }
}
