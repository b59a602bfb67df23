import { deleteAll } from "../evidence/database.js";
import { everyFightsReceipts } from "../evidence/receipts.js";
import { readStored, storedKeys, writeStored } from "../net/storage.js";
import { forgetVisitsAsGm } from "../net/visits.js";
import { button } from "../ui/controls.js";
import { openForm } from "../ui/dialog.js";
import { html } from "../ui/dom.js";

/** For a host on a borrowed computer, which must not stay the host or anyone's GM. */
export function forgetButton() {
  const explanation = [
    html(
      "p",
      {},
      "This browser will forget the host key, every GM's link, and the GM's copies of the logs that it has kept. Your fights stay on the server.",
    ),
    html(
      "p",
      { class: "soft" },
      "To get back in, open the link that ",
      html("code", {}, "overbear link"),
      " prints. To shut out a device that you have lost, run ",
      html("code", {}, "overbear link --replace-key"),
      ".",
    ),
  ];
  const ask = () => openForm("Forget the host key?", explanation, "Forget it", forget);
  return button("Forget the host key", ask);
}

async function forget() {
  await Promise.all(everyFightsReceipts().map(({ fight }) => deleteAll("copies", fight, "gm")));
  for (const key of storedKeys()) {
    const [, kind, seat] = key.split("/");
    const isGmsSeat = kind === "seat" && seat === "gm";
    const leadsToIt = (kind === "link" || kind === "last") && readStored(key) === "gm";
    if (isGmsSeat || leadsToIt) writeStored(key, null);
  }
  forgetVisitsAsGm();
  writeStored("host", null);
  location.replace(location.pathname);
}
