/**
 * @import { RuleSet } from "../protocol.js"
 * @import { Carried } from "./carried.js"
 * @typedef {(fields: object) => Promise<void>} Create
 */
import { button, labelled } from "../ui/controls.js";
import { html, isolated, render } from "../ui/dom.js";
import { Drafts } from "../ui/drafts.js";
import { changedFields, drawFields } from "../ui/fields.js";
import { readBase64 } from "../ui/files.js";
import { form } from "../ui/form.js";
import { carryOnward } from "./carried.js";

/**
 * The form for a fight of one's own: its name, its rule set and its house rules.
 * @param {RuleSet[]} ruleSets
 * @param {Carried | null} carried
 * @param {Create} create
 */
export function newFightForm(ruleSets, carried, create) {
  const offered = ruleSets.filter(({ name }) => !carried || name === carried.rules);
  const name = html("input", { placeholder: "Ambush at the ford", dir: "auto", autocomplete: "off" });
  const file = html("input", { type: "file" });
  const optionsPlace = html("div");
  let chosen = offered[0];

  const drawOptions = () => {
    const fields = drawFields(chosen.options, options.of(chosen.name), carried?.options);
    render(optionsPlace, html("div", { "data-key": chosen.name }, fields));
  };
  /** @type {Drafts} Each rule set's own. */
  const options = new Drafts(drawOptions);
  const choose = (/** @type {RuleSet} */ ruleSet) => {
    chosen = ruleSet;
    drawOptions();
  };
  const choices = offered.map((ruleSet) => {
    const radio = html("input", {
      type: "radio",
      name: "rules",
      checked: ruleSet === chosen,
      onchange: () => choose(ruleSet),
    });
    return html(
      "label",
      { class: "rule-set" },
      radio,
      html("span", {}, html("b", {}, ruleSet.title), html("small", {}, ruleSet.about)),
    );
  });
  drawOptions();

  const fromFile = labelled(
    "Or take them from a TOML file",
    file,
    "It replaces the form. The command “overbear rules” prints one to start from.",
  );
  const houseRules = html(
    "details",
    {},
    html("summary", {}, "House rules"),
    html("div", { class: "stack" }, optionsPlace, fromFile),
  );
  const submit = async () => {
    const written = file.files?.[0];
    const changes = changedFields(chosen.options, options.of(chosen.name), carried?.options);
    await create({
      rules: chosen.name,
      name: name.value.trim() || undefined,
      ...(written
        ? { options_data: await readBase64(written) }
        : { options: { ...carried?.options, ...changes } }),
    });
  };
  const rules = html(
    "fieldset",
    {},
    html("legend", { class: "unseen" }, "Rules"),
    html("div", { class: "rule-sets" }, choices),
  );
  return form(
    [carried && drawCarried(carried), labelled("Name", name), rules, houseRules],
    "Create the fight",
    submit,
  );
}

/** @param {Carried} carried */
function drawCarried({ combatants }) {
  const leave = () => {
    carryOnward(null);
    location.reload();
  };
  const names = combatants.flatMap(({ name }, index) => [index > 0 && ", ", isolated(name)]);
  return html(
    "p",
    { class: "caution" },
    "Coming along with their wounds: ",
    names,
    ". ",
    button("Leave them behind", leave, { class: "small" }),
  );
}
