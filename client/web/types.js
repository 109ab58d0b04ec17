// The shapes that modules share. docs/protocol.md describes the messages.

/** @typedef {{type: string, [field: string]: any}} Message */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {boolean} bot
 * @property {boolean} [recorded]
 * @property {boolean} [namesake] A guest with a recorded player's name.
 * @property {string} [level]
 * @property {string} [look]
 */

/** @typedef {{event: string, [field: string]: any}} GameEvent */

/**
 * @template [View=any]
 * @typedef {object} State
 * @property {number} ply
 * @property {number | null} turn
 * @property {GameEvent[]} events
 * @property {View} view
 * @property {string} [action]
 * @property {string[]} [legal]
 * @property {number} [ms_left]
 * @property {number[]} [clocks]
 */

/** @typedef {{winner: number | null, reason: string, counts?: boolean}} Ending */

/**
 * @typedef {object} Setting
 * @property {string} name
 * @property {string} kind
 * @property {number} [min]
 * @property {number} [max]
 * @property {any} default
 * @property {string} help
 * @property {boolean} [clock]
 */

/** @typedef {{name: string, help: string, settings: Record<string, number | boolean>}} Preset */

/**
 * @typedef {object} GameInfo
 * @property {string} name
 * @property {string} title
 * @property {string[]} levels
 * @property {Setting[]} settings
 * @property {Preset[]} [presets]
 * @property {Record<string, number | boolean>} [tournament_settings]
 */

/**
 * @typedef {object} ListedMatch
 * @property {string} match
 * @property {string} game
 * @property {Record<string, any>} settings
 * @property {(Player | null)[]} players
 * @property {number} ply
 * @property {boolean} standard_rules
 * @property {number[]} [away]
 * @property {number | null} [winner]
 * @property {string} [reason]
 */

/**
 * What fills the page below the bar.
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {() => void} [open] It is in the page.
 * @property {() => void} [connected] The link is up: at first, and after each break.
 * @property {(message: Message) => void} [receive]
 * @property {() => void} [ownMatchesChanged]
 * @property {() => void} [tournamentChanged]
 * @property {() => void} [challengesChanged]
 * @property {() => void} [close] The lobby and the records are shown again after this.
 */

export {};
