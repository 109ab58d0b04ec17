/** @import { Game } from '../games.js' */
import { cover } from '../squares.js';
import { heat, shipArt, shotArt } from './art.js';
import { SeaBoard } from './board.js';
import { SIDES, actionText, tell } from './words.js';

/** @type {Game} */
export const blindsearch = {
  tagline: 'Hunt a hidden fleet by the waves that your shots make.',
  goal: 'Find and sink the three hidden ships.',
  sides: SIDES,
  rules: {
    'The goal': `Each side hides three ships in the same small sea. Sink all three of your
      opponent’s to win. The battleship has 6 life and power 3, the cruiser 5 and 2, and the
      destroyer 4 and 1.`,
    'Your turn': `One ship either sails to a neighbouring square, diagonals included, or fires at
      a neighbouring square or its own, with any power up to its own. Two of your ships cannot
      share a square, but an enemy can be right under you. Your shots never hurt your own ships.`,
    'What a shot tells': `A hit takes as much life as the shot’s power. A high wave means that the
      square is empty, but an enemy is on one of the eight around it. No wave means that all nine
      are clear.`,
    'What you give away': `When you sail, your opponent hears which ship and in which direction.
      When you fire, they hear the square and the power, so they know that you are near. A weak
      shot hides which ship fired it.`,
    'The sonar': `It shows, for each square, the share of the fleets still possible that have a
      ship there. It uses only what both players have heard, so you can also see how much your
      opponent knows of you.`,
    'On the board': `Tap a ship once to move it, twice to fire, and again to lower the power. Then
      tap a marked square; any other square cancels. To fire at a square where you have a ship, tap
      Under first. With a keyboard: arrows and Enter, B, C or D for a ship, M to move, F to fire, 1
      to 3 for the power, O to fire under your ship at the cursor, S for the sonar, and Escape to
      cancel.`,
  },
  cover: () =>
    cover(
      'blindsearch',
      7,
      3,
      Object.entries({ D1: 0.2, E1: 0.45, F1: 0.7, F2: 0.9, F3: 0.35, G2: 0.3 }).map(
        ([square, share]) => heat(square, share),
      ),
      shotArt({ event: 'fire', seat: 0, at: 'E2', result: 'high_wave' }, { isNewest: true }),
      shipArt({ ship: 'battleship', max_life: 6, power: 3, afloat: true, life: 6 }, 'D2', 0),
      shipArt({ ship: 'cruiser', max_life: 5, power: 2, afloat: true, life: 3 }, 'B2', 0),
    ),
  createBoard: (context) => new SeaBoard(context),
  publicBoards: (context) => [0, 1].map((seat) => new SeaBoard(context, seat)),
  tell,
  actionText,
};
