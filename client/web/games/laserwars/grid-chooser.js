// Which grid to edit: a new one, a sample or a file.
/** @import { App } from '../../app.js' */
/** @import { GameInfo } from '../../types.js' */
/** @import { Draft } from './draft.js' */
import { button, field, fileInput, form, numberInput, problemLine } from '../../ui/controls.js';
import { closeDialogs, openDialog } from '../../ui/dialogs.js';
import { el, fill } from '../../ui/dom.js';
import { readJsonFile } from '../../ui/files.js';
import { problemText } from '../../ui/words.js';
import { draftOf, newDraft } from './draft.js';
import { gridFileProblem, sampleGrids, viewOfGrid } from './grid-file.js';

/**
 * @param {App} app
 * @param {GameInfo} info
 * @param {number} size To offer for a new one.
 * @param {(draft: Draft) => void} choose
 */
export function openGridChooser(app, info, size, choose) {
  const { min, max } = info.settings.find(({ name }) => name === 'size') ?? {};
  const side = numberInput({ name: 'size', value: size, min, max, required: true });
  const chooser = fileInput('grid');
  const problem = problemLine();

  /** @param {Draft} draft */
  function finish(draft) {
    closeDialogs();
    choose(draft);
  }

  /**
   * The server reads it, since a file may spell things in several ways. With the least energy, it
   * also reads most grids that cannot be played as they are.
   * @type {(grid: any, source: string) => Promise<void>}
   */
  const load = (grid, source) =>
    viewOfGrid(app.link, grid, { start_energy: 1, mirror_energy: 0 }).then(
      (view) => finish(draftOf(view, grid.description)),
      (error) => fill(problem, `${source}: ${problemText(error)}`),
    );

  chooser.addEventListener('change', () => {
    const file = chooser.files?.[0];
    if (!file) return;
    readJsonFile(file, gridFileProblem).then(
      (grid) => load(grid, `The file ${file.name}`),
      (error) => fill(problem, problemText(error)),
    );
  });
  openDialog(
    'Open a grid',
    el('p', { class: 'muted' }, 'It replaces the grid in the editor. Undo brings that back.'),
    form(
      () => finish(newDraft(side.valueAsNumber)),
      { class: 'joined new-grid' },
      field('Squares a side', side),
      el('button', {}, 'New grid'),
    ),
    el(
      'div',
      { class: 'field' },
      el('span', {}, 'A sample'),
      el(
        'div',
        { class: 'row even' },
        sampleGrids().map(({ label, start }) => button(label, () => load(start, label))),
      ),
    ),
    field('A file', chooser),
    problem,
  );
}
