/** The system's notification that it is the reader's turn. It needs the table open in a tab. */
import { readStored, writeStored } from "../net/storage.js";
import { toast } from "../ui/notices.js";

const INSTEAD = "The tab's title still says when it is your turn.";

export class TurnNotice {
  /** @type {Notification | null} */
  #shown = null;

  get isOn() {
    return readStored("notify") === "on" && globalThis.Notification?.permission === "granted";
  }

  /** Call it only from a tap, since it may make the browser ask for permission. */
  async toggle() {
    if (this.isOn) return writeStored("notify", null);
    if (!isSecureContext) return toast(`Browsers allow notifications only at an https address. ${INSTEAD}`);
    const unable = `This browser lets no page show notifications. ${INSTEAD}`;
    if (!globalThis.Notification) return toast(unable);
    if ((await Notification.requestPermission()) !== "granted")
      return toast("Notifications are blocked for this site. Allow them in the browser's settings, and try again.");
    if (!this.#notify("Overbear", "You will be told like this when it is your turn, while this tab is open."))
      return toast(unable);
    return writeStored("notify", "on");
  }

  /** @param {string} fightName */
  show(fightName) {
    if (this.isOn && !document.hasFocus()) this.#notify("Your turn", fightName);
  }

  withdraw() {
    this.#shown?.close();
    this.#shown = null;
  }

  /**
   * @param {string} title
   * @param {string} body
   * @returns {boolean} False on Android, whose browsers throw unless a service worker shows it.
   */
  #notify(title, body) {
    this.withdraw();
    try {
      // Two tabs of one fight share a tag, and so show one notification.
      this.#shown = new Notification(title, { body, tag: location.pathname });
    } catch {
      return false;
    }
    this.#shown.onclick = () => {
      window.focus();
      this.withdraw();
    };
    return true;
  }
}
