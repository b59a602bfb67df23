/**
 * Who plays whom: the GM, a bot, a player, or whichever player picks them.
 *
 * @import { Send } from "../play/command-sender.js"
 * @import { Combatant, View } from "../protocol.js"
 */
import { sideMark } from "../boards/token.js";
import { button, dropdown } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";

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
    if (controller !== "gm" && controller !== OFFERED)
      return send({ do: "assign", ...whom, seat: controller });
    const offered = controller === OFFERED;
    if (members.some(({ seat }) => seat)) await send({ do: "assign", ...whom, seat: "gm" });
    if (members.some((member) => member.offered !== offered)) await send({ do: "offer", ...whom, offered });
  };
  return dropdown(`Who plays ${name}`, options, controllers.length > 1 ? MIXED : controllers[0], assign);
}

/**
 * While the players have nobody, suggests offering them the party. It is never done unasked, because an offered
 * combatant's sheet is open to the whole table.
 * @param {View} view
 * @param {Send} send
 * @param {string} why
 */
export function drawOffer(view, send, why) {
  const inView = Object.values(view.combatants).filter(({ hidden }) => !hidden);
  const isForPlayers = inView.some(({ offered, seat }) => offered || (seat && seat !== "bot"));
  const sides = inView.filter(({ seat }) => !seat).map(({ side }) => side);
  const side = sides.find((name) => name.toLowerCase() === "party") ?? sides[0];
  if (isForPlayers || side === undefined || view.status === "finished") return null;
  const offer = () => send({ do: "offer", side });
  return html(
    "div",
    { class: "caution nudge", "data-key": "offer" },
    html("p", {}, why),
    button(html("span", {}, "Offer ", isolated(side), " to the players"), offer, { class: "small" }),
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
