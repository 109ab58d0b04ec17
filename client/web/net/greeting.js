// Hello and signing in. A refusal that the player can put right has the code `needs_password` or
// `needs_proof`.
/** @import { Identity } from '../storage.js' */
/** @import { Session } from './session.js' */
import { admission, hostKey, hostTicket, keys } from '../storage.js';
import { SECRET_LENGTH, newSecret } from './secret.js';
import { Refusal, isRefusal } from './session.js';

const PROTOCOL = 1;
// After one of these, the server certainly does not have the new key.
const REJECTIONS = [
  'name_taken',
  'unauthorized',
  'not_found',
  'bad_request',
  'limit_reached',
  'rate_limited',
];

/**
 * @param {unknown} error
 * @param {string[]} codes
 * @param {string} code What to call it instead, if it has one of those.
 */
const recoded = (error, codes, code) =>
  error instanceof Refusal && codes.includes(error.code) ? new Refusal(code, error.message) : error;

/**
 * @param {Session} session
 * @param {Identity} identity
 */
export async function sayHello(session, { name, password }) {
  const key = hostTicket.recall() ?? hostKey.recall().key; // it passes a password and a ban

  try {
    const proof = password ? admission.recall() : undefined;
    const hello = { protocol: PROTOCOL, name, password, admission: proof, host_key: key };
    const welcome = await session.ask('hello', hello);

    if (welcome.admission) admission.keep(welcome.admission);
    return welcome;
  } catch (error) {
    throw recoded(error, ['unauthorized'], 'needs_password');
  }
}

/**
 * Tries each key in turn, and gives the name as the server spells it.
 * @param {Session} session
 * @param {string} server
 * @param {string} name
 * @param {string[]} [candidates]
 * @returns {Promise<string>}
 */
export async function signIn(session, server, name, candidates = keys.all(server, name)) {
  /** @type {unknown} */
  let refusal = null;

  for (const key of candidates) {
    try {
      const answer = await session.askOnce('sign_in', { name, key });
      keys.confirm(server, answer.name, key);
      return answer.name;
    } catch (error) {
      // A right key works however many wrong ones came first, so `rate_limited` ends nothing.
      if (isRefusal(error, 'rate_limited')) refusal ??= error;
      else if (isRefusal(error, 'unauthorized', 'not_found')) {
        keys.demote(server, name, key);
        refusal = recoded(error, ['unauthorized'], 'needs_proof');
      } else throw error;
    }
  }
  throw refusal ?? new Refusal('not_found', `this browser has no key for ${name} on this server`);
}

/**
 * The key is kept as a spare before it is sent, so that a lost answer does not lose the name.
 * @param {Session} session
 * @param {string} server
 * @param {string} type
 * @param {{name: string, code?: string}} fields
 */
async function sendNewKey(session, server, type, fields) {
  const key = newSecret();

  if (!keys.addSpare(server, fields.name, key)) {
    throw new Refusal(
      'no_storage',
      'this browser will not store a key, so it can play only as a guest',
    );
  }
  try {
    await session.ask(type, { ...fields, key });
  } catch (error) {
    if (isRefusal(error, ...REJECTIONS)) keys.dropSpare(server, fields.name, key);
    throw recoded(error, ['name_taken', 'unauthorized'], 'needs_proof');
  }
}

/**
 * With a key that is kept here, or else with a new one.
 * @type {(session: Session, server: string, name: string, code: string) => Promise<string>}
 */
async function signInOrAdd(session, server, name, code) {
  try {
    return await signIn(session, server, name);
  } catch (error) {
    if (!isRefusal(error, 'not_found', ...(code ? ['needs_proof'] : []))) throw error;
  }
  try {
    if (code) await sendNewKey(session, server, 'redeem_code', { name, code });
    else await sendNewKey(session, server, 'add_player', { name });
  } catch (error) {
    if (!isRefusal(error, 'needs_proof')) throw error;
    // Another tab may just have done the same.
    return signIn(session, server, name).catch(() => Promise.reject(error));
  }
  return signIn(session, server, name);
}

/**
 * Signs in under a name that the player has just asked for.
 * @param {Session} session
 * @param {string} server
 * @param {string} name
 * @param {string} proof The key or one-time code that they typed, or ''.
 * @param {() => void} onNewKey The key that works was made here, and has not been shown yet.
 */
export async function claimName(session, server, name, proof, onNewKey) {
  if (proof.length >= SECRET_LENGTH) return signIn(session, server, name, [proof]);

  const before = keys.find(server, name);
  const spelled = await signInOrAdd(session, server, name, proof.replace(/[\s-]/g, ''));
  if (keys.find(server, name) !== before) onNewKey();
  return spelled;
}
