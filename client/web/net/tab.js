// A browser has six connections to a server for all its tabs, and each tab's link holds one. So a
// tab rests its link when it is not in use, unless it holds a seat in an unfinished match. The tabs
// last used also keep theirs while an opponent may come, so as to call the player.
/** @import { Link } from './link.js' */

const HIDDEN_MS = 60000; // long enough to look at another tab and not miss an offer of a rematch
const IDLE_LINKS_MAX = 2;

export class Tab {
  /**
   * @param {Link} link
   * @param {() => boolean} needsLink
   * @param {() => boolean} awaitsOpponent
   * @param {(isResting: boolean) => void} onChange
   */
  constructor(link, needsLink, awaitsOpponent, onChange) {
    this.link = link;
    this.needsLink = needsLink;
    this.awaitsOpponent = awaitsOpponent;
    this.onChange = onChange;
    this.id = Math.random();
    /** @type {Set<number>} The tabs that have been used since this one was. */
    this.newerTabs = new Set();
    this.isLongHidden = false;
    this.isResting = false;
    this.timer = 0;
    this.channel = new BroadcastChannel('highwave.tabs');
  }

  start() {
    this.channel.onmessage = ({ data }) => {
      this.newerTabs.add(data);
      this.restIfIdle();
    };
    for (const type of ['focus', 'pointerdown', 'keydown'])
      addEventListener(type, () => (this.isResting || this.newerTabs.size > 0) && this.use());
    document.addEventListener('visibilitychange', () => this.onVisibility());
    this.channel.postMessage(this.id); // also from a tab that was opened in the background
    if (document.hidden) this.onVisibility();
  }

  onVisibility() {
    clearTimeout(this.timer);
    if (!document.hidden) return this.use();
    this.timer = setTimeout(() => {
      this.isLongHidden = true;
      this.restIfIdle();
    }, HIDDEN_MS);
  }

  use() {
    if (this.isResting) this.onChange(false);
    this.newerTabs.clear();
    this.isLongHidden = this.isResting = false;
    this.channel.postMessage(this.id);
    this.link.wake();
  }

  /** Call it also when the tab may have stopped needing its link. */
  restIfIdle() {
    const isIdle =
      (this.isLongHidden && !this.awaitsOpponent()) || this.newerTabs.size >= IDLE_LINKS_MAX;

    if (!isIdle || (document.hasFocus() && !document.hidden) || this.needsLink()) return;
    this.isResting = true;
    this.link.rest();
    this.onChange(true);
  }
}
