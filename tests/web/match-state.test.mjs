// The model against tests/traces/match.jsonl, which tests/unit/client/test_match_state.c describes.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { ClientMatch } from '../../client/web/match/client-match.js';
import { apply, clockMs, newMatchState } from '../../client/web/match/match-state.js';

const traces = [];
for (const line of readFileSync('tests/traces/match.jsonl', 'utf8').trim().split('\n')) {
  const step = JSON.parse(line);
  if (step.trace) traces.push({ name: step.trace, steps: [] });
  else traces.at(-1).steps.push(step);
}
assert.ok(traces.length > 10);

function describe(state, now) {
  const until = (moment) => (moment === null ? null : Math.max(0, moment - now));

  assert.equal(state.stream.states.length, state.ply + 1);
  return {
    ...state,
    may_move: state.legal !== null,
    clock_ms: until(state.moveEnds),
    clocks: [0, 1].map((seat) => clockMs(state, seat, now) ?? -1),
    away: state.absences.map(
      (away) => away && { grace_ms: until(away.graceEnds), claim_ms: until(away.claimFrom) },
    ),
    draw_offer: state.drawOffer,
    rematch_offer: state.rematchOffer,
    stall_ms: until(state.stallEnds),
    chat: state.chat.map(({ text }) => text),
  };
}

for (const { name, steps } of traces) {
  test(name, () => {
    const state = newMatchState();
    let now = 1;

    for (const step of steps) {
      now = step.at ?? now;
      assert.deepEqual(apply(state, step.message, now), step.changes, JSON.stringify(step));
      const got = describe(state, now);
      assert.deepEqual(got, { ...got, ...step.state });
    }
  });
}

const SEATED = { type: 'seated', match: 'AAAAAA', game: 'laserwars', seat: 0, token: 't' };
const START = { type: 'start', game: 'laserwars', settings: {}, players: [{}, {}] };
const FIRST = { type: 'state', ply: 0, turn: 0, events: [], view: {} };
const OVER = { type: 'over', winner: 1, reason: 'resigned' };
const PONG = { type: 'pong' };

const feed = (match, ...messages) => messages.flatMap((message) => match.receive(message, 1));

test('a finished match keeps its seat and its result while its log arrives', () => {
  const match = new ClientMatch('AAAAAA');
  const shown = { ...FIRST, view: { secret: 1 } };

  feed(match, SEATED, START, FIRST, OVER, { type: 'watching', match: 'AAAAAA' }, START, shown);
  assert.deepEqual([match.state.phase, match.log], ['over', null]);
  const changes = feed(match, OVER, { type: 'rematch_offered', seat: 1 }, PONG);
  assert.deepEqual(changes, ['rematch_offered']);
  assert.deepEqual([match.state.seat, match.stream.states], [0, [shown]]);
});

test('a finished match is played on if a restored server has it running', () => {
  const match = new ClientMatch('AAAAAA');

  feed(match, SEATED, START, FIRST, OVER);
  const changes = feed(match, SEATED, START, { ...FIRST, legal: ['a'] }, PONG);
  assert.deepEqual(changes, ['entered', 'rewound']);
  assert.deepEqual([match.state.phase, match.state.legal], ['playing', ['a']]);
});

test('a line of a rematch is new even if the match before had the same one', () => {
  const match = new ClientMatch('AAAAAA');
  const line = { number: 1, name: 'bob', seat: 1, text: 'good luck' };

  feed(match, SEATED, { type: 'chat_history', match: 'BBBBBB', lines: [line] }, START, FIRST);
  assert.deepEqual(feed(match, { type: 'chat', match: 'AAAAAA', ...line }), ['chat']);
  assert.deepEqual(feed(match, { type: 'chat_history', match: 'AAAAAA', lines: [line] }), []);
});
