// What the browser remembers of lessons and puzzles, among its preferences.
import { preferences } from '../storage.js';

/** @type {(game: string) => string[]} The names of the lessons that are done. */
export const lessonsDone = (game) =>
  preferences.get(`${game}.lessons`, '').split(' ').filter(Boolean);

/** @type {(game: string, name: string) => void} */
export const markLessonDone = (game, name) =>
  preferences.set(`${game}.lessons`, [...new Set([...lessonsDone(game), name])].join(' '));

export const lessonOffer = {
  isDue: () => !preferences.get('lessons_offered', false),
  dismiss: () => preferences.set('lessons_offered', true),
};

/** @param {string} game */
export const streakOf = (game) => ({
  now: preferences.get(`${game}.streak`, 0),
  best: preferences.get(`${game}.best_streak`, 0),
});

/** @type {(game: string, length: number) => void} */
export function setStreak(game, length) {
  preferences.set(`${game}.streak`, length);
  preferences.set(`${game}.best_streak`, Math.max(length, streakOf(game).best));
}

export const dailyPuzzle = {
  /** @type {(game: string, day: string) => boolean} */
  isSolved: (game, day) => preferences.get(`${game}.daily`, '') === day,
  /** @type {(game: string, day: string) => void} */
  markSolved: (game, day) => preferences.set(`${game}.daily`, day),
};
