/**
 * What the GM does for those who arrive: finds a latecomer someone to play, gives a seat back, removes strangers.
 *
 * @import { FightStream } from "../net/fight.js"
 * @import { Send } from "../play/command-sender.js"
 * @import { Combatant, Presence, View } from "../protocol.js"
 */
import { portrait } from "../boards/token.js";
import { atHome } from "../campaign/latecomers.js";
import { conditionTags } from "../scene/combatants.js";
import { freeCombatants, isAlive, playedBy } from "../seats.js";
import { button, checkbox, hint } from "../ui/controls.js";
import { openDialog, openForm } from "../ui/dialog.js";
import { html, isolated, render } from "../ui/dom.js";
import { Drafts } from "../ui/drafts.js";
import { reasonOf, toast } from "../ui/notices.js";
import { counted, isolatedText } from "../ui/words.js";

/**
 * A player who has joined, and can neither play anyone nor pick anyone, is waiting for the GM.
 * @param {View} view
 * @param {Presence} presence
 * @param {Combatant[]} leftBehind Those of a campaign's party who could be sent in.
 * @param {{offer: (seat: string) => void, seats: () => void, sendIn: (ids: string[]) => void}} open
 */
export function drawWaitingPlayers(view, presence, leftBehind, open) {
  const idle = presence.online.filter(
    (seat) => view.seats[seat] && !view.seats[seat].asks_for && !playedBy(view, seat).some(isAlive),
  );
  const theirs = leftBehind.filter(({ seat }) => idle.includes(seat ?? ""));
  if (theirs.length > 0) {
    const words = theirs.length > 1 ? [`${theirs.length} of the party are`] : [html("b", {}, isolated(theirs[0].name)), " is"];
    const send = button("Send into the fight", () => open.sendIn(theirs.map(({ id }) => id)), { class: "small" });
    return html("div", { class: "caution nudge", "data-key": "at home" }, html("p", {}, words, " at home."), send);
  }
  if (idle.length === 0 || Object.keys(view.combatants).length === 0 || freeCombatants(view).length > 0) return null;
  const [words, answer] =
    idle.length === 1
      ? [
          [html("b", {}, isolated(view.seats[idle[0]].name)), " has nobody to play."],
          button("Offer someone", () => open.offer(idle[0]), { class: "small" }),
        ]
      : [`${idle.length} players have nobody to play.`, button("See who", open.seats, { class: "small" })];
  return html("div", { class: "caution nudge", "data-key": `idle ${idle}` }, html("p", {}, words), answer);
}

/**
 * Gives a player one combatant. Those whom other players have are not on the list.
 * @param {FightStream} fight
 * @param {string} seat
 * @param {Send} send
 * @param {() => void} addCombatants
 */
export function openOffer(fight, seat, send, addCombatants) {
  const { view } = fight;
  const everyone = Object.values(view.combatants);
  const isPlayers = (/** @type {Combatant} */ each) => Boolean(view.seats[each.seat ?? ""]);
  const playersSides = new Set(everyone.filter((each) => isPlayers(each) || each.offered).map(({ side }) => side));
  const spare = everyone.filter((each) => !isPlayers(each) && isAlive(each));
  const give = (/** @type {Combatant} */ combatant) => {
    const assign = async () => (await send({ do: "assign", actor: combatant.id, seat })) && dialog.close();
    const tags = html("span", { class: "tags" }, conditionTags(combatant));
    return button([portrait(combatant, view), html("span", {}, isolated(combatant.name), " ", tags)], assign);
  };
  const unplayed = atHome(fight).filter((each) => !isPlayers(each) || each.seat === seat);
  const bring = (/** @type {Combatant} */ character) => {
    const assign = async () => {
      try {
        if (character.seat !== seat) await fight.campaign?.command({ do: "assign", actor: character.id, seat });
        await fight.campaign?.command({ do: "send_in", actors: [character.id] });
        dialog.close();
      } catch (error) {
        toast(reasonOf(error));
      }
    };
    return button(isolated(character.name), assign);
  };
  const sides = [...new Set([...playersSides, ...view.sides])].flatMap((side) => {
    const members = spare.filter((each) => each.side === side);
    if (members.length === 0) return [];
    return [html("h3", { class: "eyebrow" }, isolated(side)), html("div", { class: "claims" }, members.map(give))];
  });
  const add = () => {
    dialog.close();
    addCombatants();
  };
  const dialog = openDialog(`Whom will ${isolatedText(view.seats[seat].name)} play?`, [
    hint(spare.length + unplayed.length > 0 ? "The other players keep theirs." : "The other players have everyone."),
    unplayed.length > 0 && [html("h3", { class: "eyebrow" }, "At home"), html("div", { class: "claims" }, unplayed.map(bring))],
    sides,
    html("div", {}, button("Add someone new", add)),
  ]);
}

/**
 * The first newcomer who says that he is one of the players, on another device.
 * @param {View} view
 * @param {Presence} presence
 * @param {Send} send
 */
export function drawSeatRequest({ seats }, { online }, send) {
  const [seat, { name = "", asks_for: wanted = "" } = {}] =
    Object.entries(seats).find(([, { asks_for: asked }]) => asked) ?? [];
  if (!seats[wanted]) return null;
  const answer = (/** @type {boolean} */ agreed) => () => send({ do: "return_seat", seat, agreed });
  const owner = () => isolated(seats[wanted].name);
  const words = [html("b", {}, isolated(name)), " claims to be ", html("b", {}, owner()), ", on another device."];
  return html(
    "div",
    { class: "caution nudge", "data-key": `seat ${seat} ${wanted}` },
    html("p", {}, words, online.includes(wanted) && [" ", owner(), " is still online, so ask first."]),
    html(
      "div",
      { class: "row" },
      button("Give the seat back", answer(true), { class: "small" }),
      button("Refuse", answer(false), { class: "small quiet" }),
    ),
  );
}

/**
 * @param {View} view
 * @param {string} seat
 */
export function whomHePlays(view, seat) {
  const names = playedBy(view, seat).map(({ name }) => isolatedText(name));
  return `plays ${names.join(", ") || "nobody"}`;
}

/**
 * Removes many guests at once, with their talk. Those who play nobody are ticked, even if they come meanwhile.
 * @param {FightStream} fight
 */
export function openStrangers(fight) {
  const list = html("div", { class: "scrolls" });
  /** @type {Drafts} */
  const drafts = new Drafts(() => draw());
  const tick = (/** @type {string} */ seat) => drafts.draft(seat, playedBy(fight.view, seat).length === 0);
  const row = (/** @type {string} */ seat) => {
    const { name } = fight.view.seats[seat];
    const label = [html("b", {}, isolated(name)), " ", html("small", {}, whomHePlays(fight.view, seat))];
    return html("div", { "data-key": seat }, checkbox(label, tick(seat).get(), tick(seat).set));
  };
  const draw = () => render(list, Object.keys(fight.view.seats).map(row));
  let replacesLink = true;
  const expel = async () => {
    const ticked = () => Object.keys(fight.view.seats).filter((seat) => tick(seat).get());
    if (ticked().length === 0) throw new Error("Tick those whom you want gone.");
    if (replacesLink) await fight.command({ do: "reissue", link: "player" });
    const seats = ticked();
    await fight.command({ do: "expel", seats });
    dialog.close();
    toast(`Removed ${counted(seats.length, "guest")}.${replacesLink ? " Invite has the new link." : ""}`);
  };
  const content = [
    html("p", {}, "Those who are ticked lose their seats, and what they said leaves the log and the recap."),
    list,
    checkbox("Replace the players' link, so that they cannot return", true, (on) => (replacesLink = on)),
  ];
  const dialog = openForm("Remove strangers", content, "Remove them", expel, { danger: true });
  dialog.addEventListener("close", fight.watch(draw));
  draw();
}
