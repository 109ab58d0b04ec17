// BlindSearch's sea. Each tap on a ship gives it the next order: move, fire at full power, fire at
// each lower power, and move again.
/** @import { GameEvent } from '../../types.js' */
/** @import { BoardContext, Scene } from '../games.js' */
/** @import { Ship } from './art.js' */
import { preferences } from '../../storage.js';
import { button, segments } from '../../ui/controls.js';
import { el, fill, svg } from '../../ui/dom.js';
import { speak } from '../../ui/notices.js';
import { capital } from '../../wording.js';
import { Asker } from '../asker.js';
import { Squares, coordinatesOf } from '../squares.js';
import {
  adviceArt,
  chance,
  heat,
  percent,
  selection,
  shipArt,
  shotArt,
  shotTag,
  silhouette,
  target,
} from './art.js';
import { SIDES, resultText } from './words.js';

/** @typedef {{size: number, fleets: Ship[][]}} View */
/** @typedef {{ship: Ship, seat: number, at: string, from?: string}} VisibleShip */
/**
 * A power of 0 is a move. A tap on one of the viewer's ships chooses it, unless the order `isUnder`:
 * then those ships' squares are the targets.
 * @typedef {{ship: string, power: number, isUnder?: boolean}} Order
 */

const SIZE = 5;
const SONAR_OFF = -1;

export class SeaBoard {
  /**
   * @param {BoardContext} context
   * @param {number} [quarry] A seat. The board then has only its sonar, and the shots at it.
   */
  constructor(context, quarry) {
    this.context = context;
    this.quarry = quarry;
    /** @type {Scene<View>} */
    this.scene = {
      states: [],
      state: { ply: -1, turn: null, events: [], view: { size: SIZE, fleets: [] } },
      legal: [],
      waitText: '',
    };
    /** @type {Order | null} */
    this.order = null;
    /** The sonar's preference is for matches with the computer. Between people it starts off. */
    this.hasBot = !context.aids && context.players.some(({ bot }) => bot);
    /** What the sonar's button goes through: the seat whose fleet it looks for, or none. */
    this.sonarModes = [SONAR_OFF, 1 - (context.seat ?? 1), context.seat ?? 1];
    const startsOn =
      context.aids?.includes('sonar') ??
      (this.hasBot && preferences.get('blindsearch.sonar', true));
    this.sought = quarry ?? this.sonarModes[startsOn ? 1 : 0];
    /** @type {number[]} By square. It stays until the next answer is in, so nothing blinks. */
    this.shares = [];
    this.asker = new Asker(context, () => this.draw());

    this.layers = {
      heat: svg('g'),
      shots: svg('g'),
      ships: svg('g'),
      orders: svg('g'),
      chances: svg('g'),
    };
    this.squares = new Squares('blindsearch', SIZE, Object.values(this.layers), {
      pick: (square) => this.pick(square),
      cancel: () => this.choose(null),
      key: (key) => this.onLetter(key),
    });
    this.surface = this.squares.element;
    this.summary = el('div', { class: 'fleets blindsearch' });
    this.viewSwitch = el('div');
    this.prompt = el('div', { class: 'prompt' });
    this.tools = el('div', { class: 'tools' });
  }

  /** @param {Scene<View>} scene */
  show(scene) {
    if (scene.state.ply !== this.scene.state.ply || scene.legal.length === 0) this.order = null;
    this.scene = scene;
    this.draw();
  }

  /** The viewer's ships that can act now. */
  get ready() {
    const { state, legal } = this.scene;
    return legal.length > 0
      ? state.view.fleets[this.context.seat ?? 0].filter((ship) => ship.afloat)
      : [];
  }

  get chosen() {
    return this.ready.find(({ ship }) => ship === this.order?.ship);
  }

  /**
   * What the order would do to that square, if that is legal.
   * @param {string} square
   */
  actionAt(square) {
    const { order } = this;
    const action = order?.power
      ? `fire ${order.ship} ${square} ${order.power}`
      : `move ${order?.ship} ${square}`;
    return this.scene.legal.includes(action) ? action : null;
  }

  /**
   * Would a tap on that square carry out the order?
   * @param {string} square
   */
  isTarget(square) {
    const hasOwnShip = this.ready.some(({ at }) => at === square);
    return Boolean(this.actionAt(square)) && hasOwnShip === Boolean(this.order?.isUnder);
  }

  /** @param {Order | null} order */
  choose(order) {
    if (!order && !this.order) return;
    this.order = order;
    this.draw();
    speak(this.promptText());
  }

  /** @param {Ship} ship */
  cycle({ ship, power: most }) {
    const power =
      this.order?.ship !== ship ? 0 : this.order.power === 0 ? most : this.order.power - 1;
    this.choose({ ship, power });
  }

  /** @param {string} square */
  pick(square) {
    const ship = this.ready.find(({ at }) => at === square);

    if (this.isTarget(square)) this.actAt(square);
    else if (ship) this.cycle(ship);
    else this.choose(null);
  }

  /** @param {string} square */
  actAt(square) {
    const action = this.actionAt(square);
    if (action) this.context.act(action);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    this.squares.onKey(event);
  }

  /** @param {string} key */
  onLetter(key) {
    const named = this.ready.find(({ ship }) => ship[0] === key);
    const { chosen } = this;
    const power = key === 'm' ? 0 : key === 'f' ? (chosen?.power ?? 0) : parseInt(key, 10);

    if (named?.at) {
      this.squares.moveCursor(named.at);
      this.cycle(named);
    } else if (chosen && power <= chosen.power) {
      this.choose({ ship: chosen.ship, power });
    } else if (key === 'o') {
      const { cursor } = this.squares;
      this.actAt(this.ready.some(({ at }) => at === cursor) ? cursor : (chosen?.at ?? ''));
    } else if (key === 's') {
      this.aimSonar(this.sonarModes[this.sought === SONAR_OFF ? 1 : 0]);
    } else {
      return false;
    }
    return true;
  }

  /** @param {number} seat */
  aimSonar(seat) {
    this.sought = seat;
    this.shares = [];
    if (this.hasBot) preferences.set('blindsearch.sonar', seat !== SONAR_OFF);
    this.draw();
  }

  /** @param {string} square */
  shareAt(square) {
    const { column, row } = coordinatesOf(square);
    return this.shares[row * SIZE + column] ?? 0;
  }

  /** Each side's last move, if it was a shot; the newest comes last. */
  recentShots() {
    const { states, state } = this.scene;
    return states
      .slice(Math.max(0, state.ply - 1), state.ply + 1)
      .flatMap(({ events }) => events)
      .filter(({ event, seat }) => event === 'fire' && seat !== this.quarry);
  }

  /** The ships that the viewer may see. */
  visibleShips() {
    const { states, state } = this.scene;
    return state.view.fleets.flatMap((fleet, seat) =>
      fleet.flatMap((ship, index) =>
        ship.at && this.quarry === undefined
          ? [{ ship, seat, at: ship.at, from: states[state.ply - 1]?.view.fleets[seat][index].at }]
          : [],
      ),
    );
  }

  draw() {
    const ships = this.visibleShips();
    const shots = this.recentShots();

    this.drawSonar();
    this.drawPosition(ships, shots);
    this.drawOrders(ships, shots);
    this.squares.frame.toggleAttribute('data-aiming', Boolean(this.order));
    this.squares.describe(
      (square) => this.contents(square, ships, shots),
      (square) => Boolean(this.actionAt(square)) || this.ready.some(({ at }) => at === square),
    );
    fill(this.summary, this.fleets());
    fill(this.viewSwitch, this.sonarSwitch());
    fill(this.prompt, el('p', { class: 'hint' }, this.promptText()));
    fill(this.tools, this.orderControls());
  }

  drawSonar() {
    const { layers, chosen } = this;
    const { state, advice } = this.scene;
    const sonar =
      this.sought === SONAR_OFF
        ? null
        : this.asker.answer(state, { ask: 'sonar', seat: this.sought });

    if (sonar !== undefined)
      this.shares = sonar?.any.map((/** @type {number} */ count) => count / sonar.fleets) ?? [];
    const likely = [...this.squares.cells.keys()].filter((square) => this.shareAt(square) > 0);
    fill(
      layers.heat,
      likely.map((square) => heat(square, this.shareAt(square))),
    );
    fill(
      layers.chances,
      likely
        .filter((square) => square !== chosen?.at && square !== advice?.split(' ')[2])
        .map((square) => chance(square, this.shareAt(square))),
    );
  }

  /** @type {(ships: VisibleShip[], shots: GameEvent[]) => void} */
  drawPosition(ships, shots) {
    fill(
      this.layers.shots,
      shots.map((shot, index) =>
        shotArt(shot, {
          isNewest: this.scene.state.events.includes(shot),
          isCovered: [...ships, ...shots.slice(index + 1)].some(({ at }) => at === shot.at),
        }),
      ),
    );
    fill(
      this.layers.ships,
      ships.map(({ ship, seat, at, from }) =>
        shipArt(ship, at, seat, {
          from,
          isSharing: ships.some((other) => other.at === at && other.seat !== seat),
        }),
      ),
    );
  }

  /** @type {(ships: VisibleShip[], shots: GameEvent[]) => void} */
  drawOrders(ships, shots) {
    const { order, chosen } = this;
    const { state, advice } = this.scene;

    fill(
      this.layers.orders,
      [...this.squares.cells.keys()]
        .filter((square) => this.isTarget(square))
        .map((square) => target(square, order?.power ? 'fire' : 'move')),
      shots.map((shot, index) =>
        shotTag(shot, {
          isUnderOwnShip: ships.some(({ at, seat }) => at === shot.at && seat === shot.seat),
          isSecond: shot.at === shots[index - 1]?.at,
        }),
      ),
      advice && adviceArt(advice, state.view.fleets[state.turn ?? 0]),
      chosen?.at && selection(chosen.at, order?.power ? `Fire ${order.power}` : 'Move'),
    );
  }

  /**
   * @param {string} square
   * @param {VisibleShip[]} ships
   * @param {GameEvent[]} shots
   */
  contents(square, ships, shots) {
    const { voice } = this.context;

    return [
      ...ships
        .filter(({ at }) => at === square)
        .map(
          ({ ship, seat }) =>
            `${voice.whose(seat)} ${ship.ship}, life ${ship.life} of ${ship.max_life}`,
        ),
      ...shots
        .filter(({ at }) => at === square)
        .map(
          (shot) =>
            `${voice.whose(shot.seat)} shot: ${shot.sunk ? `${voice.whose(1 - shot.seat)} ${shot.sunk} sank` : resultText(shot)}`,
        ),
      this.shareAt(square) > 0 && `sonar ${percent(this.shareAt(square))}`,
      this.isTarget(square) && (this.order?.power ? 'fire here' : 'move here'),
    ];
  }

  promptText() {
    const { order } = this;

    if (this.ready.length === 0) return this.scene.waitText;
    if (!order) return 'Tap a ship once to move it, twice to fire.';
    if (order.isUnder) return `Tap the ship to fire under, power ${order.power}.`;
    return order.power
      ? `Fire the ${order.ship}, power ${order.power}: tap a target.`
      : `Move the ${order.ship}: tap a dot.`;
  }

  orderControls() {
    const { order, chosen } = this;
    const choices = [0, 1, 2, 3].map((power) => ({
      value: power,
      label: power ? `Fire ${power}` : 'Move',
      attributes: { disabled: !chosen || power > chosen.power },
    }));
    return [
      segments(
        'Order',
        choices,
        order?.power ?? -1,
        (power) => this.order && this.choose({ ship: this.order.ship, power }),
      ),
      button(
        'Under',
        () => this.order && this.choose({ ...this.order, isUnder: !this.order.isUnder }),
        {
          'aria-label': 'Under one of your ships',
          'aria-pressed': String(Boolean(order?.isUnder)),
          title: 'Fire under one of your ships (O)',
          disabled: !order?.power,
        },
      ),
    ];
  }

  fleets() {
    const { voice } = this.context;
    /** @param {Ship} ship */
    const about = ({ ship, afloat, life, max_life: most }) =>
      `${capital(ship)}: ${!afloat ? 'sunk' : life ? `life ${life} of ${most}` : 'afloat'}`;

    return this.scene.state.view.fleets.map((fleet, seat) =>
      el(
        'ul',
        {
          class: `fleet seat${seat}`,
          'aria-label': `${voice.whose(seat)} fleet`,
        },
        fleet.map((ship) =>
          el(
            'li',
            { title: about(ship), 'aria-label': about(ship), 'data-sunk': !ship.afloat },
            svg(
              'svg',
              { class: 'ship', viewBox: '-46 -30 92 50', 'aria-hidden': 'true' },
              silhouette(ship.ship),
            ),
            el('small', {}, ship.afloat ? `${ship.life ?? '?'}/${ship.max_life}` : 'sunk'),
          ),
        ),
      ),
    );
  }

  sonarSwitch() {
    const { sonarModes: modes, sought } = this;
    const names = this.context.seat === null ? ['off', ...SIDES] : ['off', 'theirs', 'mine'];
    const name = names[modes.indexOf(sought)];
    const next = () => this.aimSonar(modes[(modes.indexOf(this.sought) + 1) % modes.length]);

    return button(['Sonar ', el('small', {}, name)], next, {
      class: 'two-lines',
      'data-key': 'sonar',
      'data-on': sought !== SONAR_OFF,
    });
  }
}
