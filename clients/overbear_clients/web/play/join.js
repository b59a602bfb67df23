/**
 * The way from a link to a seat.
 *
 * @import { Connection } from "../net/connection.js"
 * @import { Keyring } from "../net/keyring.js"
 * @import { Role } from "../protocol.js"
 * @import { Child } from "../ui/dom.js"
 * @typedef {{token: string, role: Role, seat: string | null, name: string}} Invitation
 */
import { Refused } from "../net/connection.js";
import { recall, remember } from "../net/storage.js";
import { Session } from "../net/stream.js";
import { labelled } from "../ui/controls.js";
import { form } from "../ui/dialog.js";
import { html, isolated } from "../ui/dom.js";

/**
 * Shows one card in an otherwise empty page.
 * @param {Element} page
 * @param {Child} title
 * @param {Child} content
 */
export function showCard(page, title, content) {
  const brand = html(
    "a",
    { class: "brand", href: "../" },
    html("img", { src: "../static/icon.svg", alt: "" }),
    "Overbear",
  );
  page.replaceChildren(html("main", { class: "card alone stack" }, brand, html("h1", {}, title), content));
}

/**
 * Joins the fight, first asking a new player for his name.
 * @param {Element} page
 * @param {Connection} connection
 * @param {Keyring} keyring
 * @returns {Promise<Session>}
 */
export async function enter(page, connection, keyring) {
  const { token, role, seat, name } = await findInvitation(connection, keyring);
  const session = new Session(connection, keyring, token);
  if (role !== "player" || seat) {
    await session.join();
    return session;
  }
  return new Promise((resolve) => {
    const input = html("input", {
      required: true,
      pattern: ".*\\S.*",
      autocomplete: "nickname",
      dir: "auto",
      value: recall("name"),
    });
    const join = async () => {
      await session.join(input.value.trim());
      remember("name", input.value.trim());
      resolve(session);
    };
    const welcome = html("p", {}, "You are invited to play. What should the table call you?");
    showCard(page, isolated(name), form([welcome, labelled("Your name", input)], "Join the table", join));
    input.focus();
  });
}

/**
 * @param {Connection} connection
 * @param {Keyring} keyring
 * @returns {Promise<Invitation>}
 */
async function findInvitation(connection, keyring) {
  let failure = new Error(
    "This address lacks the part after the #, which lets you in. Ask the GM for the whole link.",
  );
  for (const token of keyring.candidates()) {
    try {
      return { ...(await connection.request("invitation", { fight: keyring.fight, token })), token };
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      failure = error;
    }
  }
  throw failure;
}
