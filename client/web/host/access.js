// The host's temporary key, for which the one-time link #/host/TICKET is exchanged.
/** @import { App } from '../app.js' */
import { isRefusal } from '../net/session.js';
import { hostKey, hostTicket } from '../storage.js';

export const HOST_HASH = '#/host';

export class HostAccess {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  /** '' unless this browser is the host's. */
  get key() {
    const { server, key = '' } = hostKey.recall();
    return server === this.app.server.id ? key : '';
  }

  /** It leaves the address bar and the history at once, and waits until there is a connection. */
  takeTicket() {
    const [, ticket] = /^#\/host\/(.+)$/.exec(location.hash) ?? [];

    if (!ticket) return;
    hostTicket.keep(ticket);
    history.replaceState(null, '', HOST_HASH);
  }

  async redeemTicket() {
    const ticket = hostTicket.recall();
    if (!ticket) return;

    try {
      const answer = await this.app.link.insist('redeem_host_link', { ticket });
      hostKey.keep({ server: this.app.server.id, key: answer.host_key });
    } catch (error) {
      if (isRefusal(error, 'offline') || !this.app.link.isUp) throw error;
    }
    hostTicket.forget();
  }

  /** @type {(type: string, fields?: object) => Promise<any>} */
  ask(type, fields) {
    return this.app.link.ask(type, { ...fields, host_key: this.key });
  }
}
