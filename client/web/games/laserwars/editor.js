// The grid editor. The server draws the beams, and says why a grid cannot be played.
/** @import { App } from '../../app.js' */
/** @import { GameInfo } from '../../types.js' */
/** @import { View } from './art.js' */
/** @import { Draft } from './draft.js' */
/** @import { Tool } from './tools.js' */
import { Frame } from '../../learn/frame.js';
import { isRefusal } from '../../net/session.js';
import { openNewMatch } from '../../screens/new-match.js';
import { button, iconButton, segments } from '../../ui/controls.js';
import { el, fill, svg } from '../../ui/dom.js';
import { download } from '../../ui/files.js';
import { markFresh } from '../../ui/guards.js';
import { speak, complain } from '../../ui/notices.js';
import { Voice, problemText } from '../../ui/words.js';
import { Squares } from '../squares.js';
import { beamArt, beamOf, piecesArt, shipArt } from './art.js';
import { keptDraft, newDraft, withThing } from './draft.js';
import { gridFileText, viewOfGrid } from './grid-file.js';
import { openGridChooser } from './grid-chooser.js';
import { MIRROR_TOOLS, toolChoice } from './tools.js';
import { SIDES, contentsOf } from './words.js';

const UNDO_MAX = 200;
const SHIP_PATH = 'M12 3l8 18-8-4-8 4z';
/** @type {Record<string, Tool>} */
const TOOLS = {
  ...MIRROR_TOOLS,
  bombs: {
    label: 'Bomb',
    name: 'Bomb',
    key: 'b',
    path: 'M4 14a7 7 0 1 0 14 0 7 7 0 1 0-14 0M16 9l4-5',
  },
  blocks: { label: 'Block', name: 'Block', key: 'k', path: 'M5 5h14v14H5z' },
  red: { label: 'Red', name: 'Red ship', key: '1', path: SHIP_PATH },
  green: { label: 'Green', name: 'Green ship', key: '2', path: SHIP_PATH },
};
const OWNERS = [null, 0, 1];
const VOICE = new Voice(
  SIDES.map((name) => ({ name, bot: false })),
  null,
);

export class Editor {
  /**
   * @param {App} app
   * @param {GameInfo} info
   */
  constructor(app, info) {
    this.app = app;
    this.info = info;
    this.draft =
      keptDraft.recall() ?? newDraft(info.settings.find(({ name }) => name === 'size')?.default);
    /** @type {Draft[]} */
    this.earlier = [];
    this.tool = 'slash';
    /** @type {number | null} Whose the new mirrors are. */
    this.owner = null;
    /** @type {{view?: View, problem?: string}} The server's last word. */
    this.checked = {};
    this.layers = { beams: svg('g'), pieces: svg('g'), ships: svg('g') };
    /** @type {Squares | null} */
    this.squares = null;
    this.undoButton = iconButton('undo', 'Undo', () => this.undo());
    this.frame = new Frame(app, info.name, (event) => this.squares?.onKey(event), [
      this.undoButton,
      button('Open', () =>
        openGridChooser(app, info, this.draft.size, (draft) => this.change(draft)),
      ),
    ]);
    this.element = this.frame.element;
    this.upper = el('div', { class: 'tools' });
    this.lower = el('div', { class: 'tools laserwars' });
    this.frame.panel.append(this.upper, this.lower);
  }

  open() {
    this.frame.open();
    this.draw();
  }

  connected() {
    this.check();
  }

  close() {
    this.frame.close();
  }

  /** @param {Draft} draft */
  change(draft) {
    if (JSON.stringify(draft) === JSON.stringify(this.draft)) return;
    this.earlier = [...this.earlier.slice(1 - UNDO_MAX), this.draft];
    this.show(draft);
  }

  undo() {
    const draft = this.earlier.pop();
    if (draft) this.show(draft);
  }

  /** @param {Draft} draft */
  show(draft) {
    if (draft.size !== this.draft.size) this.checked = {};
    this.draft = draft;
    keptDraft.keep(draft);
    this.draw();
    this.check();
  }

  async check() {
    const { draft } = this;
    const outcome = await viewOfGrid(this.app.link, draft).then(
      (view) => ({ view }),
      (error) => !isRefusal(error, 'offline') && { problem: problemText(error) },
    );

    if (draft !== this.draft || !this.element.isConnected) return;
    this.checked = outcome || {};
    if (this.checked.problem) speak(this.checked.problem);
    this.draw();
  }

  /** @type {(thing: string, square: string) => void} */
  put(thing, square) {
    try {
      this.change(withThing(this.draft, thing, square, this.owner));
    } catch (error) {
      complain(error);
    }
  }

  /** @param {string} tool */
  takeTool(tool) {
    this.tool = tool;
    this.draw();
  }

  nextOwner() {
    this.owner = OWNERS[(OWNERS.indexOf(this.owner) + 1) % OWNERS.length];
    this.draw();
  }

  /** @param {string} key */
  onLetter(key) {
    const tool =
      key === 'x' ? 'remove' : Object.keys(TOOLS).find((name) => TOOLS[name].key === key);

    if (tool) this.takeTool(tool);
    else if (key === 'c') this.nextOwner();
    else if (key === 'u') this.undo();
    else if (key === 'delete' || key === 'backspace')
      this.put('remove', this.squares?.cursor ?? '');
    else return false;
    return true;
  }

  /** @param {number} size */
  squaresOfSize(size) {
    if (this.squares?.size === size) return this.squares;
    this.squares = new Squares('laserwars', size, Object.values(this.layers), {
      pick: (square) => this.put(this.tool, square),
      cancel: () => {},
      key: (key) => this.onLetter(key),
    });
    this.frame.surface.replaceChildren(this.squares.element);
    this.upper.replaceChildren(); // or fill() would keep the old board's zoom switch
    markFresh(this.frame.surface);
    return this.squares;
  }

  draw() {
    const { draft, layers, frame } = this;
    const { view, problem } = this.checked;
    const squares = this.squaresOfSize(draft.size);
    const ships = draft.ships.map((ship) => ({ ...ship, alive: true }));
    const contents = contentsOf({ ...draft, ships, beams: view?.beams ?? [] }, VOICE);
    const advice = `${view ? 'This grid can be played, and red moves first. ' : ''}Choose a thing, and tap a square. Placing it twice removes it, or turns a ship.`;

    fill(layers.beams, view && [0, 1].map((seat) => beamArt(beamOf(view, seat), seat, 'live')));
    fill(layers.pieces, piecesArt(draft));
    fill(
      layers.ships,
      ships.map((ship, seat) => shipArt(ship, seat, undefined)),
    );
    squares.describe(
      (square) => contents.get(square) ?? [],
      () => true,
    );
    frame.setHeading('Grid editor', `${draft.size} × ${draft.size}`);
    frame.card.dataset.verdict = problem ? 'wrong' : 'open';
    fill(frame.card, el('p', {}, problem ? `This grid cannot be played. ${problem}` : advice));
    this.undoButton.disabled = this.earlier.length === 0;
    fill(this.upper, this.buttons(squares));
    fill(
      this.lower,
      segments(
        'Tool',
        Object.entries(TOOLS).map(([value, tool]) => toolChoice(value, tool)),
        this.tool,
        (tool) => this.takeTool(tool),
      ),
    );
  }

  /** @param {Squares} squares */
  buttons(squares) {
    const disabled = !this.checked.view;
    const colour = this.owner === null ? 'blue' : SIDES[this.owner];

    return [
      squares.zoomSwitch(
        () => squares.cursor,
        () => this.draw(),
      ),
      iconButton('bin', 'Remove', () => this.takeTool('remove'), {
        'aria-pressed': String(this.tool === 'remove'),
      }),
      button(['Mirrors ', el('small', {}, colour)], () => this.nextOwner(), {
        class: 'two-lines',
        'data-key': 'owner',
      }),
      iconButton('download', 'Download', () => download('grid.json', gridFileText(this.draft)), {
        disabled,
      }),
      button('Play it', () => openNewMatch(this.app, this.info, 'computer', 'draft'), {
        class: 'primary',
        disabled,
      }),
    ];
  }
}
