// The moves so far, and the chat.
/** @import { Telling } from '../games/games.js' */
/** @import { Message, State } from '../types.js' */
/** @import { Chat } from './client-match.js' */
import { form, icon } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { complain, toast } from '../ui/notices.js';
import { isolated, nameTag } from '../ui/words.js';

const CHAT_POINTS_MAX = 300;
const CHAT_KEPT = 200;

export class MoveLog {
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
   */
  mark(ply) {
    const line = /** @type {HTMLElement | undefined} */ (this.list.children[ply - 1]);

    if (line === this.marked) return;
    this.marked?.removeAttribute('aria-current');
    this.marked = line;
    line?.setAttribute('aria-current', 'step');
    this.list.scrollTop = line
      ? line.offsetTop + line.offsetHeight - 0.7 * this.list.clientHeight
      : 0;
  }
}

export class ChatBox {
  /** @param {(text: string) => Promise<unknown>} send */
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
  }

  submit() {
    const text = this.input.value.replace(/\p{Cc}/gu, ' ').trim();

    this.input.value = '';
    if (!text) return;
    this.send(text).catch((error) => {
      this.input.value ||= text;
      complain(error);
    });
  }

  /** @param {Chat[]} chat Its oldest lines are dropped. */
  update(chat) {
    if (chat.at(-1) === this.lastShown) return;
    for (const line of chat.slice(this.lastShown ? chat.indexOf(this.lastShown) + 1 : 0)) {
      this.lines.append(
        el(
          'p',
          { class: line.seat === null ? 'watcher' : `seat${line.seat}` },
          nameTag(line),
          line.seat === null && el('small', {}, 'watching'),
          ' ',
          el('bdi', {}, line.text),
        ),
      );
    }
    chat.splice(0, chat.length - CHAT_KEPT);
    while (this.lines.children.length > CHAT_KEPT) this.lines.firstElementChild?.remove();
    this.lastShown = chat.at(-1);
    this.lines.scrollTop = this.lines.scrollHeight;
  }

  /**
   * On a phone the chat is below the board, so a new line is shown over it too.
   * @param {Message} line
   */
  point(line) {
    if (this.input.getBoundingClientRect().top > innerHeight)
      toast(`${isolated(line.name)}: ${line.text}`);
  }
}
