// A match as one connection knows it. Messages go in through apply(), and nothing else changes it;
// it has no DOM, socket, clock or sentence. It mirrors client/net/match_state.c, and
// tests/traces/match.jsonl tests both.
//
// Invariants:
// - `stream.states` has a state for every ply up to `ply`. It only grows, also across a
//   reconnection. When 'rewound' is reported or another match is entered, it is a new array.
// - The turn, the clock, absences and a draw offer exist only while playing, and a rematch offer
//   only when the match is over.
/** @import { Ending, Message, State } from '../types.js' */

const CHAT_KEPT = 200;

/**
 * What a message did. One message may do several of these, or none. 'rewound': the server knows
 * less than it once told. 'gone': the match was left or cancelled. 'broken': the message makes no
 * sense, and was not applied.
 * @typedef {'entered' | 'rewound' | 'started' | 'moved' | 'ended' | 'presence' | 'draw_offered'
 *   | 'draw_declined' | 'draw_withdrawn' | 'rematch_offered' | 'rematch_withdrawn'
 *   | 'rematch_declined' | 'rematch_started' | 'stall_warning' | 'renamed' | 'chat' | 'gone' | 'broken'} Change
 */

/** @typedef {{start: Message | null, states: State[], over: Ending | null}} Stream */
/** @typedef {{graceEnds: number | null, claimFrom: number | null}} Absence */
/**
 * @typedef {{match?: string, number?: number, name: string, seat: number | null, recorded: boolean,
 *   text: string}} Chat
 */

/**
 * Times are in milliseconds on the caller's clock.
 * @typedef {object} MatchState
 * @property {'none' | 'waiting' | 'playing' | 'over'} phase
 * @property {string} code
 * @property {string} game A watcher learns it only at the start.
 * @property {number | null} seat Null for a watcher.
 * @property {Stream} stream
 * @property {number} ply The newest; -1 before the start.
 * @property {number | null} turn
 * @property {string[] | null} legal Null unless the server asks this seat to move.
 * @property {number | null} moveEnds When the sooner of the move clock and the match clock runs out.
 * @property {number | null} clockEnds When the mover's match clock does.
 * @property {number[] | null} clocks Each seat's match clock, as last told.
 * @property {number | null} stallEnds When the mover loses the match, once the server has warned.
 * @property {(Absence | null)[]} absences By seat.
 * @property {number | null} drawOffer The seat whose offer stands.
 * @property {number | null} rematchOffer
 * @property {string} rematch For a watcher: its code, once it has started.
 * @property {Chat[]} chat The newest lines, oldest first.
 * @property {boolean} standardRules As `seated` said.
 * @property {number} confirmed How many states the server has sent on this connection.
 */

/** @returns {MatchState} */
export const newMatchState = () => ({
  phase: 'none',
  code: '',
  game: '',
  seat: null,
  stream: { start: null, states: [], over: null },
  ply: -1,
  turn: null,
  legal: null,
  moveEnds: null,
  clockEnds: null,
  clocks: null,
  stallEnds: null,
  absences: [null, null],
  drawOffer: null,
  rematchOffer: null,
  rematch: '',
  chat: [],
  standardRules: false,
  confirmed: 0,
});

/** @type {(value: unknown) => number | null} */
const asSeat = (value) => (value === 0 || value === 1 ? value : null);

/** @type {(ms: unknown, now: number) => number | null} */
const timeOf = (ms, now) => (typeof ms === 'number' && ms >= 0 ? now + ms : null);

/**
 * The message less what was meant only for the moment at which it was sent.
 * @param {Message} message
 * @returns {any}
 */
function lastingPart(message) {
  const copy = { ...message };
  for (const field of ['id', 'legal', 'ms_left', 'clocks']) delete copy[field];
  return copy;
}

/**
 * The milliseconds on that seat's match clock, or null if there is none.
 * @type {(state: MatchState, seat: number, now: number) => number | null}
 */
export const clockMs = ({ turn, clockEnds, clocks }, seat, now) =>
  seat === turn && clockEnds !== null ? Math.max(0, clockEnds - now) : (clocks?.[seat] ?? null);

/** @param {MatchState} state */
function forgetOffersAndAbsences(state) {
  state.absences = [null, null];
  state.drawOffer = state.stallEnds = null;
}

/**
 * Sets all that follows from the stream's newest state.
 * @param {MatchState} state
 * @param {number} now
 * @param {Message} [live] That state as it has just arrived, with its legal moves and clock.
 */
function followStream(state, now, live) {
  const { states, over } = state.stream;
  const newest = over ? undefined : states.at(-1);

  state.ply = states.length - 1;
  state.phase = over ? 'over' : newest ? 'playing' : 'waiting';
  state.turn = asSeat(newest?.turn);
  state.legal = state.seat !== null && live?.legal?.length > 0 ? live?.legal : null;
  state.moveEnds = timeOf(live?.ms_left, now);
  state.clocks = state.turn === null ? null : (live?.clocks ?? null);
  state.clockEnds = timeOf(state.clocks?.[state.turn ?? 0], now);
  state.stallEnds = null;
  if (state.phase !== 'playing') forgetOffersAndAbsences(state);
}

/**
 * Drops the states that the server has not sent again.
 * @type {(state: MatchState, now: number) => Change[]}
 */
function rewindToConfirmed(state, now) {
  if (state.confirmed >= state.stream.states.length) return [];
  state.stream.states = state.stream.states.slice(0, state.confirmed);
  followStream(state, now);
  return ['rewound'];
}

/** @type {(state: MatchState, message: Message) => Change[]} */
function applyEntry(state, { type, match, game = '', seat: given, standard_rules: isStandard }) {
  const seat = type === 'seated' ? asSeat(given) : null;
  // A watcher who enters a finished match again gets the log, which is another stream.
  const isReturn =
    match === state.code && seat === state.seat && (state.phase !== 'over' || seat !== null);

  if (type === 'seated' && seat === null) return ['broken'];
  if (!isReturn) {
    Object.assign(state, newMatchState(), { phase: 'waiting', code: match, game, seat });
    state.standardRules = Boolean(isStandard);
  }
  state.legal = state.rematchOffer = null;
  state.confirmed = 0;
  return ['entered'];
}

/**
 * The host has cleared a name.
 * @type {(state: MatchState, message: Message) => Change[]}
 */
function applyPlayers(state, { match, players }) {
  const { start } = state.stream;
  /** @type {(seat: number) => string} */
  const oldName = (seat) => start?.players[seat].name;

  if (!start || match !== state.code || players?.length !== 2) return [];
  if ([0, 1].every((seat) => oldName(seat) === players[seat].name)) return [];
  state.chat = state.chat.map((line) => {
    const seat = [0, 1].findIndex((which) => oldName(which) === line.name);
    return { ...line, name: players[seat]?.name ?? line.name };
  });
  start.players = players;
  return ['renamed'];
}

/**
 * Offers and absences that still hold are told again after the catch-up.
 * @type {(state: MatchState, start: Message) => Change[]}
 */
function applyStart(state, start) {
  if (state.stream.states.length === 0) {
    if (!start.game || !start.settings || start.players?.length !== 2) return ['broken'];
    state.stream.start = lastingPart(start);
    state.game = start.game;
  }
  state.confirmed = 0;
  forgetOffersAndAbsences(state);
  return applyPlayers(state, start);
}

/**
 * Views are not compared, since a watcher of a match that has ended meanwhile is shown more.
 * @type {(known: State, again: Message) => boolean}
 */
const isSameMove = (known, again) =>
  JSON.stringify(known.events) === JSON.stringify(again.events) &&
  (!known.action || known.action === again.action);

/**
 * Only the server's newest state has `legal` or a clock.
 * @type {(state: MatchState, message: Message, now: number) => Change[]}
 */
function confirmState(state, message, now) {
  const isNewest = 'legal' in message || 'ms_left' in message;

  if (++state.confirmed < state.stream.states.length && !isNewest) return [];
  const changes = rewindToConfirmed(state, now);
  state.stream.states[message.ply] = lastingPart(message);
  followStream(state, now, message);
  return changes;
}

/** @type {(state: MatchState, message: Message, now: number) => Change[]} */
function applyState(state, message, now) {
  const { stream } = state;
  const { ply, events, view } = message;
  const isRepeat = ply === state.confirmed && ply <= state.ply;

  if (isRepeat && isSameMove(stream.states[ply], message)) return confirmState(state, message, now);
  const changes = isRepeat ? rewindToConfirmed(state, now) : [];
  if (!stream.start || ply !== stream.states.length || !Array.isArray(events) || !view)
    return [...changes, 'broken'];
  stream.states.push(lastingPart(message));
  if (state.turn !== state.drawOffer) state.drawOffer = null;
  state.confirmed = ply + 1;
  followStream(state, now, message);
  return [...changes, ply === 0 ? 'started' : 'moved'];
}

/** @type {(state: MatchState, over: Message, now: number) => Change[]} */
function applyOver(state, over, now) {
  const changes = rewindToConfirmed(state, now);

  if (state.ply < 0 || typeof over.reason !== 'string') return [...changes, 'broken'];
  state.stream.over = lastingPart(over);
  followStream(state, now);
  return [...changes, 'ended'];
}

/** @type {(state: MatchState, message: Message, seat: number, now: number) => Change[]} */
function applyPresence({ absences }, { present, grace_ms: grace, claim_ms: claim }, seat, now) {
  const wasPresent = absences[seat] === null;

  absences[seat] = present
    ? null
    : { graceEnds: timeOf(grace, now), claimFrom: timeOf(claim, now) };
  return wasPresent === Boolean(present) ? [] : ['presence'];
}

/** @type {(state: MatchState, message: Message, seat: number, now: number) => Change[]} */
function applySeatNews(state, message, seat, now) {
  const { type } = message;

  if (type === 'stall_warning') {
    state.stallEnds = timeOf(message.ms_left, now);
    return state.stallEnds === null ? [] : [type];
  }
  if (type === 'draw_offered' || type === 'draw_declined' || type === 'draw_withdrawn') {
    state.drawOffer = type === 'draw_offered' ? seat : null;
    return [type];
  }
  return type === 'presence' ? applyPresence(state, message, seat, now) : [];
}

/** @type {(state: MatchState, message: Message, seat: number | null) => Change[]} */
function applyRematchNews(state, { type, next = '' }, seat) {
  const isAboutSeat =
    type === 'rematch_offered' || type === 'rematch_withdrawn' || type === 'rematch_declined';

  if (type !== 'rematch_started' && (!isAboutSeat || seat === null)) return [];
  state.rematchOffer = type === 'rematch_offered' ? seat : null;
  state.rematch = next;
  return [type];
}

/**
 * A rematch counts from 1 again, and so may a server that was restored from a backup.
 * @type {(a: Chat, b: Chat) => boolean}
 */
const isSameLine = (a, b) =>
  Boolean(a.number) && a.number === b.number && a.match === b.match && a.text === b.text;

/** @type {(state: MatchState, message: Message) => Change[]} */
function applyChat(state, message) {
  /** @type {Chat[]} */
  const lines = message.type === 'chat' ? [message] : (message.lines ?? []);
  const added = lines
    .map((line) => ({ match: message.match, ...line }))
    .filter((line) => !state.chat.some((known) => isSameLine(known, line)));

  if (added.length === 0) return [];
  state.chat = [...state.chat, ...added].slice(-CHAT_KEPT);
  return ['chat'];
}

/**
 * Takes any message from the server. A `pong` must follow each catch-up.
 * @type {(state: MatchState, message: Message, now: number) => Change[]}
 */
export function apply(state, message, now) {
  const { type } = message;
  const seat = asSeat(message.seat);

  if (type === 'seated' || type === 'watching') return applyEntry(state, message);
  if (state.phase === 'waiting' || state.phase === 'playing') {
    if (type === 'start') return applyStart(state, message);
    if (type === 'state') return applyState(state, message, now);
    if (type === 'over') return applyOver(state, message, now);
    if (type === 'pong') return rewindToConfirmed(state, now);
    if (type === 'left' || message.match_gone) {
      Object.assign(state, newMatchState());
      return ['gone'];
    }
  }
  if (type === 'players_changed') return applyPlayers(state, message);
  if (type === 'chat' || type === 'chat_history') return applyChat(state, message);
  if (state.phase === 'over') return applyRematchNews(state, message, seat);
  return state.phase === 'playing' && seat !== null ? applySeatNews(state, message, seat, now) : [];
}
