// Asking for a seat: `create`, `join`, `rematch`, `challenge` and `fork`. The request is kept
// with its `once` until it is answered, and sent again after a cut or a reload, so the player never
// has a seat that the page does not know of.
/** @import { App } from '../app.js' */
/** @import { Origin } from '../storage.js' */
import { seatRequest } from '../storage.js';
import { ownLook } from '../ui/looks.js';
import { newSecret } from './secret.js';
import { isRefusal, offline } from './session.js';

/** @type {(app: App, answer: Promise<unknown>) => Promise<void>} */
async function forgetOnceAnswered({ link }, answer) {
  try {
    await answer;
  } catch (error) {
    if (!link.isUp || isRefusal(error, 'offline')) return;
    seatRequest.forget();
    throw error;
  }
  seatRequest.forget();
}

/**
 * Throws a refusal. A cut is none, since the request is then sent again.
 * @param {App} app
 * @param {'create' | 'join' | 'rematch' | 'challenge' | 'fork'} type
 * @param {object} fields
 * @param {Origin} [origin] To be kept with the seat.
 */
export async function askForSeat(app, type, fields, origin) {
  if (unansweredRequest(app)) return;
  if (!app.link.isUp) throw offline();

  const request = {
    server: app.server.id,
    name: app.identity?.name ?? '',
    type,
    fields: { ...fields, look: ownLook(), once: newSecret() },
    ...origin,
  };
  seatRequest.keep(request);
  await forgetOnceAnswered(app, app.link.ask(type, request.fields));
}

/** @param {App} app */
function unansweredRequest({ server, identity }) {
  const request = seatRequest.recall();
  return request?.server === server.id && request.name === identity?.name ? request : null;
}

/**
 * For a new connection. Null if there is nothing to send again. A busy server's refusal does not end
 * it, since it says nothing of the first try.
 * @param {App} app
 */
export function askAgainForSeat(app) {
  const request = unansweredRequest(app);
  return request && forgetOnceAnswered(app, app.link.insist(request.type, request.fields));
}
