// Hello and signing in. A refusal that the player can put right has the code `needs_password` or
// `needs_proof`.
/** @import { Identity } from '../storage.js' */
/** @import { Session } from './session.js' */
import { keys } from '../storage.js';
import { Refusal, isRefusal } from './session.js';

const PROTOCOL = 1;
const KEY_LENGTH_MIN = 32;

/** Uses getRandomValues(), since randomUUID() is missing on plain HTTP. */
function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(KEY_LENGTH_MIN / 2));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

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
  try {
    return await session.ask('hello', { protocol: PROTOCOL, name, password });
  } catch (error) {
    throw recoded(error, ['unauthorized'], 'needs_password');
  }
}

/**
 * Gives the name as the server spells it.
 * @param {Session} session
 * @param {string} server
 * @param {string} name
 * @param {string} [key]
 * @returns {Promise<string>}
 */
export async function signIn(session, server, name, key = keys.find(server, name)) {
  if (!key) throw new Refusal('not_found', `this browser has no key for ${name} on this server`);
  try {
    const answer = await session.ask('sign_in', { name, key });
    keys.keep(server, answer.name, key);
    return answer.name;
  } catch (error) {
    throw recoded(error, ['unauthorized'], 'needs_proof');
  }
}

/**
 * The key is kept before it is sent, so that a lost answer does not lose the name.
 * @param {Session} session
 * @param {string} server
 * @param {string} type
 * @param {{name: string, code?: string}} fields
 */
async function sendNewKey(session, server, type, fields) {
  const before = keys.find(server, fields.name);
  const key = newKey();

  try {
    if (!keys.keep(server, fields.name, key)) {
      throw new Refusal(
        'no_storage',
        'this browser will not store a key, so it can play only as a guest',
      );
    }
    await session.ask(type, { ...fields, key });
  } catch (error) {
    if (!isRefusal(error, 'offline')) keys.keep(server, fields.name, before);
    throw recoded(error, ['name_taken', 'unauthorized'], 'needs_proof');
  }
}

/**
 * Signs in under a name that the player has just asked for: with the key or one-time code that they typed, or with the key that
 * is kept here, or else as a new player.
 * @param {Session} session
 * @param {string} server
 * @param {string} name
 * @param {string} proof
 * @param {() => void} onNewKey Is called before a key that was made here is sent.
 */
export async function claimName(session, server, name, proof, onNewKey) {
  if (proof.length >= KEY_LENGTH_MIN) return signIn(session, server, name, proof);
  try {
    return await signIn(session, server, name);
  } catch (error) {
    if (!isRefusal(error, 'not_found', ...(proof ? ['needs_proof'] : []))) throw error;
  }
  onNewKey();
  if (proof)
    await sendNewKey(session, server, 'redeem_code', { name, code: proof.replace(/[\s-]/g, '') });
  else await sendNewKey(session, server, 'add_player', { name });
  return signIn(session, server, name);
}
