/** @import { Game } from '../games.js' */
import { cover } from '../squares.js';
import { beamArt, piecesArt, shipArt } from './art.js';
import { LaserBoard } from './board.js';
import { keptDraft } from './draft.js';
import { gridFileProblem, sampleGrids } from './grid-file.js';
import { SIDES, actionTexts, tell, tellEnd } from './words.js';

/** @type {Game} */
export const laserwars = {
  tagline: 'Bend your laser with mirrors, and stay out of theirs.',
  goal: 'Bend your beam onto the other ship.',
  sides: SIDES,
  rules: {
    'The goal': `Both lasers are always on. Get your beam to the other ship and you win; end your
      move in the other beam and you lose. Your own beam cannot hurt you.`,
    'Your turn': `Do one thing: put a mirror on an empty square, take away one of your own
      mirrors, turn your ship a quarter, or step to a neighbouring square. Stepping on a mirror or
      a bomb clears it safely.`,
    Beams: `A beam has energy for only a few squares, but each mirror that it meets adds more.
      Mirrors of any colour turn both beams, on either side. Beams cross freely, and stop at a
      block.`,
    Bombs: `A beam that reaches a bomb sets it off. The blast reaches two squares straight and
      one diagonally, destroys mirrors and ships, and sets off other bombs. Blocks survive it, but
      shield nothing. If both ships go, it is a draw. Some matches also let mirrors, bombs and
      blocks appear by chance, though never in a beam.`,
    Threats: `A beam can reach your ship only along the four paths out of it. With threats on, in
      the menu, the board dots those paths, and draws any shot that could hit you next move.`,
    'On the board': `Choose a tool and tap a square to see what would happen; then tap Play,
      or the square again. With a keyboard: arrows and Enter, / and \\ for a mirror, X to remove, M
      to move, L and R to turn, T for threats, and Escape to cancel.`,
  },
  cover: () =>
    cover(
      'laserwars',
      9,
      4,
      beamArt(['A3', 'D3', 'D2', 'F2'], 0, 'live'),
      beamArt(['I2', 'H2', 'H3', 'F3', 'F4'], 1, 'live'),
      piecesArt({
        mirrors: [
          { at: 'D3', tilt: 'slash', owner: 0 },
          { at: 'D2', tilt: 'slash', owner: null },
          { at: 'H2', tilt: 'slash', owner: 1 },
          { at: 'H3', tilt: 'slash', owner: 1 },
          { at: 'F3', tilt: 'slash', owner: null },
        ],
        bombs: ['B2'],
        blocks: ['E4', 'G1'],
      }),
      shipArt({ at: 'A3', facing: 'E', alive: true }, 0, 'dart'),
      shipArt({ at: 'I2', facing: 'W', alive: true }, 1, 'rocket'),
    ),
  createBoard: (context) => new LaserBoard(context),
  randomStartSettings: ['mirrors', 'bombs', 'blocks'],
  starts() {
    const start = keptDraft.recall();
    return [
      ...sampleGrids(),
      ...(start ? [{ name: 'draft', label: 'From the editor', start }] : []),
    ];
  },
  startProblem: gridFileProblem,
  tell,
  tellEnd,
  actionText: (action) => actionTexts(action)[0],
};
