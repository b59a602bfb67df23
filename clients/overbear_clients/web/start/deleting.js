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
  const submit = async () => {
    await remove();
    forgetVisits(fight);
  };
  openForm("Delete the fight?", html("p", {}, html("b", {}, name), warning), "Delete it", submit, {
    danger: true,
  });
}
