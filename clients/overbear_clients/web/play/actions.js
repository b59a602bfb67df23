/**
 * The action panel, which can play any rule set from its `moves` alone.
 *
 * @import { FightStream } from "../net/fight.js"
 * @import { Move, RuleSet, View } from "../protocol.js"
 * @import { CommandSender } from "./command-sender.js"
 * @import { MovePicker } from "./move-picker.js"
 */
import { friendsHarmed, hazardBehind, isPower } from "../boards/aims.js";
import { canAct } from "../turns.js";
import { button, captionedButton, checkbox, dropdown, tag } from "../ui/controls.js";
import { classes, html, isolated } from "../ui/dom.js";
import { titled } from "../ui/words.js";
import { allyWords, chanceText, drawMainRow } from "./main-action.js";
import { drawMoreMoves, FOLDED_VERBS } from "./more-moves.js";
import { sameAllies, sameMove, withAllies } from "./move-variants.js";
import { drawOdds } from "./odds.js";

/** A verb with more moves than this offers them in a drop-down list. */
const FEW_MOVES = 4;
/** And so does one with more weapons or powers than this. */
const FEW_AIMS = 6;

/**
 * The verbs and the large button come first, so that nothing of changing height can move them.
 * @param {MovePicker} picker
 * @param {CommandSender} sender
 * @param {{fight: FightStream, ruleSet: RuleSet | null, select: (id: string) => void}} table
 */
export function drawActions(picker, sender, { fight, ruleSet, select }) {
  const [{ view }, { actor, proposed, offered }] = [fight, picker];
  if (!actor || picker.moves.length === 0) {
    return picker.loading && canAct(view, actor?.id ?? null) && html("div", { class: "actions-to-come" });
  }
  const legal = offered.filter(({ refused, allies }) => !refused || allies?.length);
  const refused = offered.filter((move) => !legal.includes(move));
  const options = (legal.length > 1 || (legal.length === 1 && !proposed)) && drawOptions(picker, legal);
  // The board shows every place to go, so a long list of them is only a second way there.
  const isListOfPlaces = legal.length > FEW_MOVES && legal.every(({ command }) => command.to);
  return [
    drawVerbs(picker),
    drawMainRow(picker, sender, view, select),
    drawAims(picker),
    drawNote(picker, view, legal.length > 0 ? undefined : refused[0]),
    drawAllies(picker, view),
    !isListOfPlaces && options,
    (legal.length > 0 || refused.length > 1) && drawReasons(refused),
    picker.odds && drawOdds(picker.odds, ruleSet),
    drawMoreMoves({ fight, ruleSet, picker, sender, select }, isListOfPlaces && options),
  ];
}

/** @param {MovePicker} picker */
function drawVerbs(picker) {
  const verbs = Object.entries(picker.verbs).filter(([verb]) => verb !== "end_turn" && !FOLDED_VERBS.includes(verb));
  const chips = verbs.map(([verb, { label, gist = "" }]) => {
    const barred = picker.movesOf(verb).every(({ refused }) => refused);
    const words = [label, barred && html("span", { class: "unseen" }, " (not possible now)")];
    return captionedButton(words, gist, () => picker.chooseVerb(verb), {
      class: classes("small", barred && "barred"),
      "aria-pressed": verb === picker.verb,
      "data-key": verb,
    });
  });
  return html("div", { class: "verbs", role: "group", "aria-label": "What to do", "data-key": "verbs" }, chips);
}

/**
 * The chosen verb's weapons or powers. A lone weapon needs no picking.
 * @param {MovePicker} picker
 */
function drawAims(picker) {
  const [aims, inHand] = [picker.arsenal.aimsOf(picker.verb), picker.aiming.aim];
  if (!inHand || (aims.length === 1 && !isPower(inHand))) return null;
  const label = isPower(inHand) ? "Power" : "Weapon";
  if (aims.length > FEW_AIMS) {
    const options = aims.map((aim, index) => /** @type {const} */ ([`${index}`, `${aim.label}: ${aim.detail}`]));
    const choose = (/** @type {string} */ index) => picker.chooseAim(aims[Number(index)]);
    return dropdown(label, options, `${aims.indexOf(inHand)}`, choose, { "data-key": "aims" });
  }
  const chips = aims.map((aim) =>
    captionedButton(
      [isolated(aim.label), aim.refused && html("span", { class: "unseen" }, " (not possible now)")],
      aim.detail,
      () => picker.chooseAim(aim),
      { class: classes("small", aim.refused && "barred"), "aria-pressed": aim === inHand },
    ),
  );
  return html("div", { class: "aims", role: "group", "aria-label": label, "data-key": "aims" }, chips);
}

/**
 * One line under the large button: why its move cannot be made, what it gives up, or else what it costs or does.
 * @param {MovePicker} picker
 * @param {View} view
 * @param {Move} [barred] One of the verb's moves, if none of them is possible.
 */
function drawNote(picker, view, barred) {
  const { proposed, supported, actor } = picker;
  const verb = picker.verbs[picker.verb ?? ""];
  const caution =
    picker.objection ??
    picker.aiming.aim?.refused ??
    (proposed ? warningOf(picker, view, proposed) : (barred?.refused ?? verb?.refused));
  const waiting = !verb && supported && [isolated(actor.name), " acts when ", isolated(supported.name), " does."];
  const cost = actor.impact && proposed?.preview?.cost;
  const about = cost ? `It costs ${cost} Impact, and leaves ${actor.impact - cost || "none"}.` : verb?.about;
  const won = view.victor === null ? "" : "You can still act, until the GM finishes the fight.";
  const words = caution ?? about ?? won;
  return html(
    "p",
    { class: classes("move-note", caution ? "caution" : "soft"), "data-key": "note", "aria-live": "polite" },
    waiting || (words && isolated(words)),
  );
}

/**
 * @param {MovePicker} picker
 * @param {View} view
 * @param {Move} move
 */
function warningOf(picker, { combatants }, move) {
  const friends = friendsHarmed(move).map((id) => combatants[id]?.name);
  if (friends.length > 0) return `This would catch your own side: ${friends.join(", ")}.`;
  if (picker.harmsAlly(move)) return "This is aimed at your own side.";
  const walksInto = move.preview?.path && move.preview.hazard;
  return walksInto ? `This ends in ${walksInto.text}. ${move.warning ?? ""}` : move.warning;
}

/**
 * @param {MovePicker} picker
 * @param {Move[]} moves
 */
function drawOptions(picker, moves) {
  const { proposed, odds } = picker;
  const chosen = moves.findIndex((move) => proposed && sameMove(move, proposed));
  // A listed chance is for the listed allies and no modifier. Otherwise, only the proposed move's is known.
  const regrouped = proposed && chosen >= 0 && (proposed.command.modifier || !sameAllies(moves[chosen], proposed));
  const chanceOf = (/** @type {number} */ index) =>
    chanceText(regrouped ? (index === chosen ? odds?.chance : null) : moves[index].chance);
  const label = `Choices for ${titled(picker.verb ?? "")}`;
  if (moves.length > FEW_MOVES) {
    /** @type {[string, string][]} */
    const options = moves.map((move, index) => [
      `${index}`,
      [move.label, picker.harmsAlly(move) && allyWords(move), chanceOf(index), hazardWords(move), move.preview?.detail]
        .filter(Boolean)
        .join(", "),
    ]);
    const propose = (/** @type {string} */ index) => picker.propose(moves[Number(index)] ?? null);
    return dropdown(label, [["-1", "Choose from the list"], ...options], `${chosen}`, propose);
  }
  const rows = moves.map((move, index) => {
    const hazard = hazardWords(move);
    return button(
      [
        html("span", {}, isolated(move.label), " ", picker.harmsAlly(move) && tag("ally"), hazard && tag(hazard)),
        html("span", {}, chanceOf(index) || move.preview?.detail),
      ],
      () => picker.propose(regrouped && index === chosen ? proposed : move),
      { class: "small", "aria-pressed": index === chosen },
    );
  });
  return html("div", { class: "options", role: "group", "aria-label": label, "data-key": "options" }, rows);
}

/** @param {Move} move */
function hazardWords(move) {
  const hazard = hazardBehind(move);
  return hazard && `${hazard.kind} behind`;
}

/** @param {Move[]} refused */
function drawReasons(refused) {
  if (refused.length === 0) return null;
  const items = refused.map(({ label, refused: reason }) =>
    html("li", {}, html("b", {}, isolated(label), ": "), isolated(reason ?? "")),
  );
  const summary = html("summary", {}, `${items.length} not possible, and why`);
  return html(
    "details",
    { class: "soft", "data-key": "reasons" },
    summary,
    html("ul", { class: "reasons" }, items),
  );
}

/**
 * @param {MovePicker} picker
 * @param {View} view
 */
function drawAllies(picker, view) {
  const move = picker.proposed;
  if (!move?.allies?.length) return null;
  const chosen = move.command.with ?? [];
  const boxes = move.allies.map((id) =>
    checkbox(isolated(view.combatants[id]?.name ?? ""), chosen.includes(id), (joins) => {
      const allies = joins ? [...chosen, id] : chosen.filter((other) => other !== id);
      picker.propose(withAllies(move, allies));
    }),
  );
  return html(
    "fieldset",
    {},
    html("legend", { class: "eyebrow" }, "Together with"),
    html("div", { class: "row" }, boxes),
  );
}
