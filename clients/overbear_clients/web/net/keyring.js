/**
 * Keeps tokens out of the address bar, where a shared screen would show them. The address names only the seat,
 * as `?seat=gm`, and the browser keeps a token for each seat. So a GM's tab and a player's never meet.
 */
import { randomId } from "./connection.js";
import { readStored, writeStored } from "./storage.js";

const SPECTATOR = "spectator";

export class Keyring {
  /** @type {boolean | undefined} Once a token is kept: whether the browser had none for that seat before. */
  isNewHere;
  #ownsAddress;
  #link;

  /**
   * @param {string} id Of the stream that the tokens open.
   * @param {{ownsAddress?: boolean}} [options] A table's address is its fight's, and not its campaign's.
   */
  constructor(id, { ownsAddress = true } = {}) {
    this.id = id;
    this.#ownsAddress = ownsAddress;
    this.#link = ownsAddress ? location.hash.slice(1) : "";
  }

  /** The tokens to try, best first: the seat that this link made before, then the link itself. */
  candidates() {
    const asked = new URLSearchParams(location.search);
    const named = asked.get("seat") ?? this.#read("last");
    const seat = this.#link ? this.#read(`link/${this.#link}`) : named;
    // A campaign's token opens its fights, and is the one that is kept up to date.
    const campaigns = asked.has("campaign") && readStored(`${asked.get("campaign")}/seat/${seat}`);
    return [...new Set([campaigns, this.#read(`seat/${seat}`), this.#link])].flatMap((token) => token || []);
  }

  /** The secret by which a server knows this browser again, so that any players' link leads to the same seat. */
  get device() {
    if (!readStored("device")) writeStored("device", randomId());
    return readStored("device") ?? undefined;
  }

  /** The id of a first join, kept so that a reload before its answer does not make a second seat. */
  joinId() {
    const id = this.#read(`joining/${this.#link}`) ?? randomId();
    this.#write(`joining/${this.#link}`, id);
    return id;
  }

  /**
   * @param {string} name A seat, or the role of someone who has none.
   * @param {string} token
   */
  keep(name, token) {
    this.isNewHere ??= this.#read(`seat/${name}`) === null;
    const kept = this.#write(`seat/${name}`, token);
    this.#write("last", name);
    this.#write(`joining/${this.#link}`, null);
    if (this.#link) this.#write(`link/${this.#link}`, name);
    if (!this.#ownsAddress) return;

    const address = new URL(location.href);
    address.searchParams.set("seat", name);
    // An overlay's address is copied into streaming software, which has none of this browser's storage.
    const isOverlay = name === SPECTATOR && address.searchParams.has("overlay");
    address.hash = kept && !isOverlay ? "" : token;
    history.replaceState(null, "", address);
  }

  /** @param {string} key */
  #read(key) {
    return readStored(`${this.id}/${key}`);
  }

  /**
   * @param {string} key
   * @param {string | null} value
   */
  #write(key, value) {
    return writeStored(`${this.id}/${key}`, value);
  }
}

/**
 * Notes a fight that was made without the host key, to which its GM's link is therefore the only way back.
 * @param {string} fight
 */
export function noteLinkUnkept(fight) {
  writeStored(`${fight}/unkept`, "yes");
}

/** @param {string} fight */
export function noteLinkKept(fight) {
  writeStored(`${fight}/unkept`, null);
}

/** @param {string} fight */
export function isLinkUnkept(fight) {
  return readStored(`${fight}/unkept`) !== null;
}

/**
 * The GM's way from the start page to a fight or a campaign, with no token in it to show in a status bar.
 * @param {string} id
 * @param {string} token
 * @param {"f" | "c"} [folder]
 */
export function gmAddress(id, token, folder = "f") {
  return writeStored(`${id}/seat/gm`, token) ? `${folder}/${id}?seat=gm` : `${folder}/${id}#${token}`;
}
