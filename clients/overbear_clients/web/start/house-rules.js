/**
 * A new fight's options: a preset, where the rule set has any, and what the GM changes in it.
 *
 * @import { Description, Preset } from "../ui/description.js"
 * @import { Drafts } from "../ui/drafts.js"
 */
import { dropdown, labelled } from "../ui/controls.js";
import { changedFields, drawFields } from "../ui/fields.js";

/** @type {Preset} */
const STANDARD = { name: "", label: "Standard", about: "The core rules, with none of the optional ones.", options: {} };

/**
 * @param {Description} ruleSet
 * @param {Drafts} drafts This rule set's own.
 * @param {Record<string, unknown>} [kept] A campaign's house rules. They hold only
 *   what differs from the defaults, so one that is missing is at its default even where its preset says otherwise.
 */
export function houseRulesOf({ options, presets = [] }, drafts, kept) {
  const fields = options.filter(({ name }) => name !== "preset");
  const offered = [...presets, STANDARD];
  const first = kept ? String(kept.preset ?? "") : offered[0].name;
  const chosen = drafts.draft("preset", first);
  const preset = offered.find(({ name }) => name === chosen.get()) ?? STANDARD;

  const defaults = Object.fromEntries(fields.map((field) => [field.name, field.default]));
  const baseline = { ...defaults, ...preset.options };
  const inherited = kept ? { ...defaults, ...kept } : baseline;
  const isSetByPreset = (/** @type {string} */ name) => presets.some((each) => name in each.options);
  const start = Object.fromEntries(
    fields.map(({ name }) => [name, (preset.name !== first && isSetByPreset(name) ? baseline : inherited)[name]]),
  );
  const typed = drafts.of("options");

  return {
    /** @param {boolean} disabled */
    drawPreset: (disabled) => {
      const choices = offered.map(({ name, label }) => /** @type {const} */ ([name, label]));
      const control = dropdown("Variant", choices, preset.name, chosen.set, { disabled });
      return presets.length > 0 && labelled("Variant", control, disabled ? "The file decides." : preset.about);
    },
    drawOptions: () => drawFields(fields, typed, start),
    variant: presets.length > 0 ? preset.label : null,
    isTouched: !typed.isEmpty,
    /** Only what differs from the preset, since a given option wins over it. */
    read: () => {
      const wanted = Object.entries({ ...start, ...changedFields(fields, typed, start) });
      const own = wanted.filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(baseline[name]));
      return { preset: preset.name || undefined, ...Object.fromEntries(own) };
    },
  };
}
