// The lower row of a finished match: the replay's steps, and where to go from there.
/** @import { PlayView } from './play.js' */
import { tournamentHash } from '../address.js';
import { fork, openPlayFromHere } from '../learn/fork.js';
import { button } from '../ui/controls.js';
import { rematchSender } from './menu.js';

/** @param {PlayView} view */
function reviewButtons(view) {
  const { app, match, review, replay } = view;
  const tryAgain = () => fork(app, match, { ply: view.state.ply, seat: view.state.turn ?? 0 });
  const close = () => {
    review.isOpen = false;
    replay.jump(Infinity);
  };

  return [
    button('Turning point', () => replay.jump(review.turningPoint ?? 0), {
      disabled: review.turningPoint === null,
    }),
    button('Try again', tryAgain, { class: 'primary', disabled: view.state.turn === null }),
    button('Done', close),
  ];
}

/** @param {PlayView} view */
function openReview(view) {
  const { review, replay } = view;
  const from = view.state.ply;

  replay.pause();
  // A viewer who has gone to another move meanwhile is left there.
  review.open(() => view.state.ply === from && replay.jump(review.highlight));
  view.draw();
}

/** @param {PlayView} view */
export function afterButtons(view) {
  const { app, match, review, state, states } = view;
  const hasBot = Boolean(app.infoOf(match.state.game)?.levels.length);
  const { tournament } = match;
  const isAtOwnEnd = match.isPlayer && state === states.at(-1);
  const goBack = () => app.go(tournament ? tournamentHash(tournament) : '');

  if (review.isOpen) return reviewButtons(view);
  const reviewButton = button('Review', () => openReview(view), {
    disabled: !hasBot || states.length < 2,
  });
  if (tournament && isAtOwnEnd)
    return [reviewButton, button('Tournament', goBack, { class: 'primary' })];
  return [
    reviewButton,
    isAtOwnEnd
      ? button('Rematch', rematchSender(app, match), { class: 'primary' })
      : button('Play from here', () => openPlayFromHere(app, match, view.state.ply), {
          class: 'primary',
          disabled: !hasBot || state.turn === null,
        }),
    button(tournament ? 'Back' : 'Lobby', goBack),
  ];
}
