// One puzzle after another, harder as the streak grows, or the puzzle of the day.
/** @import { App } from '../app.js' */
/** @import { GameInfo, Message, Screen } from '../types.js' */
import { button } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { problemText } from '../ui/words.js';
import { ExerciseView } from './exercise.js';
import { Job } from './job.js';
import { dailyPuzzle, setStreak, streakOf } from './progress.js';

const PUZZLES_PER_LEVEL = 3;
const DIFFICULTY_MAX = 3;

/**
 * @param {App} app
 * @param {GameInfo} info
 * @param {boolean} isDaily That one has no part in the streak.
 * @returns {Screen}
 */
export function puzzlesScreen(app, { name: game }, isDaily) {
  /** @type {Message | null} */
  let puzzle = null;
  let isSpoiled = false;
  const goToOther = () => app.go(`#/puzzles/${game}${isDaily ? '' : '/daily'}`);
  const view = new ExerciseView(
    app,
    game,
    {
      record,
      next: () =>
        isDaily
          ? { label: 'More puzzles', go: goToOther }
          : { label: 'Next puzzle', go: fetchNext },
    },
    button(
      [isDaily ? 'More ' : 'Daily ', el('small', {}, isDaily ? 'puzzles' : 'puzzle')],
      goToOther,
      { class: 'two-lines' },
    ),
  );
  const job = new Job(
    app.link,
    (result) => {
      puzzle = result;
      isSpoiled = false;
      drawHeading();
      view.begin(result.exercise);
    },
    (cause) => view.wait(problemText(cause), fetchNext),
  );

  function drawHeading() {
    const { now, best } = streakOf(game);
    const day = puzzle?.day ?? '';

    if (isDaily)
      view.frame.setHeading(
        'Daily puzzle',
        dailyPuzzle.isSolved(game, day) && day ? `${day} · solved` : day,
      );
    else view.frame.setHeading(puzzle?.exercise.title ?? 'Puzzles', `Streak ${now} · best ${best}`);
  }

  /** @param {string} outcome */
  function record(outcome) {
    isSpoiled ||= outcome !== 'solved';
    if (!isDaily) setStreak(game, isSpoiled ? 0 : streakOf(game).now + 1);
    else if (outcome === 'solved') dailyPuzzle.markSolved(game, puzzle?.day);
    drawHeading();
  }

  function fetchNext() {
    const difficulty = Math.min(
      DIFFICULTY_MAX,
      1 + Math.floor(streakOf(game).now / PUZZLES_PER_LEVEL),
    );

    puzzle = null;
    drawHeading();
    view.wait('Making a puzzle…');
    job.start('get_puzzle', isDaily ? { game, daily: true } : { game, difficulty });
  }

  return {
    element: view.frame.element,
    open: () => view.frame.open(),
    connected: () => (puzzle ? view.resume() : fetchNext()),
    receive: (message) => job.receive(message),
    close() {
      job.cancel();
      view.close();
    },
  };
}
