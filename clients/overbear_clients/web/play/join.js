/**
 * The way from a link to a seat.
 *
 * @import { Connection } from "../net/connection.js"
 * @import { Keyring } from "../net/keyring.js"
 * @import { Aggregate } from "../net/stream.js"
 * @import { Role } from "../protocol.js"
 * @typedef {{token: string, role: Role, seat: string | null, name: string, side?: string}} Invitation
 */
import { Refused } from "../net/connection.js";
import { readStored, writeStored } from "../net/storage.js";
import { Stream } from "../net/stream.js";
import { labelled } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { showCard } from "./card.js";

/**
 * Joins a stream, first asking a new player for his name.
 * @template View
 * @param {Element} page
 * @param {Aggregate<View>} aggregate
 * @param {Connection} connection
 * @param {Keyring} keyring
 * @returns {Promise<Stream<View>>}
 */
export async function joinByLink(page, aggregate, connection, keyring) {
  const { token, role, seat, name, side } = await findInvitation(aggregate.kind, connection, keyring);
  const stream = new Stream(aggregate, connection, keyring, token);
  if (role !== "player" || seat) {
    await stream.join();
    return stream;
  }
  return new Promise((resolve) => {
    const input = html("input", {
      required: true,
      pattern: ".*\\S.*",
      autocomplete: "nickname",
      dir: "auto",
      value: readStored("name"),
    });
    const join = async () => {
      await stream.join(input.value.trim());
      writeStored("name", input.value.trim());
      resolve(stream);
    };
    const team = side && [" for ", html("b", {}, isolated(side))];
    const welcome = html("p", {}, "You are invited to play", team, ". What should the table call you?");
    showCard(page, isolated(name), form([welcome, labelled("Your name", input)], "Join the table", join));
    input.focus();
  });
}

/**
 * @param {string} kind
 * @param {Connection} connection
 * @param {Keyring} keyring
 * @returns {Promise<Invitation>}
 */
async function findInvitation(kind, connection, keyring) {
  let failure = new Error(whyNoToken(kind));
  for (const token of keyring.candidates()) {
    try {
      const fields = { [kind]: keyring.id, token, device: keyring.device };
      return { ...(await connection.request("invitation", fields)), token };
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      failure = error;
    }
  }
  throw failure;
}

/**
 * An address that names a seat is a bookmark, or was copied from the address bar.
 * @param {string} kind
 */
function whyNoToken(kind) {
  const asked = new URLSearchParams(location.search);
  const seat = asked.get("seat");
  if (!seat) return "This address lacks the part after the #, which lets you in. Ask the GM for the whole link.";
  const why = "This address opens only in the browser where it was bookmarked or copied.";
  if (seat === "gm") return `${why} If you are the GM, open your own link from Invite there, or the host's link, which “overbear link” prints. If not, ask the GM for the whole link.`;
  if (!/^p\d/.test(seat)) return `${why} Ask the GM for the whole link.`;
  const there = kind === "campaign" || asked.has("campaign") ? "Choose Add another device from the menu there, or open" : "Open";
  return `${why} ${there} the whole link that the GM sent, type the same name, and ask for your seat back.`;
}
