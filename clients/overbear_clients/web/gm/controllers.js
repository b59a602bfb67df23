/**
 * Who plays whom: the GM, a bot, a player, or whichever player picks them.
 *
 * @import { Table } from "../play/table.js"
 * @import { Combatant } from "../protocol.js"
 */
import { sideMark } from "../boards/token.js";
import { button, dropdown } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";

/** No seat has these names. */
const OFFERED = "(offered)";
const MIXED = "(mixed)";

/** @param {Combatant} combatant */
function keeperOf({ seat, offered }) {
  return seat ?? (offered ? OFFERED : "gm");
}

/**
 * @param {Table} table
 * @param {string} name
 * @param {{actor: string} | {side: string}} whom
 * @param {Combatant[]} members
 */
export function keeperDropdown({ session, hand }, name, whom, members) {
  const keepers = [...new Set(members.map(keeperOf))];
  /** @type {[string, string][]} */
  const options = [
    ["gm", "Me, the GM"],
    ["bot", "A bot"],
    [OFFERED, "Players may pick"],
  ];
  for (const [seat, player] of Object.entries(session.view.seats)) options.push([seat, player.name]);
  if (keepers.length > 1) options.unshift([MIXED, "Several"]);

  const handOver = async (/** @type {string} */ keeper) => {
    if (keeper === MIXED) return;
    if (keeper !== "gm" && keeper !== OFFERED) return hand.play({ do: "assign", ...whom, seat: keeper });
    const offered = keeper === OFFERED;
    if (members.some(({ seat }) => seat)) await hand.play({ do: "assign", ...whom, seat: "gm" });
    if (members.some((member) => member.offered !== offered))
      await hand.play({ do: "offer", ...whom, offered });
  };
  return dropdown(`Who plays ${name}`, options, keepers.length > 1 ? MIXED : keepers[0], handOver);
}

/**
 * While the players have nobody, suggests offering them the party. It is never done unasked, because an offered
 * combatant's sheet is open to the whole table.
 * @param {Table} table
 * @param {string} why
 */
export function drawOffer({ session: { view }, hand }, why) {
  const inView = Object.values(view.combatants).filter(({ hidden }) => !hidden);
  const isForPlayers = inView.some(({ offered, seat }) => offered || (seat && seat !== "bot"));
  const sides = inView.filter(({ seat }) => !seat).map(({ side }) => side);
  const side = sides.find((name) => name.toLowerCase() === "party") ?? sides[0];
  if (isForPlayers || side === undefined || view.status === "finished") return null;
  const offer = () => hand.play({ do: "offer", side });
  return html(
    "div",
    { class: "caution nudge", "data-key": "offer" },
    html("p", {}, why),
    button(html("span", {}, "Offer ", isolated(side), " to the players"), offer, { class: "small" }),
  );
}

/** @param {Table} table */
export function drawSideKeepers(table) {
  const { view } = table.session;
  const rows = view.sides.flatMap((side) => {
    const members = Object.values(view.combatants).filter((combatant) => combatant.side === side);
    if (members.length === 0) return [];
    return [
      html("span", {}, sideMark(view, side), isolated(side)),
      keeperDropdown(table, side, { side }, members),
    ];
  });
  return html("div", { class: "pairs" }, rows);
}
