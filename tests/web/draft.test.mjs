import assert from 'node:assert/strict';
import test from 'node:test';
import { newDraft, withThing } from '../../client/web/games/laserwars/draft.js';

const empty = newDraft(7);
const after = (...steps) => steps.reduce((draft, step) => withThing(draft, ...step), empty);

test('placing a thing twice removes it, and another thing replaces it', () => {
  for (const thing of ['slash', 'backslash', 'bombs', 'blocks']) {
    assert.notDeepEqual(after([thing, 'D4', null]), empty);
    assert.deepEqual(after([thing, 'D4', null], [thing, 'D4', null]), empty);
    assert.deepEqual(after([thing, 'D4', null], ['remove', 'D4', null]), empty);
    assert.deepEqual(after([thing, 'D4', null], ['slash', 'D4', 1]), {
      ...empty,
      mirrors: [{ at: 'D4', tilt: 'slash', owner: 1 }],
    });
  }
});

test('a ship moves, turns where it stands, and gives way to nothing', () => {
  assert.deepEqual(after(['bombs', 'D4'], ['green', 'D4'], ['green', 'D4']), {
    ...empty,
    ships: [empty.ships[0], { at: 'D4', facing: 'N' }],
  });
  for (const thing of ['green', 'blocks', 'remove'])
    assert.throws(() => after([thing, 'B2']), /the red ship is on B2/);
});
