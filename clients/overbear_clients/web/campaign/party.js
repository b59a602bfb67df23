/**
 * The party: a card for each character.
 *
 * @import { CampaignStream, Character } from "../net/campaign.js"
 * @import { Send } from "../play/command-sender.js"
 * @import { View } from "../protocol.js"
 * @import { CampaignDialogs } from "./dialogs.js"
 * @typedef {{send: Send, open: CampaignDialogs}} PartyActions
 */
import { healthClass, healthShare, healthText, portrait } from "../boards/token.js";
import { controllerDropdown } from "../gm/assignment.js";
import { isAlive } from "../seats.js";
import { button, hint, tag } from "../ui/controls.js";
import { classes, html, isolated } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * @param {CampaignStream} campaign
 * @param {View} table The party, as a fight's view.
 * @param {PartyActions} actions
 */
export function drawParty(campaign, table, actions) {
  const { view, role, seat } = campaign;
  const isOwn = (/** @type {Character} */ each) => seat !== null && each.seat === seat;
  const rank = (/** @type {Character} */ each) => (isAlive(each) ? -isOwn(each) : 1);
  const party = Object.values(view.party).sort((one, other) => rank(one) - rank(other));
  const { addParty, rest } = actions.open;
  if (party.length === 0) {
    if (role !== "gm") return [hint("The GM has yet to add the party.")];
    const about = hint("Paste the characters from a spreadsheet, drop a file on this page, or type them in. Then invite your players.");
    const add = button("Add the party", () => addParty(), { class: "primary" });
    return [html("div", { class: "card stack" }, about, html("div", {}, add))];
  }
  const canRest = party.some((each) => isAlive(each) && !each.away);
  const cards = party.map((each) => drawCard(each, campaign, table, actions));
  return [
    html("ul", { class: "party" }, cards),
    role === "gm" &&
      html(
        "div",
        { class: "row" },
        canRest && button("Rest the party", rest, { "data-key": "rest" }),
        button([icon("plus"), "Add characters"], () => addParty(), { "data-key": "add" }),
      ),
  ];
}

/**
 * @param {Character} character
 * @param {CampaignStream} campaign
 * @param {View} table
 * @param {PartyActions} actions
 */
function drawCard(character, { view, role, seat }, table, { send, open }) {
  const { id, name, away } = character;
  const [isGm, isOwn] = [role === "gm", role === "player" && character.seat === seat];
  const mayEdit = !away && (isGm || (isOwn && isAlive(character)));
  const team = table.sides.length > 1 && [" · ", isolated(character.side)];
  const share = healthShare(character);
  /** @type {(words: string, run: () => unknown) => Element} */
  const action = (words, run) =>
    button(words, run, { class: "small", "aria-label": `${words}: ${name}`, "data-key": words });
  return html(
    "li",
    { class: classes("card character", isOwn && "own"), "data-key": id, "data-sheet-of": id },
    portrait(character, table),
    html(
      "div",
      { class: "character-facts" },
      html("h3", {}, isolated(name)),
      html("p", { class: "soft" }, healthText(character), team, !isGm && [" · ", playerOf(character, table, isOwn)]),
      html("progress", { class: classes("wounds", healthClass(share)), value: share, "aria-hidden": true }),
      html("p", { class: "tags" }, drawTags(character)),
    ),
    html(
      "div",
      { class: "row" },
      action("Sheet", () => open.character(id)),
      mayEdit && action("Edit", () => open.edit(id)),
      mayEdit && isOwn && !character.image && action("Add a portrait", () => open.portrait(id)),
      isGm && controllerDropdown(table, send, name, { actor: id }, [character]),
      isGm && view.current && !away && isAlive(character) &&
        action("Send into the fight", () => send({ do: "send_in", actors: [id] })),
    ),
  );
}

/**
 * @param {Character} character
 * @param {View} table
 * @param {boolean} isOwn
 */
function playerOf({ seat, offered }, { seats }, isOwn) {
  if (isOwn) return "yours";
  if (seat === "bot") return "a bot's";
  return seat && seats[seat] ? isolated(seats[seat].name) : offered ? "free to pick" : "the GM's";
}

/** @param {Character} character */
function drawTags(character) {
  const { away, health, effects = [], full_uses: full } = character;
  /** @type {{name: string, uses?: number | null}[]} */
  const powers = character.powers ?? [];
  const state = !isAlive(character) ? "Dead" : health === "down" && "Down";
  return [
    away && tag("In the fight"),
    state && html("span", { class: "tag harmed" }, state),
    ...effects.map(({ name }) => tag([icon("effect"), isolated(name)])),
    ...powers.map(({ name, uses }) =>
      html("span", { class: classes("tag", uses === 0 && "spent") }, isolated(name), name in full && ` ${uses}/${full[name]}`),
    ),
  ];
}
