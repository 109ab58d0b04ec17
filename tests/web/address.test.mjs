import assert from 'node:assert/strict';
import test from 'node:test';
import { parseMatchAddress } from '../../client/web/address.js';

test('a code is read however it was typed or pasted', () => {
  for (const text of [
    'w4hn8c',
    ' W4H N8C\n',
    'W4H-N8C',
    '\u00a0W4HN8C\u200b',
    '#%20W4HN8C%20',
    ' http://192.168.1.7:7456/#W4HN8C ',
    'Come and play (http://attic:7456/#W4HN8C/).',
  ])
    assert.deepEqual(parseMatchAddress(text), { code: 'W4HN8C', onlyWatch: false }, text);
  assert.deepEqual(parseMatchAddress('#w4hn8c/watch'), { code: 'W4HN8C', onlyWatch: true });
});

test('what has no code is not taken for one', () => {
  for (const text of ['', '#', '#/records', 'http://attic:7456/', '192.168.1.7'])
    assert.equal(parseMatchAddress(text), null, text);
});
