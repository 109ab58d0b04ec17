// Choosing a move in Laserwars. A first tap proposes it and shows what would follow; Play, or a
// second tap that is not part of a double tap, plays it. A move that loses the ship asks once more.
/** @import { BoardContext, Scene } from '../games.js' */
/** @import { View } from './art.js' */
/** @import { Tool } from './tools.js' */
/** @import { Preview, Threats } from './threats.js' */
import { ICONS, button, segments } from '../../ui/controls.js';
import { confirmFirst } from '../../ui/dialogs.js';
import { el, fill } from '../../ui/dom.js';
import { markFresh } from '../../ui/guards.js';
import { speak } from '../../ui/notices.js';
import { capital } from '../../wording.js';
import { Asker } from '../asker.js';
import { Squares } from '../squares.js';
import { tilesArt } from './art.js';
import { Layers } from './layers.js';
import { ThreatSwitch } from './threats.js';
import { MIRROR_TOOLS, toolChoice } from './tools.js';
import { actionTexts, contentsOf, outlook, threatText } from './words.js';

const NO_PREVIEW = 'The server has not said what this move does. It could destroy your own ship.';

/** @type {Record<string, Tool>} */
const TOOLS = {
  ...MIRROR_TOOLS,
  remove: {
    label: 'Remove',
    name: 'Remove a mirror',
    key: 'x',
    path: ICONS.bin,
    prompt: 'Tap one of your mirrors.',
  },
  move: {
    label: 'Move',
    name: 'Move the ship',
    key: 'm',
    prompt: 'Tap a square beside your ship.',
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

export class LaserBoard {
  /** @param {BoardContext} context */
  constructor(context) {
    this.context = context;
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
    this.threatSwitch = new ThreatSwitch(context);
    this.asker = new Asker(context, () => this.draw());

    this.layers = new Layers(context);
    /** @type {Squares | null} Made once its size is known. */
    this.squares = null;
    this.surface = el('div');
    this.viewSwitch = el('div');
    this.prompt = el('div', { class: 'prompt laserwars' });
    this.tools = el('div', { class: 'tools laserwars' });
  }

  /** @param {Scene<View>} scene */
  show(scene) {
    const isNewPly = scene.state.ply !== this.scene?.state.ply;
    const advice = (isNewPly || scene.advice !== this.scene?.advice) && scene.advice;

    if (isNewPly) {
      this.proposed = this.hovered = null;
      if (!this.tool.endsWith('slash')) this.tool = 'slash';
    }
    this.scene = scene;
    this.legal = new Set(scene.legal);
    if (advice && this.legal.has(advice)) this.takeAdvice(advice);
    if (!this.squares) {
      this.squares = new Squares(
        'laserwars',
        scene.state.view.size,
        Object.values(this.layers.groups),
        {
          pick: (square) => this.pick(square),
          cancel: () => this.propose(null),
          hover: (square) => this.hover(square),
          key: (key) => this.onLetter(key),
        },
      );
      this.surface.append(this.squares.element);
    }
    this.draw();
    if (isNewPly || advice) this.squares.reveal(this.squareOfInterest());
  }

  /** @param {string} action It is proposed, and so one tap from being played. */
  takeAdvice(action) {
    const [verb, , tilt] = action.split(' ');

    this.proposed = action;
    if (verb !== 'rotate') this.tool = tilt ?? verb;
  }

  switches() {
    const toggle = () => {
      this.threatSwitch.toggle();
      this.draw();
      speak(`Threats ${this.threatSwitch.isOn ? 'on' : 'off'}.`);
    };
    return this.context.seat === null
      ? []
      : [{ name: 'threats', isOn: this.threatSwitch.isOn, toggle }];
  }

  /** Where the proposed or advised move is, or else the last one, or else the viewer's ship. */
  squareOfInterest() {
    const { states = [], state, advice } = this.scene ?? {};

    if (advice && !this.proposed) return this.squareOf(advice, state?.turn);
    if (this.proposed || !state?.action) return this.squareOf(this.proposed ?? 'rotate');
    return this.squareOf(state.action, states[state.ply - 1].turn);
  }

  /**
   * The square that an action is aimed at. A turn is aimed at the ship.
   * @param {string} action
   * @param {number | null} [seat] Whose action it is.
   */
  squareOf(action, seat = this.context.seat) {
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
    if (!action || !this.squares) return;
    this.squares.reveal(this.squareOf(action));
    markFresh(this.squares.cells.get(this.squareOf(action)) ?? this.surface);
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
      proposed &&
      proposed === this.proposed &&
      this.legal.has(proposed) &&
      this.context.act(proposed);

    if (preview === undefined) return; // not before the player could see what it does
    if (!preview) confirmFirst('Play without a preview?', NO_PREVIEW, 'Play it', send);
    else if (preview.view.ships[this.context.seat ?? 0].alive) send();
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
    this.squares?.onKey(event);
  }

  /** @param {string} key */
  onLetter(key) {
    const tool = Object.keys(TOOLS).find((name) => TOOLS[name].key === key);

    if (key === 't') this.switches()[0]?.toggle();
    if (!tool || this.legal.size === 0) return key === 't';
    this.takeTool(tool);
    if (this.proposed) this.squares?.moveCursor(this.squareOf(this.proposed));
    else speak(TOOLS[tool].name);
    return true;
  }

  draw() {
    if (!this.scene || !this.squares) return;
    const { state, advice = null } = this.scene;
    const { seat } = this.context;
    const action =
      this.legal.size > 0
        ? (this.proposed ?? (this.hovered && this.actionAt(this.hovered)))
        : advice;
    // The server counts an answer with a threat as aid, so nothing is asked that will not be shown.
    const asksThreats = this.threatSwitch.isOn && seat !== null && state.turn !== null;
    /** @type {Preview | null | undefined} */
    const preview =
      action &&
      this.asker.answer(state, {
        ask: 'preview',
        action,
        threats: asksThreats && state.turn === seat,
      });
    /** @type {Threats | null | undefined} */
    const threats = preview
      ? preview.threats
      : asksThreats && this.asker.answer(state, { ask: 'threats', seat });
    const isOpen = this.threatSwitch.warns && Boolean(threats?.example);
    const contents = contentsOf(state.view, this.context.voice);

    this.preview = preview;
    this.layers.drawPosition(this.scene, preview || null);
    this.layers.drawDangers(state, preview || null, threats || null, this.threatSwitch);
    this.drawMarks(this.scene, action);
    this.squares.describe(
      (square) => contents.get(square) ?? [],
      (square) => Boolean(this.actionAt(square)),
    );
    fill(this.prompt, this.promptRow(this.promptFor(action, preview, isOpen)));
    fill(this.tools, this.toolbar());
    fill(
      this.viewSwitch,
      this.squares.zoomSwitch(
        () => this.squareOfInterest(),
        () => this.draw(),
      ),
    );
  }

  /**
   * @param {Scene<View>} scene
   * @param {string | null} action
   */
  drawMarks({ state, advice }, action) {
    const options = [...this.legal]
      .filter((legal) => legal.startsWith(`${this.tool} `))
      .map((legal) => this.squareOf(legal));

    this.layers.drawMarks(
      state,
      tilesArt(options, 'option'),
      tilesArt(
        action ? [this.squareOf(action, state.turn)] : [],
        this.proposed ? 'proposed' : 'option',
      ),
      tilesArt(advice ? [this.squareOf(advice, state.turn)] : [], 'advised'),
    );
  }

  /**
   * @param {string | null} action
   * @param {Preview | null | undefined} preview
   * @param {boolean} isOpen Can the viewer be hit next move: after the preview, if there is one?
   * @returns {{text?: string, mood?: string, speech?: string}}
   */
  promptFor(action, preview, isOpen) {
    const seat = this.context.seat ?? 0;
    const warning = capital(threatText(seat));

    if (this.legal.size === 0) return { text: this.scene?.waitText };
    if (!action && isOpen) return { text: warning, mood: 'bad', speech: warning };
    if (!action) return { text: TOOLS[this.tool].prompt };
    if (!preview) return { text: `${actionTexts(action)[0]}.` };

    const result = isOpen ? { text: threatText(seat), mood: 'bad' } : outlook(preview, seat);
    const whole = `${actionTexts(action)[0]}: ${result.text}`;
    return {
      text: isOpen ? `After this, ${result.text}` : whole,
      mood: result.mood,
      speech: this.proposed ? `${whole} Choose it again to play.` : '',
    };
  }

  /** @param {{text?: string, mood?: string, speech?: string}} prompt */
  promptRow({ text, mood, speech = '' }) {
    if (speech && speech !== this.spoken) speak(speech);
    this.spoken = speech;
    return [
      el('p', { class: 'hint', 'data-mood': mood }, text),
      button('Play', () => this.play(), {
        class: 'primary',
        disabled: !this.proposed || this.preview === undefined || this.legal.size === 0,
      }),
    ];
  }

  toolbar() {
    const turn = this.proposed?.startsWith('rotate') && this.proposed.split(' ')[1];
    const canRemove = [...this.legal].some((action) => action.startsWith('remove'));

    return segments(
      'Tool',
      Object.entries(TOOLS).map(([value, tool]) =>
        toolChoice(value, tool, this.legal.size === 0 || (value === 'remove' && !canRemove)),
      ),
      turn || this.tool,
      (tool) => this.takeTool(tool),
    );
  }
}
