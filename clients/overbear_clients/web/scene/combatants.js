/** @import { Combatant, View } from "../protocol.js" */
import { healthClass, healthShare, healthText, portrait, sideMark } from "../boards/token.js";
import { button, tag } from "../ui/controls.js";
import { classes, html, isolated, svg } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { titled } from "../ui/words.js";

const DEPARTED = new Set(["fled", "fallen", "surrendered"]);

/**
 * Everyone in the fight, side by side in turn order.
 * @param {View} view
 * @param {string | null} selected
 * @param {string | null} seat The reader's.
 * @param {(id: string) => void} select
 */
export function drawCombatants(view, selected, seat, select) {
  const everyone = Object.values(view.combatants);
  if (everyone.length === 0) return html("p", { class: "soft" }, "Nobody is in view yet.");

  const row = (/** @type {Combatant} */ combatant) => {
    const { id, name } = combatant;
    const ready = Boolean(view.choices[id]?.length);
    const departed = combatant.conditions.some((condition) => DEPARTED.has(condition));
    const figures = html("span", { class: "soft" }, healthText(combatant));
    const details = [
      html("span", { class: "combatant-line" }, html("b", {}, isolated(name)), " ", figures),
      healthBar(combatant),
      html("span", { class: "tags" }, conditionTags(combatant), controllerTag(combatant, view, seat)),
      ready && html("span", { class: "unseen" }, "can act"),
    ];
    const attributes = {
      class: classes("combatant", ready && "ready", departed && "departed"),
      "aria-current": id === selected,
      "data-id": id,
    };
    const content = [portrait(combatant, view), html("span", { class: "combatant-details" }, details)];
    return html(
      "li",
      { "data-key": id },
      button(content, () => select(id), attributes),
    );
  };

  return [...new Set([...view.order, ...view.sides])].map((side) => {
    const members = everyone.filter((combatant) => combatant.side === side);
    const acting = side === view.turn && view.status === "playing" && tag("acting");
    const heading = html("h3", {}, sideMark(view, side), isolated(side), acting);
    return members.length > 0 && html("div", { "data-key": side }, heading, html("ul", {}, members.map(row)));
  });
}

/** @param {Combatant} combatant */
function healthBar(combatant) {
  const share = healthShare(combatant);
  return svg(
    "svg",
    { class: classes("health-bar", healthClass(share)), "aria-hidden": true },
    svg("rect", { width: `${share * 100}%`, height: "100%" }),
  );
}

/** @param {Combatant} combatant */
export function conditionTags({ conditions, hidden, effects = [] }) {
  return [
    ...conditions.map((condition) => tag([icon(condition), titled(condition)])),
    ...effects.map(({ name }) => tag([icon("effect"), isolated(name)])),
    hidden && tag([icon("hidden"), "Hidden"]),
  ];
}

/**
 * Who plays a combatant, unless it is the GM.
 * @param {Combatant} combatant
 * @param {View} view
 * @param {string | null} reader
 */
function controllerTag({ seat, offered, stand_in: standIn }, view, reader) {
  if (standIn) return tag([icon("bot"), "Bot for ", seat === reader ? "you" : isolated(view.seats[seat ?? ""].name)]);
  if (seat === "bot") return tag([icon("bot"), "Bot"]);
  if (seat) return tag(seat === reader ? "You" : isolated(view.seats[seat]?.name ?? "A player"));
  return offered && reader !== null && view.status !== "finished" && tag("Free to pick");
}
