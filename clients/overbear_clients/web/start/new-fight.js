/**
 * @import { Description } from "../ui/description.js"
 * @import { Leaf } from "../ui/dom.js"
 * @typedef {(fields: Record<string, any>) => Promise<void>} Create
 *
 * @typedef {object} Setting What a campaign's form has of its own.
 * @property {string} [key] Under which its drafts outlast a reload.
 * @property {string} [action]
 * @property {string} [usual] The rule set that is chosen at first.
 * @property {Record<string, Record<string, unknown>>} [kept] The house rules to start from, by rule set.
 * @property {Leaf} [underRules]
 */
import { labelled, textbox } from "../ui/controls.js";
import { html, render } from "../ui/dom.js";
import { Drafts } from "../ui/drafts.js";
import { readBase64 } from "../ui/files.js";
import { form } from "../ui/form.js";
import { houseRulesOf } from "./house-rules.js";

/**
 * The form for a fight of one's own: its name, its rule set and its house rules.
 * @param {Description[]} offered
 * @param {Create} create
 * @param {Setting} [setting]
 */
export function newFightForm(offered, create, setting = {}) {
  const { key = "form/new-fight", action = "Create the fight", usual = offered[0].name, kept, underRules } = setting;
  const [namePlace, rulesPlace, presetPlace, optionsPlace] = [1, 2, 3, 4].map(() => html("div"));
  const summary = html("summary");
  const file = html("input", { type: "file", onchange: () => draw() });
  /** @type {Drafts} */
  const drafts = new Drafts(() => draw(), key);
  const [name, rules] = [drafts.draft("name", ""), drafts.draft("rules", usual)];
  const chosen = () => offered.find((each) => each.name === rules.get()) ?? offered[0];
  const houseRules = () => houseRulesOf(chosen(), drafts.of(chosen().name), kept?.[chosen().name]);

  const draw = () => {
    const { drawPreset, drawOptions, variant } = houseRules();
    const box = textbox(name, { placeholder: "Ambush at the ford", dir: "auto", autocomplete: "off" });
    render(namePlace, labelled("Name", box));
    render(rulesPlace, drawRuleSets(offered, chosen(), rules.set));
    const isFromFile = Boolean(file.files?.length);
    render(summary, "House rules", variant && !isFromFile && html("span", { class: "soft" }, `: ${variant}`));
    render(presetPlace, drawPreset(isFromFile));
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
    summary,
    html("div", { class: "stack" }, presetPlace, optionsPlace, fromFile),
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
  return form([namePlace, rulesPlace, folded, underRules], action, submit);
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
