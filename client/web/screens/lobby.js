// The games on offer, and the matches that can be joined, watched or replayed.
/** @import { App } from '../app.js' */
/** @import { GameInfo, Screen } from '../types.js' */
import {
  CODE_HELP,
  TV_HASH,
  matchHash,
  parseMatchAddress,
  parseTournamentAddress,
} from '../address.js';
import { gameNamed } from '../games/games.js';
import { HOST_HASH } from '../host/access.js';
import { learningRow, lessonOfferCard } from '../learn/entrances.js';
import { isRefusal } from '../net/session.js';
import { TournamentList } from '../tournament/lobby.js';
import { VERBATIM, button, form, iconButton } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { redrawInPlace } from '../ui/guards.js';
import { complain, toast } from '../ui/notices.js';
import { AvailableList } from './challenges.js';
import { MatchList } from './matches.js';
import { openNewMatch } from './new-match.js';
import { ownList } from './own-matches.js';
import { playSomeone } from './play-someone.js';

const REFRESH_MS = 1500; // at most this often, so that a busy server's rows stay still for a tap

/**
 * @param {App} app
 * @param {GameInfo} info
 */
function gameCard(app, info) {
  const game = gameNamed(info.name);

  return el(
    'section',
    { class: 'card game', 'aria-label': info.title },
    game.cover(),
    el(
      'div',
      { class: 'stack' },
      el('div', {}, el('h2', {}, info.title), el('p', { class: 'muted' }, game.tagline)),
      el(
        'div',
        { class: 'row' },
        button('Play someone', () => playSomeone(app, info).catch(complain), { class: 'primary' }),
        info.levels.length > 0 && button('Computer', () => openNewMatch(app, info, 'computer')),
        iconButton('sliders', 'Set up a match', () => openNewMatch(app, info, 'anyone')),
      ),
      learningRow(app, info.name),
    ),
  );
}

/** @param {App} app */
function codeForm(app) {
  const input = el('input', {
    name: 'code',
    'aria-label': 'The code or link of a match or a tournament',
    placeholder: 'Code or link',
    required: true,
    ...VERBATIM,
  });
  const join = () => {
    const address = parseMatchAddress(parseTournamentAddress(input.value) ?? input.value);
    if (!address) return toast(CODE_HELP);
    input.value = '';
    app.go(matchHash(address.code, address.onlyWatch));
  };
  return form(join, { class: 'joined' }, input, el('button', {}, 'Join'));
}

/**
 * @param {App} app
 * @returns {Screen}
 */
export function lobbyScreen(app) {
  const open = new MatchList(
    app,
    'Waiting for a player',
    'Nobody is waiting. Start a match above.',
    { status: 'open', notify: true },
  );
  const running = new MatchList(app, 'Being played', 'No match is under way.', {
    status: 'running',
  });
  const finished = new MatchList(app, 'Finished', 'Finished matches can be replayed here.', {
    status: 'finished',
  });
  const tournaments = new TournamentList(app);
  const available = new AvailableList(app);
  const lists = [app.own, tournaments, available, open, running, finished];
  const hostButton = button('Host’s panel', () => app.go(HOST_HASH));
  const own = ownList(app);
  const signOut = el('p', { class: 'note' });
  let isAllDue = false;
  let timer = 0;
  let lastRefresh = 0;

  function drawOwn() {
    open.leftOut = running.leftOut = app.own.seats.map((seat) => seat.match);
    signOut.textContent = app.signOutText;
    hostButton.hidden = !app.host.key;
    own.draw();
  }

  async function refresh(isAll = true) {
    isAllDue = false;
    lastRefresh = performance.now();
    redrawInPlace(drawOwn);
    try {
      await Promise.all((isAll ? lists : [available]).map((list) => list.refresh()));
    } catch (error) {
      if (isRefusal(error, 'rate_limited')) refreshSoon();
      else if (!isRefusal(error, 'offline')) complain(error);
    }
  }

  function refreshSoon(isAll = true) {
    isAllDue ||= isAll;
    clearTimeout(timer);
    timer = setTimeout(() => refresh(isAllDue), lastRefresh + REFRESH_MS - performance.now());
  }

  drawOwn();
  return {
    element: el(
      'div',
      { class: 'page' },
      el(
        'div',
        { class: 'heading' },
        el('h1', {}, 'Games on ', el('bdi', {}, app.server.name)),
        codeForm(app),
      ),
      signOut,
      own.element,
      tournaments.current,
      lessonOfferCard(app),
      el(
        'div',
        { class: 'games' },
        app.games.map((info) => gameCard(app, info)),
      ),
      el('div', { class: 'lists' }, tournaments.element, available.element),
      el('div', { class: 'lists' }, open.element, running.element, finished.element),
      el(
        'div',
        { class: 'row' },
        hostButton,
        button('Big screen', () => app.go(TV_HASH), { class: 'quiet' }),
      ),
    ),
    connected: refresh,
    ownMatchesChanged: () => redrawInPlace(drawOwn),
    challengesChanged: () => redrawInPlace(() => available.draw()),
    receive: ({ type }) =>
      ['lobby_changed', 'available_changed'].includes(type) &&
      refreshSoon(type === 'lobby_changed'),
    close: () => clearTimeout(timer),
  };
}
