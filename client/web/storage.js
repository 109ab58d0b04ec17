// All that the page keeps in the browser. Each item is {"version":1,"value":…}, and one that a
// later release wrote is left as it is. Where storage is off or full, it lasts as long as the page.
// Servers in different folders of one site share the browser's storage, so each folder has its own
// items. Release 0.1 used the root's items in every folder, so a folder starts from what it left.
import { pageFolder } from './site.js';

const VERSION = 1;
const SEATS_KEPT = 50;
const ENTRIES_KEPT = 50;

/** @template {object} T */
class Item {
  /**
   * @param {'localStorage' | 'sessionStorage'} area
   * @param {string} name
   * @param {T} empty
   * @param {boolean} [isShared] It says which server each entry is for, so all folders use the one.
   */
  constructor(area, name, empty, isShared = false) {
    this.area = area;
    this.folder = isShared ? undefined : pageFolder();
    this.rootKey = `highwave.${name}`;
    this.key = this.rootKey + (isShared || this.folder === '/' ? '' : `@${this.folder}`);
    this.empty = empty;
    /** @type {T | null} */
    this.unsaved = null;
  }

  /** @returns {{version?: number, value?: unknown, folder?: string}} */
  stored(key = this.key) {
    try {
      const text = window[this.area].getItem(key);
      if (text !== null || key === this.rootKey) return JSON.parse(text ?? '{}') ?? {};
    } catch {
      return {};
    }
    const atRoot = this.stored(this.rootKey);
    return atRoot.folder ? {} : atRoot;
  }

  get isOfLaterRelease() {
    return (this.stored().version ?? 0) > VERSION;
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
    if (this.isOfLaterRelease) return false;
    try {
      const item = { version: VERSION, value, folder: this.folder };
      window[this.area].setItem(this.key, JSON.stringify(item));
    } catch {
      return false;
    }
    this.unsaved = null;
    return true;
  }

  remove() {
    this.unsaved = null;
    try {
      if (!this.isOfLaterRelease) window[this.area].removeItem(this.key);
    } catch {
      // Storage is off, so there is nothing to remove.
    }
  }
}

/** @typedef {{name: string, recorded: boolean, password?: string}} Identity */
/** @typedef {{server: string, name: string, key: string, folder?: string}} PlayerKey */
/**
 * @typedef {object} Seat
 * @property {string} server
 * @property {string} match
 * @property {string} token
 * @property {string} name
 * @property {string} game
 * @property {boolean} [over]
 * @property {boolean} [waiting] The player has not seen the match start.
 * @property {{match: string, rival: string}} [rematchOf]
 * @property {string} [challenged] Whom the player has challenged to it.
 * @property {boolean} [muted] The opponent's chat is not shown.
 */
/** @typedef {Pick<Seat, 'rematchOf' | 'challenged'>} Origin */
/** @typedef {Pick<Seat, 'server' | 'name'> & Origin & {type: string, fields: object}} SeatRequest */
/**
 * What one player of this browser has to do with a tournament.
 * @typedef {object} Entry
 * @property {string} server
 * @property {string} tournament
 * @property {string} name
 * @property {string} [token] The entrant's.
 * @property {string} [once] Of the request to enter.
 * @property {string} [organizer] The organizer's token.
 * @property {boolean} [isActive] The player waits for its matches.
 * @property {boolean} [isOver]
 * @property {boolean} [isRemoved]
 * @property {string} [seen] The last of its matches that this browser was seated in.
 * @property {number} [tab] The one that is to be seated.
 */
/** @typedef {{text: string, once: string}} UnsentLine */

/** @type {Item<Record<string, unknown>>} */
const preferenceItem = new Item('localStorage', 'preferences', {});
/** @type {Item<Partial<Identity>>} */
const lastIdentity = new Item('localStorage', 'identity', {});
/** @type {Item<Partial<Identity>>} */
const tabIdentity = new Item('sessionStorage', 'identity', {});
/** @type {Item<{text?: string}>} */
const admissionItem = new Item('localStorage', 'admission', {});
const keyItem = new Item('localStorage', 'keys', /** @type {PlayerKey[]} */ ([]), true);
const seatItem = new Item('localStorage', 'seats', /** @type {Seat[]} */ ([]), true);
const entryItem = new Item('localStorage', 'tournaments', /** @type {Entry[]} */ ([]), true);
/** @type {Item<{server?: string, key?: string}>} */
const hostItem = new Item('localStorage', 'host', {});
/** @type {Item<{ticket?: string}>} */
const ticketItem = new Item('sessionStorage', 'ticket', {});
/** @type {Item<{match?: string, ply?: number}>} */
const replayItem = new Item('sessionStorage', 'replay', {});
/** @type {Item<Partial<SeatRequest>>} */
const requestItem = new Item('sessionStorage', 'request', {});
/** @type {Item<Record<string, UnsentLine[] | undefined>>} */
const unsentItem = new Item('sessionStorage', 'unsent', {});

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

  /** @type {(name: string, value: string | number | boolean) => void} */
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

/** With this, a neighbour's wrong passwords do not keep the right one out. */
export const admission = {
  recall() {
    const { text } = admissionItem.read();
    return typeof text === 'string' ? text : undefined;
  },

  /** @param {string} text */
  keep(text) {
    admissionItem.write({ text });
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

/**
 * Each key has an item of its own, since two tabs that change one list can undo each other's change.
 * @type {(server: string, name: string, key: string) => Item<Partial<PlayerKey>>}
 */
const spareItem = (server, name, key) =>
  new Item('localStorage', `key.${server}.${key}.${folded(name)}`, {}, true);

/** @type {(server: string, name: string) => string[]} */
function sparesOf(server, name) {
  try {
    return Object.keys(localStorage)
      .filter((item) => item.startsWith(`highwave.key.${server}.`))
      .map((item) => new Item('localStorage', item.slice('highwave.'.length), {}, true).read())
      .map((value) => /** @type {PlayerKey} */ (value))
      .filter((entry) => isKeyOf(entry, server, name))
      .map(({ key }) => key);
  } catch {
    return [];
  }
}

/** @type {(server: string, name: string, key?: string) => void} */
function setConfirmed(server, name, key) {
  const others = keyItem.read().filter((entry) => !isKeyOf(entry, server, name));
  keyItem.write(key ? [...others, { server, name, key, folder: pageFolder() }] : others);
}

/**
 * A name has at most one confirmed key, which the server last accepted. Every key that a server may
 * ever have accepted is also kept as a spare: its answer may have been lost, or the server may be
 * restored from a backup.
 */
export const keys = {
  /** Those with a key that was confirmed in this folder. */
  names() {
    const here = keyItem.read().filter(({ folder }) => !folder || folder === pageFolder());
    return [...new Set(here.map((entry) => entry.name))];
  },

  /** @type {(server: string, name: string) => string | undefined} The confirmed one. */
  find: (server, name) => keyItem.read().find((entry) => isKeyOf(entry, server, name))?.key,

  /** @type {(server: string, name: string) => string[]} The confirmed one first. */
  all: (server, name) => [
    ...new Set([keys.find(server, name) ?? [], sparesOf(server, name)].flat()),
  ],

  /** @type {(server: string, name: string, key: string) => boolean} Whether it is stored. */
  addSpare: (server, name, key) =>
    !keyItem.isOfLaterRelease && spareItem(server, name, key).write({ server, name, key }),

  /** @type {(server: string, name: string, key: string) => void} */
  dropSpare: (server, name, key) => spareItem(server, name, key).remove(),

  /** @type {(server: string, name: string, key: string) => void} */
  confirm(server, name, key) {
    for (const kept of [keys.find(server, name) ?? key, key]) keys.addSpare(server, name, kept);
    setConfirmed(server, name, key);
  },

  /** @type {(server: string, name: string, key: string) => void} For one that was refused. */
  demote(server, name, key) {
    if (key === keys.find(server, name) && keys.addSpare(server, name, key))
      setConfirmed(server, name);
  },

  /** @type {(server: string, name: string) => void} Once its owner has deleted the record. */
  forget(server, name) {
    for (const key of sparesOf(server, name)) keys.dropSpare(server, name, key);
    setConfirmed(server, name);
  },
};

/** This tab's request for a seat, while it is unanswered. */
export const seatRequest = {
  recall: () => (requestItem.read().type ? /** @type {SeatRequest} */ (requestItem.read()) : null),
  keep: (/** @type {SeatRequest} */ request) => requestItem.write(request),
  forget: () => requestItem.remove(),
};

export const unsentChat = {
  /** @param {string} match */
  recall: (match) => unsentItem.read()[match] ?? [],

  /** @type {(match: string, lines: UnsentLine[]) => unknown} */
  keep: (match, lines) =>
    unsentItem.write({ ...unsentItem.read(), [match]: lines.length > 0 ? lines : undefined }),
};

/** The move that this tab's last replay was at. */
export const replayPly = {
  /** @param {string} match */
  recall: (match) => (replayItem.read().match === match ? replayItem.read().ply : undefined),

  /** @type {(match: string, ply: number) => unknown} */
  keep: (match, ply) => replayItem.write({ match, ply }),
};

export const hostKey = {
  recall: () => hostItem.read(),
  keep: (/** @type {{server: string, key: string}} */ access) => hostItem.write(access),
  forget: () => hostItem.remove(),
};

export const hostTicket = {
  recall: () => ticketItem.read().ticket,
  keep: (/** @type {string} */ ticket) => ticketItem.write({ ticket }),
  forget: () => ticketItem.remove(),
};

export const entries = {
  /** @param {string} server */
  on: (server) => entryItem.read().filter((entry) => entry.server === server),

  /**
   * The newest come first, and finished ones are the first to go.
   * @param {Entry} entry
   */
  keep(entry) {
    /** @param {Entry} other */
    const isSame = ({ server, tournament, name }) =>
      server === entry.server && tournament === entry.tournament && name === entry.name;
    const all = [entry, ...entryItem.read().filter((other) => !isSame(other))];
    entryItem.write(all.filter((other, index) => index < ENTRIES_KEPT || !other.isOver));
  },
};

/**
 * What was kept under a name that the host has cleared goes to its replacement.
 * @type {(server: string, old: string, name: string) => void}
 */
export function renamePlayer(server, old, name) {
  const key = keys.find(server, old);
  /** @type {<T extends {server: string, name: string}>(kept: T) => T} */
  const renamed = (kept) =>
    kept.server === server && kept.name === old ? { ...kept, name } : kept;

  seatItem.write(seatItem.read().map(renamed));
  entryItem.write(entryItem.read().map(renamed));
  if (!key) return;
  keys.demote(server, old, key);
  keys.confirm(server, name, key);
}

export const seats = {
  /** @param {string} server */
  on: (server) => seatItem.read().filter((seat) => seat.server === server),

  /** @param {string} token */
  find: (token) => seatItem.read().find((seat) => seat.token === token),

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
