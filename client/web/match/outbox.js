// The player's lines of chat, from when they are typed until the server has them. They outlast a
// cut and a reload, and each one's `once` keeps it from being said twice.
/** @import { Link } from '../net/link.js' */
/** @import { ClientMatch } from './client-match.js' */
import { newSecret } from '../net/secret.js';
import { isRefusal } from '../net/session.js';
import { unsentChat } from '../storage.js';
import { toast } from '../ui/notices.js';
import { problemText } from '../ui/words.js';

export class Outbox {
  /**
   * @param {Link} link
   * @param {ClientMatch} match
   * @param {() => void} onChange
   */
  constructor(link, match, onChange) {
    this.link = link;
    this.match = match;
    this.onChange = onChange;
    this.lines = unsentChat.recall(match.code);
    this.isSending = false;
    this.isClosed = false;
  }

  /** @param {string} text */
  add(text) {
    this.keep([...this.lines, { text, once: newSecret() }]);
    this.send();
  }

  /** @param {Outbox['lines']} lines */
  keep(lines) {
    this.lines = lines;
    unsentChat.keep(this.match.code, lines);
    this.onChange();
  }

  /** Call it after each catch-up too. The lines go one at a time, to keep their order. */
  async send() {
    const [line] = this.lines;

    if (!line || this.isSending || this.isClosed || !this.match.isCurrent) return;
    this.isSending = true;
    try {
      await this.link.insist('chat', line, () => !this.isClosed);
    } catch (error) {
      if (!this.link.isUp || this.isClosed || isRefusal(error, 'offline')) return;
      toast(`“${line.text}” was not sent. ${problemText(error)}`);
    } finally {
      this.isSending = false;
    }
    this.keep(this.lines.slice(1));
    this.send();
  }
}
