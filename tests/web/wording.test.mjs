import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import test from 'node:test';
import { causeText, refusalText, say, setWording, settingLabel } from '../../client/web/wording.js';

const wording = JSON.parse(readFileSync('client/wording.json', 'utf8'));
setWording(wording);

test('the reader is "you", and a name is never taken for a blank', () => {
  assert.equal(say('result.win', { name: 'ada', isYou: true }), 'You win');
  assert.equal(say('absence.back', { name: 'ada', isYou: true }), 'ada is back.');
  assert.equal(say('result.win', { name: '{value} $&', value: 1 }), '{value} $& wins');
});

test('an ending is worded by its cause, and a later version’s by its name', () => {
  assert.equal(causeText({ winner: 0, reason: 'resigned' }, { name: 'bob' }), 'bob resigned');
  assert.equal(causeText({ winner: null, reason: 'stalled' }, {}), wording['end.stalled.draw']);
  assert.equal(causeText({ winner: 0, reason: 'rained_off' }, { name: 'bob' }), 'rained off');
  assert.equal(settingLabel('wind_speed'), 'Wind speed');
});

test('a refusal is worded by being out of place, then by its code, then by the server', () => {
  const error = { code: 'stale_ply', message: 'from the server' };

  assert.equal(refusalText({ ...error, out_of_place: true }), wording['refusal.out_of_place']);
  assert.equal(refusalText(error), wording['refusal.stale_ply']);
  assert.equal(refusalText({ ...error, code: 'illegal_action' }), 'from the server');
});

const sourcesIn = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    return entry.isDirectory() ? sourcesIn(path) : readFileSync(path, 'utf8');
  });

test('every entry that the page names exists', () => {
  const named = sourcesIn('client/web')
    .join('')
    .match(
      /(?<=')(aid|loss|threat|result|absence|offer|link|refusal|switch|deadline|leaving|rating|tournament|entry|challenge|host)\.\w+(?=')/g,
    );

  assert.ok(named.length > 10);
  for (const key of named) assert.ok(key in wording, key);
});
