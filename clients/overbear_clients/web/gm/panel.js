/** @import { Table } from "../play/table.js" */
import { button, hint, iconButton } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";
import { drawCombatantTools } from "./combatant-tools.js";
import { openFinish, openSurvivors } from "./ending.js";
import { openInvitation } from "./invitation.js";
import { drawOffer, drawSideKeepers } from "./controllers.js";
import { openAddCombatants } from "./roster.js";
import { openSeats } from "./seats.js";

/**
 * The GM's buttons beside the turn.
 * @param {Table} table
 */
export function drawGmTurnButtons({ session: { view }, hand }) {
  const start = () => hand.play({ do: "start" });
  const endTurn = () => hand.play({ do: "end_turn" });
  const peopled = Object.keys(view.combatants).length > 0;
  return [
    iconButton("undo", "Undo", () => hand.play({ do: "undo" })),
    view.status === "playing" &&
      button("Next side", endTurn, { class: "small", title: "End this side's turn", "data-key": "next" }),
    view.status === "setup" &&
      peopled &&
      button("Start the fight", start, { class: "primary", "data-key": "start" }),
  ];
}

/**
 * The GM's part of the desk: what to do next, and his tools for the selected combatant.
 * @param {Table} table
 */
export function drawGmDesk(table) {
  const { view } = table.session;
  if (view.status === "finished") {
    return [
      hint("The fight is over. The menu has its recap."),
      button("Take the survivors onward", () => openSurvivors(table)),
    ];
  }
  const combatant = view.combatants[table.hand.selected ?? ""];
  return [
    drawWaitingPlayers(table),
    view.status === "playing" && drawNextStep(table),
    combatant && drawCombatantTools(table, combatant),
    view.status === "setup" && drawSetup(table),
  ];
}

/**
 * A player who has joined, and can neither play anyone nor pick anyone, is waiting for the GM.
 * @param {Table} table
 */
function drawWaitingPlayers(table) {
  const { view, presence } = table.session;
  const everyone = Object.values(view.combatants);
  if (everyone.length === 0 || everyone.some(({ offered, seat }) => offered && !seat)) return null;
  const idle = presence.online.find(
    (seat) => view.seats[seat] && !everyone.some((each) => each.seat === seat),
  );
  if (idle === undefined) return null;
  return html(
    "div",
    { class: "caution nudge", "data-key": "idle" },
    html("p", {}, html("b", {}, isolated(view.seats[idle].name)), " has nobody to play."),
    button("Offer someone", () => openSeats(table), { class: "small" }),
  );
}

/** @param {Table} table */
function drawNextStep(table) {
  const {
    hand,
    session: { view },
  } = table;
  if (view.victor !== null)
    return button("Finish the fight", () => openFinish(table), { "data-key": "finish" });
  if (view.choices[hand.selected ?? ""]?.length) return null;
  const [next] = hand.ready;
  if (next === undefined) return hint("Waiting for the others. To act for one of them, pick the combatant.");
  return button(["Act with ", isolated(view.combatants[next].name)], () => hand.select(next), {
    "data-key": "next",
  });
}

/** @param {Table} table */
function drawSetup(table) {
  const parts =
    Object.keys(table.session.view.combatants).length === 0
      ? [
          html("h2", {}, "Who is fighting?"),
          hint("Paste a list from a spreadsheet, drop a file on this page, or type them in one at a time."),
          button("Bring in combatants", () => openAddCombatants(table), { class: "primary" }),
        ]
      : [
          html("h2", {}, "Who plays each side?"),
          drawSideKeepers(table),
          hint("Alone? Play every side, or give one to a bot. Then start the fight."),
          drawOffer(table, "With friends? They can pick only those whom you offer."),
          button("Invite players", () => openInvitation(table)),
        ];
  return html("div", { class: "stack", "data-key": "setup" }, parts);
}
