// The page as a whole: who we are, the link, and which screen the address stands for.
//   #            the lobby          #CODE         our seat in that match, or else a free one
//   #/records    the standings      #CODE/watch   watching it, or its replay
//   #/host       the host's panel   #/tournament/CODE, to which its #CODE leads
//   #tv          the big screen, which is a page of its own
// learn/entrances.js has the addresses of the lessons, the puzzles and the editor.
/** @import { Identity } from './storage.js' */
/** @import { GameInfo, Message, Screen } from './types.js' */
/** @import { Refusal, Session } from './net/session.js' */
import { isTvHash, matchHash, parseMatchAddress, parseTournamentAddress } from './address.js';
import { HOST_HASH, HostAccess } from './host/access.js';
import { HostScreen } from './host/screen.js';
import { learningScreen } from './learn/entrances.js';
import { leavingText } from './match/absence.js';
import { MatchScreen } from './match/screen.js';
import { claimName, sayHello, signIn } from './net/greeting.js';
import { Link } from './net/link.js';
import { OwnMatches } from './net/own-matches.js';
import { askAgainForSeat } from './net/seating.js';
import { isRefusal, isRemoval } from './net/session.js';
import { Tab } from './net/tab.js';
import { drawBar } from './screens/bar.js';
import { Challenges } from './screens/challenges.js';
import { enterMatchScreen } from './screens/enter-match.js';
import { removedScreen, replacedScreen } from './screens/explanations.js';
import { newKeyScreen } from './screens/key.js';
import { lobbyScreen } from './screens/lobby.js';
import { Caller } from './screens/own-matches.js';
import { recordsScreen } from './screens/records.js';
import { WelcomeScreen } from './screens/welcome.js';
import { setPublicUrl } from './site.js';
import { identities, keys, renamePlayer } from './storage.js';
import { Follower } from './tournament/follower.js';
import { TournamentScreen } from './tournament/screen.js';
import { closeDialogs, confirmFirst } from './ui/dialogs.js';
import { byId } from './ui/dom.js';
import { installGuards, markFresh } from './ui/guards.js';
import {
  clearToasts,
  complain,
  endCallOut,
  setTitle,
  showAnnouncement,
  showLinkTrouble,
  toast,
} from './ui/notices.js';
import { unlockSound } from './ui/sound.js';
import { isolated, problemText } from './ui/words.js';
import { say } from './wording.js';

/** @param {string} name */
const renamedText = (name) => say('host.renamed', { name: isolated(name) });

export class App {
  constructor() {
    this.link = new Link({
      up: () => this.onUp(),
      closed: () => {
        this.match?.noteCut();
        this.challenges.dropAll();
        this.follower.dismissStandIn();
      },
      down: (cause) => this.onDown(cause),
      refused: (cause) =>
        cause.code === 'removed' ? this.showRemoval(cause.message) : this.askWho(cause),
      receive: (message) => this.receive(message),
    });
    /** @type {Identity | null} */
    this.identity = null;
    this.server = { id: '', name: '', version: '', graceMs: 0 };
    /** @type {GameInfo[]} */
    this.games = [];
    /** @type {Screen | null} */
    this.screen = null;
    /** @type {Map<(app: App) => Screen, Screen>} The screens that are kept, to come back to. */
    this.kept = new Map();
    /** @type {WeakMap<Screen, number>} */
    this.scrollPositions = new WeakMap();
    /** The player whose key was made here and has not been shown yet. */
    this.ownerOfNewKey = '';
    /** Why a recorded player has become a guest, if they have. */
    this.signOutText = '';
    /** To be told once the screen is up. */
    this.news = '';
    /** Whether the screen on show only stands in for the one that the address names. */
    this.needsRoute = true;
    this.hasAgreedToLeave = false;
    /** Connects as the player last asked to. */
    this.connect = () => {};
    this.host = new HostAccess(this);
    this.follower = new Follower(this);
    this.challenges = new Challenges(this);
    this.caller = new Caller(this);
    this.own = new OwnMatches(this, () => {
      this.screen?.ownMatchesChanged?.();
      this.caller.update();
    });
    /** @type {Tab} */
    this.tab = new Tab(
      this.link,
      () => Boolean(this.match?.holdsPlace) || this.follower.current?.tab === this.tab.id,
      () => this.own.seats.some(({ waiting }) => waiting),
      (isResting) => showLinkTrouble(isResting ? 'This tab is paused. Tap to connect again.' : ''),
    );
  }

  /** The match on show, if any. */
  get match() {
    return this.screen instanceof MatchScreen ? this.screen.match : null;
  }

  start() {
    const identity = identities.recall();

    addEventListener('hashchange', () => this.navigate());
    addEventListener('online', () => this.link.wake());
    addEventListener('pagehide', () => this.link.rest());
    addEventListener('pageshow', (event) => event.persisted && this.link.wake());
    addEventListener('click', unlockSound);
    addEventListener('keydown', unlockSound);
    for (const type of ['focus', 'pointerdown', 'keydown']) addEventListener(type, endCallOut);
    addEventListener('focus', () => this.follower.claim());
    installGuards();
    this.host.takeTicket();
    this.tab.start();
    history.scrollRestoration = 'manual';
    this.putLobbyBehindLink();
    drawBar(this);
    if (identity) this.enter(identity);
    else this.askWho();
  }

  /** So that Back from a match that was opened by its link stays on the page, which can warn. */
  putLobbyBehindLink() {
    const { hash, pathname } = location;
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType('navigation')
    );

    if (!parseMatchAddress(hash) || load?.type !== 'navigate') return;
    history.replaceState(null, '', pathname);
    history.pushState(null, '', hash);
  }

  /**
   * @param {Identity} identity
   * @param {string} [proof] The key or code typed with a new name, or ''. Undefined on a return visit.
   */
  enter(identity, proof) {
    this.kept.clear();
    this.signOutText = '';
    this.connect = () => this.enter(identity, proof);
    this.link.start(async (/** @type {Session} */ session) => {
      const welcome = await sayHello(session, identity);
      const server = welcome.server_id;
      const asked = identity.name;

      setPublicUrl(welcome.public_url);
      if (identity.recorded && proof === undefined) {
        identity = await this.signInAgain(session, server, identity);
      } else if (identity.recorded) {
        const onNewKey = () => (this.ownerOfNewKey = identity.name);
        const name = await claimName(session, server, identity.name, proof ?? '', onNewKey);
        identity = { ...identity, name };
      }
      proof = undefined;
      if (welcome.name !== asked) {
        renamePlayer(server, asked, welcome.name);
        identity = { ...identity, name: welcome.name };
        if (this.identity?.name !== welcome.name) this.news = renamedText(welcome.name);
      }
      this.games = (await session.ask('list_games')).games;
      this.server = {
        id: server,
        name: welcome.server_name,
        version: welcome.server,
        graceMs: 1000 * welcome.grace_seconds,
      };
      this.identity = identity;
      identities.keep(this.identity);
    });
  }

  /**
   * Someone whose key no longer works goes on as a guest, since a match may be waiting for them.
   * @type {(session: Session, server: string, identity: Identity) => Promise<Identity>}
   */
  async signInAgain(session, server, identity) {
    try {
      return { ...identity, name: await signIn(session, server, identity.name) };
    } catch (error) {
      const isStranger = server !== this.server.id && keys.all(server, identity.name).length === 0;
      if (isStranger || !isRefusal(error, 'not_found', 'needs_proof')) throw error;
      this.signOutText = say('rating.signed_out', { name: isolated(identity.name) });
      closeDialogs(); // they may say that results count
      toast(this.signOutText);
      return { ...identity, recorded: false };
    }
  }

  /** @param {string} name What the host has put in place of the player's. */
  rename(name) {
    const { identity, server } = this;
    if (!identity || name === identity.name) return;

    renamePlayer(server.id, identity.name, name);
    this.identity = { ...identity, name };
    identities.keep(this.identity);
    drawBar(this);
    toast(renamedText(name));
  }

  /** @param {string} reason */
  showRemoval(reason) {
    this.link.stop();
    this.identity = null;
    showLinkTrouble('');
    this.show(removedScreen(problemText(reason), () => this.connect()));
    this.needsRoute = true;
  }

  /** @param {Refusal} [cause] */
  askWho(cause) {
    const welcome = this.screen instanceof WelcomeScreen ? this.screen : new WelcomeScreen(this);

    this.link.stop();
    this.identity = null;
    this.ownerOfNewKey = '';
    showLinkTrouble('');
    if (welcome !== this.screen) this.show(welcome);
    this.needsRoute = true;
    welcome.prompt(cause);
    return welcome;
  }

  onUp() {
    const unanswered = askAgainForSeat(this);

    if (this.needsRoute) this.follower.claim();
    showLinkTrouble('');
    if (!unanswered) this.carryOn();
    unanswered?.catch((error) => {
      this.carryOn();
      complain(error);
    });
    this.own.refresh();
    this.challenges.tellAvailability();
    this.follower.refreshSoon();
  }

  /** Takes up the screen that is due, on a new connection. */
  carryOn() {
    const newKey = keys.find(this.server.id, this.ownerOfNewKey);

    this.ownerOfNewKey = '';
    if (newKey) this.show(newKeyScreen(newKey, () => this.route()));
    else if (this.needsRoute) this.route();
    else this.screen?.connected?.();
    if (this.news) toast(this.news);
    this.news = '';
  }

  /** @param {Refusal} cause */
  onDown(cause) {
    const isPlainLoss = this.identity && cause.code === 'offline';
    showLinkTrouble(isPlainLoss ? say('link.down') : `${problemText(cause)} Trying again…`);
  }

  /**
   * A match's screen opens on `seated` or `watching`, whichever request led to it.
   * @param {Message} message
   */
  receive(message) {
    const shown = this.match;

    if (
      (message.type === 'seated' || message.type === 'watching') &&
      message.match !== shown?.code
    ) {
      const hash = matchHash(message.match, message.type === 'watching');
      const isThere = parseMatchAddress(location.hash)?.code === message.match;
      const isTakeBack = this.screen instanceof MatchScreen && this.screen.coach.isTakingBack;
      history[isThere || isTakeBack ? 'replaceState' : 'pushState'](null, '', hash);
      this.show(new MatchScreen(this, message.match, shown));
    }
    if (isRemoval(message)) return this.showRemoval(message.message);
    if (shown?.token && message.type === 'error' && message.code === 'replaced')
      this.show(replacedScreen(this));
    else this.screen?.receive?.(message);
    this.follower.receive(message);
    this.challenges.receive(message);
    if (message.type === 'announcement') showAnnouncement(message.text);
    if (message.type === 'renamed') this.rename(message.name);
    if (message.type === 'over') this.tab.restIfIdle();
    if (message.type === 'my_matches_changed') this.own.refresh();
    // Another tab may have the new key, so signing in again decides who the player now is.
    if (message.type === 'signed_out') this.link.restart();
  }

  /** @param {string} hash */
  go(hash) {
    history.pushState(null, '', hash || location.pathname);
    this.navigate();
  }

  /** The player has changed the address: by a link, a button or Back. */
  navigate() {
    const { match } = this;
    const isAgreed = this.hasAgreedToLeave;

    this.hasAgreedToLeave = false;
    if (isAgreed || !match?.isInPlay) return this.route();
    closeDialogs();
    if (location.hash === matchHash(match.code)) return;
    history.pushState(null, '', matchHash(match.code));
    confirmFirst('Leave the match?', leavingText(this, match), 'Leave', () => {
      this.hasAgreedToLeave = true;
      history.back(); // to the address that was asked for
    });
  }

  route() {
    this.host.takeTicket();
    if (isTvHash(location.hash)) return location.reload();
    if (!this.identity) return;

    const address = parseMatchAddress(location.hash);
    const tournament = parseTournamentAddress(location.hash);
    const learning = learningScreen(this, location.hash);
    // The only way to leave a running match is to disconnect. The server keeps the seat.
    if (this.match) this.link.restart();
    if (address) this.show(enterMatchScreen(this, address.code, address.onlyWatch));
    else if (tournament) this.show(new TournamentScreen(this, tournament));
    else if (location.hash === HOST_HASH) this.show(new HostScreen(this));
    else if (learning) this.show(learning);
    else this.showKept(location.hash === '#/records' ? recordsScreen : lobbyScreen);
    if (this.link.isUp) this.screen?.connected?.();
  }

  /** @param {(app: App) => Screen} create */
  showKept(create) {
    const screen = this.kept.get(create) ?? create(this);

    this.kept.set(create, screen);
    this.show(screen);
  }

  /** @param {Screen} screen */
  show(screen) {
    if (this.screen) this.scrollPositions.set(this.screen, scrollY);
    this.screen?.close?.();
    this.screen = screen;
    this.needsRoute = false;
    closeDialogs();
    clearToasts();
    setTitle();
    drawBar(this);
    byId('screen').replaceChildren(screen.element);
    screen.open?.();
    byId('screen').focus({ preventScroll: true });
    markFresh(byId('screen'));
    scrollTo(0, this.scrollPositions.get(screen) ?? 0);
  }

  /** @param {string} game */
  infoOf(game) {
    return this.games.find(({ name }) => name === game);
  }

  /** @param {string} game */
  titleOf(game) {
    return this.infoOf(game)?.title ?? game;
  }
}
