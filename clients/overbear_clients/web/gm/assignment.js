/**
 * Who plays whom: the GM, a bot, a player, or whichever player picks them.
 *
 * @import { Send } from "../play/command-sender.js"
 * @import { Combatant, View } from "../protocol.js"
 */
import { sideMark } from "../boards/token.js";
import { button, dropdown } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html, isolated } from "../ui/dom.js";
import { isolatedText } from "../ui/words.js";
import { FOES, PARTY } from "./sides.js";

/** No seat has these names. */
const OFFERED = "(offered)";
const MIXED = "(mixed)";

/** @param {Combatant} combatant */
function controllerOf({ seat, offered }) {
  return seat ?? (offered ? OFFERED : "gm");
}

/**
 * @param {View} view
 * @param {Send} send
 * @param {string} name
 * @param {{actor: string} | {side: string}} whom
 * @param {Combatant[]} members
 */
export function controllerDropdown(view, send, name, whom, members) {
  const controllers = [...new Set(members.map(controllerOf))];
  /** @type {[string, string][]} */
  const options = [
    ["gm", "Me, the GM"],
    ["bot", "A bot"],
    [OFFERED, "Players may pick"],
  ];
  for (const [seat, player] of Object.entries(view.seats)) options.push([seat, player.name]);
  if (controllers.length > 1) options.unshift([MIXED, "Several"]);

  const assign = async (/** @type {string} */ controller) => {
    if (controller === MIXED) return;
    if (controller === OFFERED) return send({ do: "offer", ...whom, free: true });
    if (controller !== "gm") return send({ do: "assign", ...whom, seat: controller });
    if (members.some(({ seat }) => seat)) await send({ do: "assign", ...whom, seat: "gm" });
    if (members.some(({ offered }) => offered)) await send({ do: "offer", ...whom, offered: false });
  };
  const chosen = controllers.length > 1 ? MIXED : controllers[0];
  const onchange = (/** @type {{currentTarget: HTMLSelectElement}} */ { currentTarget: list }) => {
    const controller = list.value;
    const taken = members.filter(({ seat }) => view.seats[seat ?? ""] && seat !== controller);
    if ("actor" in whom || controller === OFFERED || taken.length === 0) return assign(controller);
    list.value = chosen;
    const losses = taken.map(({ name, seat }) =>
      html("li", {}, isolated(view.seats[seat ?? ""].name), " loses ", isolated(name), "."),
    );
    const title = `Hand over all of ${isolatedText(name)}?`;
    openForm(title, html("ul", {}, losses), "Hand them over", () => assign(controller), { danger: true });
  };
  return dropdown(`Who plays ${name}`, options, chosen, assign, { onchange });
}

/**
 * While the players have nobody, asks which side is theirs. None is offered unasked, because an offered
 * combatant's sheet is open to the whole table.
 * @param {View} view
 * @param {Send} send
 * @param {string} why
 */
export function drawOffer(view, send, why) {
  const inView = Object.values(view.combatants).filter(({ hidden }) => !hidden);
  const isForPlayers = inView.some(({ offered, seat }) => offered || (seat && seat !== "bot"));
  const unplayed = [...new Set(inView.filter(({ seat }) => !seat).map(({ side }) => side))];
  const party = unplayed.filter((side) => side.toLowerCase() === PARTY);
  const sides = party.length > 0 ? party : unplayed.filter((side) => side.toLowerCase() !== FOES);
  if (isForPlayers || sides.length === 0 || view.status === "finished") return null;
  const offer = (/** @type {string} */ side) =>
    button(html("span", {}, "Offer ", isolated(side), " to the players"), () => send({ do: "offer", side }), {
      class: "small",
      "data-key": side,
    });
  return html(
    "div",
    { class: "caution nudge", "data-key": "offer" },
    html("p", {}, why, party.length === 0 && " Which side do the players have?"),
    sides.map(offer),
  );
}

/**
 * @param {View} view
 * @param {Send} send
 */
export function drawSideControllers(view, send) {
  const rows = view.sides.flatMap((side) => {
    const members = Object.values(view.combatants).filter((combatant) => combatant.side === side);
    if (members.length === 0) return [];
    return [
      html("span", {}, sideMark(view, side), isolated(side)),
      controllerDropdown(view, send, side, { side }, members),
    ];
  });
  return html("div", { class: "pairs" }, rows);
}
