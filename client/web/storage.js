// All that the page keeps in the browser. Each item is {"version":1,"value":…}, and one that a
// later release wrote is left as it is. Where storage is off or full, it lasts as long as the page.

const VERSION = 1;
const SEATS_KEPT = 50;

/** @template {object} T */
class Item {
  /**
   * @param {'localStorage' | 'sessionStorage'} area
   * @param {string} name
   * @param {T} empty
   */
  constructor(area, name, empty) {
    this.area = area;
    this.key = `highwave.${name}`;
    this.empty = empty;
    /** @type {T | null} */
    this.unsaved = null;
  }

  /** @returns {{version?: number, value?: unknown}} */
  stored() {
    try {
      return JSON.parse(window[this.area].getItem(this.key) ?? '{}') ?? {};
    } catch {
      return {};
    }
  }

  /** @returns {T} */
  read() {
    const { version, value } = this.stored();
    const fits = version === VERSION && value?.constructor === this.empty.constructor;
    return this.unsaved ?? (fits ? /** @type {T} */ (value) : this.empty);
  }

  /**
   * @param {T} value
   * @returns {boolean} whether it will outlast the page
   */
  write(value) {
    this.unsaved = value;
    if ((this.stored().version ?? 0) > VERSION) return false;
    try {
      window[this.area].setItem(this.key, JSON.stringify({ version: VERSION, value }));
    } catch {
      return false;
    }
    this.unsaved = null;
    return true;
  }
}

/** @typedef {{name: string, recorded: boolean, password?: string}} Identity */
/** @typedef {{server: string, name: string, key: string}} PlayerKey */
/**
 * @typedef {object} Seat
 * @property {string} server
 * @property {string} match
 * @property {string} token
 * @property {string} name
 * @property {string} game
 * @property {boolean} over
 */

/** @type {Item<Record<string, unknown>>} */
const preferenceItem = new Item('localStorage', 'preferences', {});
/** @type {Item<Partial<Identity>>} */
const lastIdentity = new Item('localStorage', 'identity', {});
/** @type {Item<Partial<Identity>>} */
const tabIdentity = new Item('sessionStorage', 'identity', {});
const keyItem = new Item('localStorage', 'keys', /** @type {PlayerKey[]} */ ([]));
const seatItem = new Item('localStorage', 'seats', /** @type {Seat[]} */ ([]));
/** @type {Item<{match?: string, ply?: number}>} */
const replayItem = new Item('sessionStorage', 'replay', {});

export const preferences = {
  /**
   * @template T
   * @param {string} name
   * @param {T} usual
   * @returns {T}
   */
  get(name, usual) {
    const value = preferenceItem.read()[name];
    return typeof value === typeof usual ? /** @type {T} */ (value) : usual;
  },

  /** @type {(name: string, value: string | boolean) => void} */
  set(name, value) {
    preferenceItem.write({ ...preferenceItem.read(), [name]: value });
  },
};

/** Each tab plays as someone, and a new tab as the last of them. The same goes for the password. */
export const identities = {
  /** @returns {Identity | null} */
  recall() {
    const { name, recorded, password } = { ...lastIdentity.read(), ...tabIdentity.read() };
    return name ? { name, recorded: Boolean(recorded), password } : null;
  },

  /** @param {Identity} identity */
  keep(identity) {
    tabIdentity.write(identity);
    lastIdentity.write(identity);
  },
};

/**
 * The server ignores the case of A to Z only.
 * @param {string} name
 */
const folded = (name) => name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

/** @type {(entry: PlayerKey, server: string, name: string) => boolean} */
const isKeyOf = (entry, server, name) =>
  entry.server === server && folded(entry.name) === folded(name);

export const keys = {
  names: () => [...new Set(keyItem.read().map((entry) => entry.name))],

  /** @type {(server: string, name: string) => string | undefined} */
  find: (server, name) => keyItem.read().find((entry) => isKeyOf(entry, server, name))?.key,

  /**
   * No key forgets the name. Gives whether the change will outlast the page.
   * @type {(server: string, name: string, key: string | undefined) => boolean}
   */
  keep(server, name, key) {
    const others = keyItem.read().filter((entry) => !isKeyOf(entry, server, name));
    return keyItem.write(key ? [...others, { server, name, key }] : others);
  },
};

/** The move that this tab's last replay was at. */
export const replayPlace = {
  /** @param {string} match */
  recall: (match) => (replayItem.read().match === match ? replayItem.read().ply : undefined),

  /** @type {(match: string, ply: number) => unknown} */
  keep: (match, ply) => replayItem.write({ match, ply }),
};

export const seats = {
  /** @param {string} server */
  on: (server) => seatItem.read().filter((seat) => seat.server === server),

  /**
   * The newest come first, and finished ones are the first to go.
   * @param {Seat} seat
   */
  keep(seat) {
    const all = [seat, ...seatItem.read().filter((other) => other.token !== seat.token)];
    seatItem.write(all.filter((other, index) => index < SEATS_KEPT || !other.over));
  },

  /** @param {string} match */
  markOver(match) {
    seatItem.write(
      seatItem.read().map((seat) => (seat.match === match ? { ...seat, over: true } : seat)),
    );
  },

  /** @param {string} token */
  forget(token) {
    seatItem.write(seatItem.read().filter((seat) => seat.token !== token));
  },
};
