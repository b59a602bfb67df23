/**
 * Players against players: a link and a chat for each side.
 *
 * @import { FightStream } from "../net/fight.js"
 * @import { Command, View } from "../protocol.js"
 * @import { Links } from "./links.js"
 */
import { sideMark } from "../boards/token.js";
import { button, checkbox, dropdown, hint } from "../ui/controls.js";
import { openDialog, openForm } from "../ui/dialog.js";
import { html, isolated } from "../ui/dom.js";
import { reasonOf, toast } from "../ui/notices.js";
import { titled } from "../ui/words.js";
import { drawLink, linkTo, openReissue, showLinks } from "./links.js";

const ABOUT =
  "Each side gets a link of its own. Whoever comes by it can pick only that side's combatants, and has a chat " +
  "that only his side and you can read.";

/** @param {FightStream} fight */
export function openSideLinks(fight) {
  if (fight.view.side_links) openLinks(fight);
  else openChoice(fight);
}

/** @param {FightStream} fight */
function openChoice(fight) {
  const { view } = fight;
  const linked = Object.keys(view.side_links ?? {});
  const inView = view.sides.filter((side) => membersOf(view, side).some(({ hidden }) => !hidden));
  // In a campaign the links are the campaign's, which knows only the party's sides.
  const party = fight.campaign && Object.values(fight.campaign.view.party);
  const sides = [...new Set([...linked, ...inView.filter((side) => party?.some((each) => each.side === side) ?? true)])];
  const chosen = new Set(linked.length > 0 ? linked : sides);
  const boxes = sides.map((side) =>
    checkbox([sideMark(view, side), " ", isolated(titled(side))], chosen.has(side), (on) =>
      on ? chosen.add(side) : chosen.delete(side),
    ),
  );
  const save = async () => {
    const added = [...chosen].filter((side) => !linked.includes(side));
    if (chosen.size + linked.length === 0) throw new Error("Tick the sides that players will play.");
    for (const side of added) await fight.command({ do: "offer", side });
    if (added.length > 0 || chosen.size < linked.length)
      await fight.command({ do: "link_sides", sides: sides.filter((side) => chosen.has(side)) });
    if (chosen.size > 0) openLinks(fight);
  };
  const effect = hint("A ticked side is offered to players, which opens its sheets to the whole table.");
  const action = linked.length > 0 ? "Save" : "Make the links";
  openForm("Players against players", [html("p", {}, ABOUT), html("div", {}, boxes), effect], action, save);
}

/** @type {(view: View, side: string) => View["combatants"][string][]} */
const membersOf = (view, side) => Object.values(view.combatants).filter((each) => each.side === side);

/** @param {FightStream} fight */
function openLinks(fight) {
  const place = html("div", { class: "stack" });
  const send = (/** @type {Command} */ command) => fight.command(command).catch((error) => toast(reasonOf(error)));
  /** @param {Links} links */
  const draw = (links) => [
    Object.entries(fight.view.side_links ?? {}).map(([side, link]) => {
      const consequence = "Nobody new can join that side with the old link. Its players keep their seats.";
      const replace = button("Replace this link", () => openReissue(fight, link, consequence, refresh), {
        class: "small quiet",
        "aria-label": `Replace this link: ${side}`,
      });
      return html(
        "section",
        { class: "side-link", "data-key": link },
        html("h3", {}, sideMark(fight.view, side), isolated(side), replace),
        drawLink(`The link of ${side}`, linkTo(fight, links, links.tokens[link])),
      );
    }),
    links.local_only && hint("These links work on this computer only. “Invite” says how to change that."),
    drawPlayers(fight.view, send),
  ];
  const refresh = () => showLinks(fight, place, draw);
  const change = () => {
    dialog.close();
    openChoice(fight);
  };
  const dialog = openDialog("Players against players", [
    html("p", {}, "Send each link to that side's players alone. Whoever opens it joins their chat."),
    place,
    html("div", {}, button("Choose other sides", change, { class: "small" })),
  ]);
  let { seats, side_links: known } = fight.view;
  const follow = () => {
    if (seats !== fight.view.seats || known !== fight.view.side_links) refresh();
    ({ seats, side_links: known } = fight.view);
  };
  dialog.addEventListener("close", fight.watch(follow));
  refresh();
}

/**
 * @param {View} view
 * @param {(command: Command) => unknown} send
 */
function drawPlayers({ seats, side_links: linked = {} }, send) {
  /** @type {[string, string][]} */
  const options = [["", "No side"]];
  for (const side of Object.keys(linked)) options.push([side, side]);
  const rows = Object.entries(seats).map(([seat, { name, side = "" }]) =>
    html(
      "li",
      { "data-key": seat },
      html("span", {}, isolated(name)),
      dropdown(`The side of ${name}`, options, side, (to) => send({ do: "put_on_side", seat, side: to || null })),
    ),
  );
  return rows.length > 0 && [html("h3", {}, "Who is on which side"), html("ul", { class: "listing" }, rows)];
}
