/**
 * @import { Send } from "../play/command-sender.js"
 * @import { Combatant, Presence, View } from "../protocol.js"
 * @import { Drafts } from "../ui/drafts.js"
 * @import { GmDialogs } from "./controls.js"
 *
 * @typedef {object} PanelState
 * @property {View} view
 * @property {Presence} presence
 * @property {string | null} selected
 * @property {Drafts} drafts The selected combatant's.
 * @property {Combatant[]} leftBehind Those of a campaign's party who could be sent in.
 * @property {string[]} ready The GM's own combatants who can act now.
 *
 * @typedef {{send: Send, select: (id: string) => void, open: GmDialogs}} PanelActions
 */
import { whySittingOut } from "../play/guidance.js";
import { canAct, turnKey } from "../turns.js";
import { button, hint } from "../ui/controls.js";
import { html, isolated } from "../ui/dom.js";
import { drawOffer, drawSideControllers } from "./assignment.js";
import { drawCombatantTools } from "./combatant-tools.js";
import { drawWaitingPlayers } from "./newcomers.js";

/**
 * The GM's buttons beside the turn.
 * @param {View} view
 * @param {PanelActions} actions
 */
export function drawGmTurnButtons(view, { send, open }) {
  if (view.campaign && view.preparing) return [button("Begin", open.begin, { class: "primary", "data-key": "begin" })];
  const start = () => send({ do: "start" });
  const endTurn = () => send({ do: "end_turn" });
  const peopled = Object.keys(view.combatants).length > 0;
  return [
    view.status === "playing" &&
      button("Next side", endTurn, {
        class: "small",
        title: "End this side's turn",
        id: "next-side",
        "data-key": turnKey(view),
      }),
    view.status === "setup" &&
      peopled &&
      button("Start the fight", start, { class: "primary", "data-key": "start" }),
  ];
}

/**
 * The GM's part of the action panel: what to do next, and his tools for the selected combatant.
 * @param {PanelState} state
 * @param {PanelActions} actions
 */
export function drawGmPanel(state, actions) {
  const { view, presence, selected, drafts, leftBehind } = state;
  if (view.status === "finished") {
    return [
      hint("The fight is over. Its recap is in the menu, under Export."),
      !view.campaign && button("Go on as a campaign", actions.open.founding),
    ];
  }
  const combatant = view.combatants[selected ?? ""];
  return [
    drawWaitingPlayers(view, presence, leftBehind, actions.open),
    view.status === "playing" && drawNextStep(state, actions),
    combatant && drawCombatantTools(view, combatant, drafts, actions),
    view.status === "setup" && drawSetup(view, actions),
  ];
}

/**
 * @param {PanelState} state
 * @param {PanelActions} actions
 */
function drawNextStep({ view, selected, ready }, { select, open }) {
  if (view.victor !== null) return button("Finish the fight", open.finish, { "data-key": "finish" });
  if (canAct(view, selected)) return null;
  const [next] = ready;
  const sittingOut = whySittingOut(view.combatants[selected ?? ""]);
  if (next === undefined) return sittingOut ?? hint("Waiting for the others. To act for one of them, pick the combatant.");
  return button(["Act with ", isolated(view.combatants[next].name)], () => select(next), {
    "data-key": "next",
  });
}

/**
 * @param {View} view
 * @param {PanelActions} actions
 */
function drawSetup(view, { send, open }) {
  const parts =
    Object.keys(view.combatants).length === 0
      ? [
          html("h2", {}, "Who is fighting?"),
          hint("Paste a module's room or a spreadsheet on this page, drop a file on it, or pick from the common foes."),
          button("Bring in combatants", () => open.addCombatants(), { class: "primary" }),
        ]
      : [
          html("h2", {}, "Who plays each side?"),
          drawSideControllers(view, send),
          ...(view.campaign
            ? [hint(view.preparing ? "The party joins these when you begin." : "Place everyone, and start the fight.")]
            : [
                drawOffer(view, send, "With friends?"),
                Object.values(view.combatants).some(({ at }) => at) && hint("Drag tokens into place."),
              ]),
        ];
  const addMap = !view.map && button("Add a map", open.map, { class: "quiet", title: "Or drop a picture on the board" });
  return html("div", { class: "stack", "data-key": "setup" }, parts, addMap);
}
