/** @import { Presence, Role, View } from "../protocol.js" */
import { html, isolated } from "../ui/dom.js";
import { counted } from "../ui/words.js";

/**
 * While the set-up is the GM's alone, tells him so, and tells a guest why his board is empty.
 * @param {{view: View, role: Role, presence: Presence}} fight
 */
export function drawPreparation({ view, role, presence }) {
  if (!view.preparing || view.status !== "setup") return null;
  const words =
    role === "gm"
      ? [
          html("b", {}, "Only you see this"),
          view.campaign ? " until you begin it. " : " until you invite, offer or start. ",
          drawWaiting(view, presence),
        ]
      : [html("b", {}, "The GM is still setting up."), " The fight appears here as soon as the GM opens it."];
  return html("p", { class: "preparation", role: "status", "data-key": "preparation" }, words);
}

/**
 * @param {View} view
 * @param {Presence} presence
 */
function drawWaiting({ seats }, { online, watching = 0 }) {
  const players = online.filter((seat) => seats[seat]);
  const guests = players.length + watching;
  if (guests === 0) return null;
  const who = guests === 1 && players.length === 1 ? isolated(seats[players[0]].name) : counted(guests, "guest");
  const waiting = html("b", {}, who, guests === 1 ? " is waiting." : " are waiting.");
  return [waiting, players.length > 0 && " Whisper to be heard."];
}
