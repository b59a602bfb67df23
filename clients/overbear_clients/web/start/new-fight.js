/**
 * @import { Description } from "../ui/description.js"
 * @import { Carried } from "./carried.js"
 * @typedef {(fields: object) => Promise<void>} Create
 */
import { button, labelled, textbox } from "../ui/controls.js";
import { html, isolated, render } from "../ui/dom.js";
import { Drafts } from "../ui/drafts.js";
import { readBase64 } from "../ui/files.js";
import { form } from "../ui/form.js";
import { carryOnward } from "./carried.js";
import { houseRulesOf } from "./house-rules.js";

/**
 * The form for a fight of one's own: its name, its rule set and its house rules.
 * @param {Description[]} ruleSets
 * @param {Carried | null} carried
 * @param {Create} create
 */
export function newFightForm(ruleSets, carried, create) {
  const offered = ruleSets.filter(({ name }) => !carried || name === carried.rules);
  const [namePlace, rulesPlace, presetPlace, optionsPlace] = [1, 2, 3, 4].map(() => html("div"));
  const file = html("input", { type: "file", onchange: () => draw() });
  /** @type {Drafts} */
  const drafts = new Drafts(() => draw(), carried ? "form/next-fight" : "form/new-fight");
  const [name, rules] = [drafts.draft("name", ""), drafts.draft("rules", offered[0].name)];
  const chosen = () => offered.find((each) => each.name === rules.get()) ?? offered[0];
  const houseRules = () => houseRulesOf(chosen(), drafts.of(chosen().name), carried?.options);

  const draw = () => {
    const { drawPreset, drawOptions } = houseRules();
    const box = textbox(name, { placeholder: "Ambush at the ford", dir: "auto", autocomplete: "off" });
    render(namePlace, labelled("Name", box));
    render(rulesPlace, drawRuleSets(offered, chosen(), rules.set));
    render(presetPlace, drawPreset(Boolean(file.files?.length)));
    presetPlace.hidden = !presetPlace.firstChild;
    render(optionsPlace, html("div", { "data-key": chosen().name }, drawOptions()));
  };
  draw();

  const fromFile = labelled(
    "Or take them from a TOML file",
    file,
    "It replaces the form. The command “overbear rules” prints one to start from.",
  );
  const folded = html(
    "details",
    { open: houseRules().isTouched },
    html("summary", {}, "House rules"),
    html("div", { class: "stack" }, optionsPlace, fromFile),
  );
  const submit = async () => {
    const written = file.files?.[0];
    await create({
      rules: chosen().name,
      name: name.get().trim() || undefined,
      ...(written ? { options_data: await readBase64(written) } : { options: houseRules().read() }),
    });
    drafts.clear();
  };
  const content = [carried && drawCarried(carried), namePlace, rulesPlace, presetPlace, folded];
  return form(content, "Create the fight", submit);
}

/**
 * @param {Description[]} offered
 * @param {Description} chosen
 * @param {(name: string) => void} choose
 */
function drawRuleSets(offered, chosen, choose) {
  const choices = offered.map(({ name, title, about }) =>
    html(
      "label",
      { class: "rule-set" },
      html("input", { type: "radio", name: "rules", checked: name === chosen.name, onchange: () => choose(name) }),
      html("span", {}, html("b", {}, title), html("small", {}, about)),
    ),
  );
  const legend = html("legend", { class: "unseen" }, "Rules");
  return html("fieldset", {}, legend, html("div", { class: "rule-sets" }, choices));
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
