export const SECRET_LENGTH = 32;

/** A key or a `once`. It uses getRandomValues(), since randomUUID() is missing on plain HTTP. */
export function newSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(SECRET_LENGTH / 2));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
