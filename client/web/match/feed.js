// The moves so far, and the chat.
/** @import { Telling } from '../games/games.js' */
/** @import { State } from '../types.js' */
/** @import { Chat } from './match-state.js' */
import { form, icon, iconButton } from '../ui/controls.js';
import { openDialog } from '../ui/dialogs.js';
import { el, fill } from '../ui/dom.js';
import { nameTag } from '../ui/words.js';

const CHAT_POINTS_MAX = 300;

class MoveLog {
  /** @param {(ply: number) => void} pick */
  constructor(pick) {
    this.pick = pick;
    /** @type {State[]} */
    this.states = [];
    /** @type {Element | undefined} */
    this.marked = undefined;
    this.list = el('ol', {
      class: 'lines',
      tabindex: 0,
      'aria-label': 'Moves',
      'data-empty': 'No moves yet.',
    });
    this.element = el('section', { class: 'card log' }, el('h2', {}, 'Moves'), this.list);
  }

  /**
   * @param {State[]} states
   * @param {(ply: number) => Telling} tell
   */
  update(states, tell) {
    if (states !== this.states) this.list.replaceChildren();
    this.states = states;
    for (let ply = this.list.children.length + 1; ply < states.length; ply++) {
      this.list.append(
        el(
          'li',
          { class: `seat${states[ply - 1].turn}`, onclick: () => this.pick(ply) },
          el('b', {}, String(ply)),
          el('span', {}, tell(ply).text),
        ),
      );
    }
  }

  /**
   * Scrolls the list alone, since the page must stay on the board.
   * @param {number} ply
   * @param {boolean} [isForced] A list that was out of view has lost its place.
   */
  mark(ply, isForced) {
    const line = /** @type {HTMLElement | undefined} */ (this.list.children[ply - 1]);

    if (line === this.marked && !isForced) return;
    this.marked?.removeAttribute('aria-current');
    this.marked = line;
    line?.setAttribute('aria-current', 'step');
    this.list.scrollTop = line
      ? line.offsetTop + line.offsetHeight - 0.7 * this.list.clientHeight
      : 0;
  }
}

class ChatBox {
  /** @param {(text: string) => void} send */
  constructor(send) {
    this.send = send;
    this.lines = el('div', {
      class: 'lines',
      role: 'log',
      tabindex: 0,
      'aria-label': 'Chat',
      'data-empty': 'Say hello.',
    });
    this.input = el('input', {
      name: 'chat',
      'aria-label': 'Message',
      placeholder: 'Message',
      maxlength: CHAT_POINTS_MAX,
      autocomplete: 'off',
      enterkeyhint: 'send',
    });
    this.element = el(
      'section',
      { class: 'card chat' },
      el('h2', {}, 'Chat'),
      this.lines,
      form(
        () => this.submit(),
        { class: 'joined' },
        this.input,
        el('button', { class: 'square', 'aria-label': 'Send' }, icon('send')),
      ),
    );
    /** @type {Chat | undefined} */
    this.lastShown = undefined;
    this.unsent = el('div', { class: 'unsent' });
  }

  submit() {
    const text = this.input.value.replace(/\p{Cc}/gu, ' ').trim();

    this.input.value = '';
    if (text) this.send(text);
  }

  clear() {
    this.lastShown = undefined;
    this.lines.replaceChildren();
  }

  /** @type {(chat: Chat[], unsent: {text: string}[]) => void} */
  update(chat, unsent) {
    if (chat.at(-1) === this.lastShown && unsent.length === this.unsent.children.length) return;

    const next = this.lastShown ? chat.indexOf(this.lastShown) + 1 : 0;
    if (next === 0) this.lines.replaceChildren();
    this.unsent.remove();
    for (const line of chat.slice(next)) {
      this.lines.append(
        el(
          'p',
          { class: line.seat !== null && `seat${line.seat}` },
          nameTag(line),
          line.seat === null && el('small', {}, 'watching'),
          ' ',
          el('bdi', {}, line.text),
        ),
      );
    }
    while (this.lines.children.length > chat.length) this.lines.firstElementChild?.remove();
    fill(
      this.unsent,
      unsent.map(({ text }) => el('p', {}, el('bdi', {}, text), el('small', {}, 'sending…'))),
    );
    if (unsent.length > 0) this.lines.append(this.unsent);
    this.lastShown = chat.at(-1);
    this.scrollToEnd();
  }

  scrollToEnd() {
    this.lines.scrollTop = this.lines.scrollHeight;
  }
}

/** Both together: beside the board where there is room, and otherwise in a dialog. */
export class Feed {
  /**
   * @param {(ply: number) => void} pick
   * @param {(text: string) => void} send
   */
  constructor(pick, send) {
    this.log = new MoveLog(pick);
    this.chat = new ChatBox(send);
    this.ply = 0;
    /** @type {Chat | null} The newest line, if it came while the chat was out of view. */
    this.unread = null;
    this.content = el('div', { class: 'feed' }, this.log.element, this.chat.element);
    this.element = el('div', { class: 'feed-place' }, this.content);
    this.button = iconButton('chat', 'Moves and chat', () => this.open(), {
      class: 'square feed-button',
    });
  }

  /** @param {number} ply */
  mark(ply) {
    this.ply = ply;
    this.log.mark(ply);
  }

  /** @param {Chat | null} line */
  setUnread(line) {
    this.unread = this.content.offsetParent ? null : line;
    this.button.toggleAttribute('data-unread', Boolean(this.unread));
  }

  open() {
    const dialog = openDialog('Moves and chat', this.content);

    dialog.addEventListener('close', () => this.element.append(this.content));
    this.setUnread(null);
    this.log.mark(this.ply, true);
    this.chat.scrollToEnd();
  }
}
