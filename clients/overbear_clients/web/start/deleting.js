/** @import { Child } from "../ui/dom.js" */
import { forgetVisits } from "../net/visits.js";
import { openForm } from "../ui/dialog.js";
import { html } from "../ui/dom.js";

/**
 * Asks before deleting a fight, from the start page or from its own table.
 * @param {string} fight
 * @param {Child} name
 * @param {() => Promise<unknown>} remove
 */
export function confirmDelete(fight, name, remove) {
  const warning = " will be closed to everyone. The host can bring it back for a week, and then it is gone for good.";
  const kept =
    "Browsers that were at the table keep their receipts and their own copies of the log. This one's are on its audit page, which can forget them.";
  const submit = async () => {
    await remove();
    forgetVisits(fight);
  };
  const content = [html("p", {}, html("b", {}, name), warning), html("p", { class: "soft" }, kept)];
  openForm("Delete the fight?", content, "Delete it", submit, { danger: true });
}
