/**
 * Addresses that name a moment of a fight.
 *
 * @import { FightStream } from "../net/fight.js"
 */
import { openLinkDialog } from "../ui/link-dialog.js";

/** Safari throws at a page that changes its address more than 100 times in 30 seconds. */
const ADDRESS_EVERY_MS = 400;

/**
 * @param {string | Promise<string>} link
 * @param {string} about Who can open it.
 */
export function openMomentLink(link, about) {
  openLinkDialog("Link to this moment", link, about);
}

/**
 * A link for passing on, which holds the spectators' token and never the GM's own.
 * @param {FightStream} fight The GM's, a spectator's or a commentator's.
 * @param {string} query
 */
export async function spectatorLink(fight, query) {
  // A streamer sets his overlay up once for the whole campaign, unless it plays this fight back.
  const campaign = query.startsWith("overlay") && !query.includes("replay") && fight.view.campaign;
  const path = `${campaign ? `c/${campaign}` : `f/${fight.id}`}?${query}`;
  if (fight.role === "spectator") return `${new URL(`../${path}`, location.href)}#${fight.token}`;
  const { base, tokens } = await fight.request("links");
  return `${base}/${path}#${tokens.spectator}`;
}

/** The moment that the page's address names, kept in step with the replay so that a reload returns to it. */
export class AddressedMoment {
  #part;
  /** @type {number | null} */
  #wanted = null;
  #resting = false;

  /** @param {"search" | "hash"} part Where in the address it is. */
  constructor(part) {
    this.#part = part;
  }

  read() {
    const seq = Number(this.#parameters().get("at"));
    return Number.isInteger(seq) && seq >= 1 ? seq : null;
  }

  /** @param {number | null} seq Null for the live fight. */
  write(seq) {
    this.#wanted = seq;
    if (this.#resting || seq === this.read()) return;
    const [address, parameters] = [new URL(location.href), this.#parameters()];
    if (seq === null) parameters.delete("at");
    else parameters.set("at", `${seq}`);
    address[this.#part] = `${parameters}`;
    this.#resting = true;
    history.replaceState(null, "", address);
    setTimeout(() => {
      this.#resting = false;
      if (this.#wanted !== seq) this.write(this.#wanted);
    }, ADDRESS_EVERY_MS);
  }

  #parameters() {
    return new URLSearchParams(location[this.#part].slice(1));
  }
}
