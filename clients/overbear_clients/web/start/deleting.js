/** @import { Child } from "../ui/dom.js" */
import { forgetVisits } from "../net/visits.js";
import { openForm } from "../ui/dialog.js";
import { html } from "../ui/dom.js";

/** @type {Record<string, string | undefined>} By the status of a fight that has begun in a campaign. */
export const CAMPAIGNS_LOSS = {
  playing: "Its campaign will list it as abandoned, and no wounds come home. To keep them, finish it instead.",
  finished: "Its result stays in its campaign's history, but its recap and replay go, and every audit of the campaign will fail for lack of it.",
};

/**
 * Asks before deleting a fight, from the start page or from its own table.
 * @param {string} fight
 * @param {Child} name
 * @param {() => Promise<unknown>} remove
 * @param {string} [loss] What its campaign loses by it.
 */
export function confirmDelete(fight, name, remove, loss) {
  const warning = " will be closed to everyone. The host can bring it back for a week, and then it is gone for good.";
  const kept =
    "Browsers that were at the table keep their receipts and their own copies of the log. This one's are on its audit page, which can forget them.";
  const submit = async () => {
    await remove();
    forgetVisits(fight);
  };
  const content = [
    html("p", {}, html("b", {}, name), warning),
    loss && html("p", { class: "caution" }, loss),
    html("p", { class: "soft" }, kept),
  ];
  openForm("Delete the fight?", content, "Delete it", submit, { danger: true });
}
