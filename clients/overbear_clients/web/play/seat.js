/**
 * A player's seat: picking combatants, giving them back, and asking for the seat that he had on another device.
 *
 * @import { FightStream } from "../net/fight.js"
 * @import { Combatant, View } from "../protocol.js"
 * @import { Send } from "./command-sender.js"
 * @typedef {{send: Send, select: (id: string) => void}} SeatActions
 */
import { portrait } from "../boards/token.js";
import { freeFor, playedBy, withLastingSeats } from "../seats.js";
import { button, hint } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { html, isolated, render } from "../ui/dom.js";

/**
 * @param {View} view
 * @param {Combatant[]} combatants
 * @param {SeatActions} actions
 */
export function drawClaims(view, combatants, { send, select }) {
  const claim = (/** @type {Combatant} */ combatant) => {
    const take = async () => (await send({ do: "claim", actor: combatant.id })) && select(combatant.id);
    return button([portrait(combatant, view), html("span", {}, "Play ", isolated(combatant.name))], take, {
      "data-key": combatant.id,
    });
  };
  return html("div", { class: "claims" }, combatants.map(claim));
}

/**
 * For a newcomer whose name was taken, since he is most likely its owner on another device.
 * @param {View} view
 * @param {string} seat
 * @param {Send} send
 */
export function drawWayBack({ seats }, seat, send) {
  const { name = "", asks_for: wanted = "" } = seats[seat] ?? {};
  if (seats[wanted]) {
    const whose = isolated(seats[wanted].name);
    return html("p", { class: "caution" }, "Waiting for the GM to give you the seat of ", whose, ".");
  }
  const stem = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase().replace(/ \(\d+\)$/, "");
  const namesake = Object.keys(seats).find((each) => stem(seats[each].name) === stem(name));
  if (namesake === undefined || namesake === seat) return null;
  return html(
    "div",
    { class: "caution nudge", "data-key": `namesake ${namesake}` },
    html("p", {}, html("b", {}, isolated(seats[namesake].name)), " has a seat already. Is that you?"),
    button("Ask for my seat back", () => send({ do: "ask_seat", seat: namesake }), { class: "small" }),
  );
}

/**
 * @param {FightStream} fight
 * @param {SeatActions} actions
 */
export function openSeat(fight, actions) {
  const content = html("div", { class: "stack" });
  const draw = () => render(content, drawSeat(withLastingSeats(fight), fight.seat ?? "", actions));
  openDialog("Your seat", content).addEventListener("close", fight.watch(draw));
  draw();
}

/**
 * @param {View} view
 * @param {string} seat
 * @param {SeatActions} actions
 */
function drawSeat(view, seat, actions) {
  /** @type {(key: string, name: string, verb: string, run: () => unknown) => Element} */
  const row = (key, name, verb, run) =>
    html(
      "li",
      { "data-key": key },
      html("span", {}, html("b", {}, isolated(name))),
      button(verb, run, { class: "small", "aria-label": `${verb}: ${name}` }),
    );
  const own = playedBy(view, seat).map(({ id, name }) =>
    row(id, name, "Give back", () => actions.send({ do: "give_back", actor: id })),
  );
  const others = Object.entries(view.seats)
    .filter(([other]) => other !== seat)
    .map(([other, { name }]) => row(other, name, "That is me", () => actions.send({ do: "ask_seat", seat: other })));
  const free = freeFor(view, seat);
  const returning = html(
    "details",
    {},
    html("summary", {}, "Were you here before, on another device?"),
    html("ul", { class: "listing" }, others),
  );
  return [
    html("h3", {}, "You play"),
    own.length > 0 ? html("ul", { class: "listing" }, own) : hint("Nobody yet."),
    html("h3", {}, "Free to pick"),
    free.length > 0 ? drawClaims(view, free, actions) : hint("Nobody just now. The GM can offer more."),
    view.seats[seat]?.asks_for ? drawWayBack(view, seat, actions.send) : others.length > 0 && returning,
  ];
}
