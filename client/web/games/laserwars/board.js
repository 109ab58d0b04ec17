// Laserwars' grid. A first tap proposes a move and shows what would follow; Play, or a second
// tap that is not part of a double tap, plays it. A move that loses the ship asks once more.
/** @import { GameEvent } from '../../types.js' */
/** @import { Host, Scene } from '../games.js' */
/** @import { View } from './art.js' */
import { button, confirmFirst, glyph, iconButton, segments } from '../../ui/controls.js';
import { el, fill, svg } from '../../ui/dom.js';
import { markFresh } from '../../ui/guards.js';
import { announce } from '../../ui/notices.js';
import { Asker } from '../asker.js';
import { Grid } from '../grid.js';
import { beamArt, piecesArt, shipArt, tilesArt } from './art.js';
import { actionTexts, contentsOf, outlook } from './words.js';

/** @typedef {{action: string, events: GameEvent[], view: View}} Preview */

/** @typedef {{label: string, name: string, key: string, path: string, hint?: string}} Tool */

const NO_PREVIEW = 'The server has not said what this move does. It could destroy your own ship.';

/** @type {Record<string, Tool>} */
const TOOLS = {
  slash: {
    label: 'Mirror',
    name: 'Slash mirror',
    key: '/',
    path: 'M5 19L19 5',
    hint: 'Tap a square to try a mirror there.',
  },
  backslash: {
    label: 'Mirror',
    name: 'Backslash mirror',
    key: '\\',
    path: 'M5 5l14 14',
    hint: 'Tap a square to try a mirror there.',
  },
  remove: {
    label: 'Remove',
    name: 'Remove a mirror',
    key: 'x',
    path: 'M5 7h14M10 4h4M7 7l1 13h8l1-13',
    hint: 'Tap one of your mirrors.',
  },
  move: {
    label: 'Move',
    name: 'Move the ship',
    key: 'm',
    hint: 'Tap a square beside your ship.',
    path: 'M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3',
  },
  left: { label: 'Left', name: 'Turn left', key: 'l', path: 'M4 4v6h6M4.5 10A8 8 0 1 1 6 17.5' },
  right: {
    label: 'Right',
    name: 'Turn right',
    key: 'r',
    path: 'M20 4v6h-6M19.5 10A8 8 0 1 0 18 17.5',
  },
};

/** @type {(tool: string, square: string) => string} */
const actionOf = (tool, square) =>
  tool.endsWith('slash') ? `mirror ${square} ${tool}` : `${tool} ${square}`;

/** @param {GameEvent[]} events */
const blasted = (events) => [...new Set(events.flatMap((event) => event.squares ?? []))];

/**
 * So that a mirror that would go up in its own blast still shows.
 * @type {(action: string, view: View, owner: number | null) => View}
 */
function withMirrorOf(action, view, owner) {
  const [verb, at, tilt] = action.split(' ');
  return verb === 'mirror' ? { ...view, mirrors: [...view.mirrors, { at, tilt, owner }] } : view;
}

export class LaserBoard {
  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    /** @type {Scene<View> | null} */
    this.scene = null;
    /** @type {Set<string>} */
    this.legal = new Set();
    this.tool = 'slash';
    /** @type {string | null} The action that a second tap plays. */
    this.proposed = null;
    /** @type {string | null} */
    this.hovered = null;
    /** @type {Preview | null | undefined} Of the action that is proposed or hovered. */
    this.preview = null;
    this.spoken = '';
    this.asker = new Asker(host, () => this.draw());

    this.layers = {
      marks: svg('g'),
      blasts: svg('g'),
      beams: svg('g'),
      lost: svg('g', { class: 'faded' }),
      pieces: svg('g'),
      ships: svg('g'),
    };
    /** @type {Grid | null} Made once its size is known. */
    this.grid = null;
    this.surface = el('div');
    this.viewSwitch = el('div');
    this.prompt = el('div', { class: 'prompt laserwars' });
    this.tools = el('div', { class: 'tools laserwars' });
  }

  /** @param {Scene<View>} scene */
  show(scene) {
    const isNewPly = scene.state.ply !== this.scene?.state.ply;

    if (isNewPly) {
      this.proposed = this.hovered = null;
      if (!this.tool.endsWith('slash')) this.tool = 'slash';
    }
    this.scene = scene;
    this.legal = new Set(scene.legal);
    if (!this.grid) {
      this.grid = new Grid('laserwars', scene.state.view.size, Object.values(this.layers), {
        pick: (square) => this.pick(square),
        cancel: () => this.propose(null),
        hover: (square) => this.hover(square),
        key: (key) => this.onLetter(key),
      });
      this.surface.append(this.grid.element);
    }
    this.draw();
    if (isNewPly) this.grid.reveal(this.squareOfInterest());
  }

  /** Where the proposed move is, or else the last one, or else the viewer's ship. */
  squareOfInterest() {
    const { states = [], state } = this.scene ?? {};

    if (this.proposed || !state?.action) return this.squareOf(this.proposed ?? 'rotate');
    return this.squareOf(state.action, states[state.ply - 1].turn);
  }

  /**
   * The square that an action is aimed at. A turn is aimed at the ship.
   * @param {string} action
   * @param {number | null} [seat] Whose action it is.
   */
  squareOf(action, seat = this.host.seat) {
    const [verb, where] = action.split(' ');
    return verb === 'rotate' ? (this.scene?.state.view.ships[seat ?? 0].at ?? '') : where;
  }

  /**
   * What the tool in hand does there. Any tool can remove a mirror that it has no other use for.
   * @param {string} square
   */
  actionAt(square) {
    return (
      [actionOf(this.tool, square), actionOf('remove', square)].find((action) =>
        this.legal.has(action),
      ) ?? null
    );
  }

  /** @param {string | null} action */
  propose(action) {
    this.proposed = action;
    this.hovered = null;
    this.draw();
    if (!action || !this.grid) return;
    this.grid.reveal(this.squareOf(action));
    markFresh(this.grid.cells.get(this.squareOf(action)) ?? this.surface);
  }

  /** @param {string | null} square */
  hover(square) {
    if (square === this.hovered) return;
    this.hovered = square;
    if (this.legal.size > 0) this.draw();
  }

  /** @param {string} square */
  pick(square) {
    if (this.legal.size === 0) return;
    if (this.proposed && square === this.squareOf(this.proposed)) {
      this.play();
    } else if (square === this.squareOf('rotate')) {
      this.takeTool(this.tool === 'move' ? 'slash' : 'move');
    } else {
      this.propose(this.actionAt(square));
    }
  }

  play() {
    const { proposed, preview } = this;
    const send = () =>
      proposed && proposed === this.proposed && this.legal.has(proposed) && this.host.act(proposed);

    if (preview === undefined) return; // not before the player could see what it does
    if (!preview) confirmFirst('Play without a preview?', NO_PREVIEW, 'Play it', send);
    else if (preview.view.ships[this.host.seat ?? 0].alive) send();
    else confirmFirst('Destroy your own ship?', 'This move ends the match.', 'Play it', send);
  }

  /** @param {string} tool */
  takeTool(tool) {
    if (tool === 'left' || tool === 'right') return this.propose(`rotate ${tool}`);

    const again = this.proposed && actionOf(tool, this.squareOf(this.proposed));
    this.tool = tool;
    this.propose(again && this.legal.has(again) ? again : null);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    this.grid?.onKey(event);
  }

  /** @param {string} key */
  onLetter(key) {
    const tool = Object.keys(TOOLS).find((name) => TOOLS[name].key === key);

    if (!tool || this.legal.size === 0) return false;
    this.takeTool(tool);
    if (this.proposed) this.grid?.moveCursor(this.squareOf(this.proposed));
    else announce(TOOLS[tool].name);
    return true;
  }

  draw() {
    if (!this.scene || !this.grid) return;
    const { state } = this.scene;
    const action = this.proposed ?? (this.hovered && this.actionAt(this.hovered));
    /** @type {Preview | null | undefined} */
    const preview = action && this.asker.answer(state, { ask: 'preview', action });
    const contents = contentsOf(state.view, this.host.voice);

    this.preview = preview;
    this.drawPosition(this.scene, preview || null);
    this.drawMarks(this.scene, action);
    this.grid.describe(
      (square) => contents.get(square) ?? [],
      (square) => Boolean(this.actionAt(square)),
    );
    fill(this.prompt, this.hint(action, preview));
    fill(this.tools, this.toolbar());
    fill(this.viewSwitch, this.zoomSwitch(this.grid));
  }

  /**
   * @param {Scene<View>} scene
   * @param {Preview | null} preview
   */
  drawPosition({ states, state }, preview) {
    const { view, events } = preview ?? state;
    /** @type {(of: View, seat: number) => string[]} */
    const path = (of, seat) => [of.ships[seat].at, ...of.beams[seat]];
    const before = states[state.ply - 1]?.view;

    fill(this.layers.blasts, tilesArt(blasted(events), preview ? 'threatened' : 'blasted'));
    fill(
      this.layers.beams,
      [0, 1].flatMap((seat) =>
        String(path(view, seat)) === String(path(state.view, seat))
          ? [beamArt(path(view, seat), seat, 'live')]
          : [
              beamArt(path(state.view, seat), seat, 'faded'),
              beamArt(path(view, seat), seat, 'planned'),
            ],
      ),
    );
    fill(
      this.layers.lost,
      preview && piecesArt(withMirrorOf(preview.action, state.view, state.turn)),
    );
    fill(this.layers.pieces, piecesArt(view));
    fill(
      this.layers.ships,
      view.ships.map((ship, seat) =>
        // The viewer's own step has been seen already, as a preview.
        shipArt(
          ship,
          seat,
          this.host.players[seat].look,
          seat === this.host.seat ? undefined : before?.ships[seat].at,
        ),
      ),
    );
  }

  /**
   * @param {Scene<View>} scene
   * @param {string | null} action
   */
  drawMarks({ state }, action) {
    const [verb, where] = state.action?.split(' ') ?? [];
    const changed = [
      ...(where && verb !== 'rotate' ? [where] : []),
      ...state.events.flatMap(({ at }) => at ?? []),
    ];
    const options = [...this.legal]
      .filter((legal) => legal.startsWith(`${this.tool} `))
      .map((legal) => this.squareOf(legal));

    fill(
      this.layers.marks,
      tilesArt(changed, 'changed'),
      tilesArt(options, 'option'),
      tilesArt(action ? [this.squareOf(action)] : [], this.proposed ? 'proposed' : 'option'),
    );
  }

  /**
   * @param {string | null} action
   * @param {Preview | null | undefined} preview
   */
  hint(action, preview) {
    const result = preview && this.legal.size > 0 ? outlook(preview, this.host.seat ?? 0) : null;
    const idle = this.legal.size > 0 ? TOOLS[this.tool].hint : this.scene?.waitText;
    const text =
      action && this.legal.size > 0
        ? `${actionTexts(action)[0]}${result ? `: ${result.text}` : '.'}`
        : idle;

    if (this.proposed && result && text !== this.spoken)
      announce(`${text} Choose it again to play.`);
    this.spoken = this.proposed && result ? (text ?? '') : '';
    return [
      el('p', { class: 'hint', 'data-mood': result?.mood }, text),
      button('Play', () => this.play(), {
        class: 'primary',
        disabled: !this.proposed || preview === undefined || this.legal.size === 0,
      }),
    ];
  }

  toolbar() {
    const turn = this.proposed?.startsWith('rotate') && this.proposed.split(' ')[1];
    const canRemove = [...this.legal].some((action) => action.startsWith('remove'));

    return segments(
      'Tool',
      Object.entries(TOOLS).map(([value, { label, name, key, path }]) => ({
        value,
        label: [glyph(path), el('small', {}, label)],
        attributes: {
          'aria-label': name,
          title: `${name} (${key.toUpperCase()})`,
          disabled: this.legal.size === 0 || (value === 'remove' && !canRemove),
        },
      })),
      turn || this.tool,
      (tool) => this.takeTool(tool),
    );
  }

  /** @param {Grid} grid */
  zoomSwitch(grid) {
    const toggle = () => {
      grid.toggleZoom(this.squareOfInterest());
      this.draw();
    };
    return grid.isZoomed
      ? iconButton('zoomOut', 'Show the whole grid', toggle, { 'data-key': 'zoom' })
      : iconButton('zoomIn', 'Zoom in', toggle, { 'data-key': 'zoom' });
  }
}
