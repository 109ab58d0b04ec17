// What it costs the player to be away from their running match, by choice or through a cut.
/** @import { App } from '../app.js' */
/** @import { ClientMatch } from './client-match.js' */
/** @import { Note } from './notes.js' */
import { clockText, durationText } from '../ui/words.js';
import { say } from '../wording.js';

// docs/protocol.md fixes these two, and `welcome` gives the grace time.
const CLAIM_MS = 60 * 1000;
const COMPUTER_GRACE_MS = 24 * 60 * 60 * 1000;

/**
 * How long until the match is lost, and until it can be claimed. Infinity stands for never.
 * @type {(app: App, match: ClientMatch) => {grace: number, claim: number}}
 */
function limitsOf({ server, follower }, { opponent, tournament = '' }) {
  const noShow = follower.followed.get(tournament)?.tournament.no_show_seconds;
  const grace = server.graceMs || Infinity;

  if (noShow) return { grace: 1000 * noShow, claim: opponent?.level ? Infinity : CLAIM_MS };
  return opponent?.level
    ? { grace: Math.max(grace, COMPUTER_GRACE_MS), claim: Infinity }
    : { grace, claim: CLAIM_MS };
}

/** @type {(app: App, match: ClientMatch) => string} */
export function leavingText(app, match) {
  const { grace, claim } = limitsOf(app, match);
  const clock = match.state.moveEnds === null ? '' : ' The clock keeps running.';
  let cost = say('leaving.grace', { value: durationText(grace) });

  if (claim < grace) cost = say('leaving.claim');
  else if (grace === Infinity) cost = 'The computer waits until you continue the match.';
  else if (grace === COMPUTER_GRACE_MS) cost = say('leaving.computer');
  return `${cost}${clock} The lobby has the way back.`;
}

/**
 * The next deadline while the link is down, counted from the last word from the server.
 * @type {(app: App, match: ClientMatch) => Note | null}
 */
export function cutNote(app, match) {
  const { grace, claim } = limitsOf(app, match);
  const away = performance.now() - match.lastHeard;
  const next = away < claim ? Math.min(claim, grace) : grace;
  const { stallEnds, turn, seat } = match.state;
  // Until the server notices the cut, it goes on waiting for the move.
  const toMove = stallEnds !== null && turn === seat ? stallEnds - performance.now() : 0;

  if (toMove > 0 && toMove < next - away)
    return { text: `The connection is lost. ${clockText(toMove)} to move.`, kind: 'trouble' };
  if (!match.isInPlay || next === Infinity || away >= next) return null;
  const left = clockText(next - away);
  const outcome = next === grace ? 'you lose the match' : 'the other player may claim the win';
  const risk = away < claim ? `${left} to get back.` : 'The win can now be claimed.';
  return {
    text: `The connection is lost. ${risk}`,
    more: `${away < claim ? 'After that' : `In ${left}`} ${outcome}, unless the server itself is down.`,
    kind: 'trouble',
  };
}
