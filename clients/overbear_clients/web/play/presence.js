/** @import { Presence, Role, View } from "../protocol.js" */
import { html, isolated } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * Who is at the table, and for the GM how many are watching.
 * @param {View} view
 * @param {Presence} presence
 * @param {Role} role
 */
export function drawPresence(view, presence, role) {
  const watching = (/** @type {string} */ text) => html("li", { "data-key": "watching" }, icon("eye"), text);
  if (role === "spectator") return watching("Watching");
  if (role === "referee") return watching("Referee");
  if (role === "commentator") return watching("Commentator");
  const seats = [["gm", "GM"], ...Object.entries(view.seats).map(([seat, { name }]) => [seat, name])];
  const people = seats.map(([seat, name]) => {
    const state = presence.online.includes(seat) ? "online" : "offline";
    return html(
      "li",
      { class: state, title: state, "data-key": seat },
      isolated(name),
      html("span", { class: "unseen" }, `, ${state}`),
    );
  });
  return [...people, Boolean(presence.watching) && watching(`${presence.watching} watching`)];
}
