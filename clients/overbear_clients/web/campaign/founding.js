/**
 * @import { FightStream } from "../net/fight.js"
 * @import { Combatant, View } from "../protocol.js"
 */
import { PARTY } from "../gm/sides.js";
import { gmAddress, noteLinkUnkept } from "../net/keyring.js";
import { readStored } from "../net/storage.js";
import { checkbox, hint, labelled } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html, isolated } from "../ui/dom.js";
import { noteFollowed } from "./follower.js";

/**
 * Makes this fight the first of a campaign, and goes to the campaign's page.
 * @param {FightStream} fight
 */
export async function openFounding(fight) {
  const { view } = fight;
  const needsKey = !readStored("host") && !(await fight.request("catalogue")).public;
  // The name of a fight that is still being set up is the GM's secret.
  const name = html("input", { required: true, dir: "auto", autocomplete: "off", value: view.preparing ? "" : view.name });
  const typedKey = html("input", { type: "password", required: true, autocomplete: "off" });
  const party = new Set(likelyParty(view).map(({ id }) => id));
  const tick = (/** @type {Combatant} */ { id, name, side, hp }) =>
    checkbox([isolated(name), " ", html("small", {}, isolated(side), `, ${hp} hp`)], party.has(id), (on) =>
      on ? party.add(id) : party.delete(id),
    );
  // Those who are ticked come first, or a beaten horde would push them out of sight.
  const listed = Object.values(view.combatants).sort((one, other) => +party.has(other.id) - +party.has(one.id));
  const found = async () => {
    const key = readStored("host") ?? typedKey.value.trim().split("#").at(-1);
    const fields = { key, name: name.value, fight: fight.id, token: fight.token, party: [...party] };
    const { campaign, tokens } = await fight.request("create_campaign", fields);
    if (!readStored("host")) noteLinkUnkept(campaign);
    if (!view.preparing) noteFollowed({ id: campaign, holder: "gm" }, fight.id);
    location.assign(`../${gmAddress(campaign, tokens.gm, "c")}`);
  };
  const content = [
    html("p", {}, "The party goes on from fight to fight with its wounds. Everyone keeps his seat and his link."),
    labelled("Name of the campaign", name),
    listed.length > 0 &&
      html("fieldset", {}, html("legend", {}, "The party"), html("div", { class: "scrolls" }, listed.map(tick))),
    hint("Whoever has one of this fight's links can read the party's sheets, and watch the later fights."),
    needsKey && labelled("Host key", typedKey, "The command “overbear link” prints it."),
  ];
  openForm("Start a campaign", content, "Start the campaign", found);
}

/**
 * The players' own, or else the side that is most likely theirs.
 * @param {View} view
 */
function likelyParty({ combatants, seats, sides }) {
  const inView = Object.values(combatants).filter(({ hidden }) => !hidden);
  const played = inView.filter(({ seat, offered }) => offered || seats[seat ?? ""]);
  const side = sides.find((each) => each.toLowerCase() === PARTY) ?? sides[0];
  return played.length > 0 ? played : inView.filter((each) => each.side === side);
}
