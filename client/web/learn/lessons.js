// A game's course.
/** @import { App } from '../app.js' */
/** @import { GameInfo, Screen } from '../types.js' */
/** @import { Exercise } from './exercise.js' */
import { isRefusal } from '../net/session.js';
import { openNewMatch } from '../screens/new-match.js';
import { openRules } from '../screens/rules.js';
import { icon, iconButton } from '../ui/controls.js';
import { dialogButton, openDialog } from '../ui/dialogs.js';
import { el } from '../ui/dom.js';
import { problemText } from '../ui/words.js';
import { ExerciseView } from './exercise.js';
import { lessonOffer, lessonsDone, markLessonDone } from './progress.js';

/**
 * @param {App} app
 * @param {GameInfo} info
 * @param {string} [wanted] A lesson's name. Without it, the first that is not done.
 * @returns {Screen}
 */
export function lessonsScreen(app, info, wanted) {
  const game = info.name;
  /** @type {(Exercise & {name: string})[]} */
  let lessons = [];
  let index = 0;
  let isClosed = false;
  const view = new ExerciseView(
    app,
    game,
    {
      record: (outcome) => outcome === 'solved' && markLessonDone(game, lessons[index].name),
      next: () =>
        index + 1 < lessons.length
          ? { label: 'Next lesson', go: () => begin(index + 1) }
          : { label: 'Play the computer', go: () => openNewMatch(app, info, 'computer') },
    },
    iconButton('menu', 'All the lessons', openList),
  );

  /** @param {number} which */
  function begin(which) {
    index = which;
    history.replaceState(null, '', `#/lessons/${game}/${lessons[index].name}`);
    view.frame.setHeading(lessons[index].title, `Lesson ${index + 1} of ${lessons.length}`);
    view.begin(lessons[index]);
  }

  function openList() {
    const doneMark = () =>
      el('span', { class: 'mark', role: 'img', 'aria-label': 'done' }, icon('tick'));

    openDialog(
      `${info.title} lessons`,
      el(
        'div',
        { class: 'menu course' },
        lessons.map(({ name, title }, which) =>
          dialogButton(
            [`${which + 1}. ${title}`, lessonsDone(game).includes(name) && doneMark()],
            () => begin(which),
            {
              'aria-current': which === index && 'step',
            },
          ),
        ),
        dialogButton('Rules', () => openRules(app, game)),
      ),
    );
  }

  async function load() {
    view.frame.setHeading('Lessons', info.title);
    view.wait('Opening the lessons…');
    try {
      ({ lessons } = await app.link.ask('list_lessons', { game }));
    } catch (error) {
      if (!isRefusal(error, 'offline')) view.wait(problemText(error), load);
      return;
    }
    if (isClosed) return;
    if (lessons.length === 0) return view.wait('This game has no lessons.');

    const named = lessons.findIndex(({ name }) => name === wanted);
    const undone = lessons.findIndex(({ name }) => !lessonsDone(game).includes(name));
    begin(named >= 0 ? named : Math.max(undone, 0));
  }

  lessonOffer.dismiss();
  return {
    element: view.frame.element,
    open: () => view.frame.open(),
    connected: () => (lessons.length > 0 ? view.resume() : load()),
    close() {
      isClosed = true;
      view.close();
    },
  };
}
