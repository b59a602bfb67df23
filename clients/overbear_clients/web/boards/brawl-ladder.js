/**
 * The steps of a pile-on, with where its victim stands and what comes next.
 *
 * @import { Combatant, View } from "../protocol.js"
 * @import { Scrum } from "./brawl-floor.js"
 */
import { classes, html, isolated } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const LIMBS = 4;
const RUNGS = [
  ["rush", "Swipe"],
  ["struggling", "Struggling"],
  ["overborne", "Overborne"],
  ["got_the_bastard", "Got the bastard"],
  ["bound", "Bound"],
];

/**
 * @param {Scrum | undefined} scrum
 * @param {View} view
 */
export function drawLadder(scrum, view) {
  const bound = Object.values(view.combatants).findLast(({ conditions }) => conditions.includes("bound"));
  const victim = scrum?.victim ?? bound;
  const reached = RUNGS.findIndex(([stage]) => stage === (scrum?.stage ?? (bound && "bound")));
  const rungs = RUNGS.map(([stage = "", label], index) =>
    html(
      "li",
      { class: classes(index < reached && "passed"), "aria-current": index === reached ? "step" : null },
      stage === "bound" ? drawKnots(victim?.bound_limbs ?? 0) : icon(stage === "rush" ? "die" : stage),
      html("span", {}, label),
    ),
  );
  return [
    html("ol", { "aria-label": "Steps of a pile-on" }, rungs),
    html("p", { class: "brawl-next" }, scrum ? nextStep(scrum) : withNoPile(bound)),
  ];
}

/** @param {number} tied */
function drawKnots(tied) {
  const knots = Array.from({ length: LIMBS }, (_, limb) =>
    html("i", { class: classes(limb < tied && "tied") }),
  );
  return html(
    "span",
    { class: "brawl-knots", role: "img", "aria-label": `${tied} of ${LIMBS} limbs` },
    knots,
  );
}

/** @param {Combatant | undefined} bound */
function withNoPile(bound) {
  if (bound) return [name(bound), " is bound hand and foot, and cannot act until someone unties a limb."];
  return [
    "To pile on a foe, allies ",
    html("b", {}, "Support"),
    " a leader, who chooses ",
    html("b", {}, "Overbear"),
    ".",
  ];
}

/** @param {Scrum} scrum */
function nextStep({ victim, stage }) {
  const who = name(victim);
  if (stage === "rush")
    return [who, " swipes first. The attackers who are not hit then make one roll together."];
  if (stage === "got_the_bastard")
    return [who, " is pinned. Choose one: bind a limb, punch, or strike for full damage."];
  if (victim.pile.next === "press")
    return [who, " failed to break free. The pile may press: a hit means overborne."];
  if (stage === "struggling")
    return [who, " rolls to break next. Success: free. Failure: the pile may press."];
  return [who, " rolls to break next. Success: back to struggling. Failure: pinned."];
}

/** @param {Combatant} combatant */
function name(combatant) {
  return html("b", {}, isolated(combatant.name));
}
