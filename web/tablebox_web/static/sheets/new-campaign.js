// Starting a campaign, with or without a name.

import { h } from "../dom.js";
import { closeSheets, phone, send } from "../phone/hands.js";
import { NEEDS_OK } from "./menu.js";
import { nameForm } from "./players.js";

export const styles = ["sheets/sheets"];

export function sheet({ campaign_name: present }) {
  const own = phone.sheets[phone.sheets.length - 1];

  async function start(name) {
    if (!(await send("/api/new-campaign", { name }))) return;
    own.typed = null; // it has been sent, so leaving loses nothing
    closeSheets();
  }

  return {
    title: "New campaign",
    main: [
      h("p", `Everyone keeps their seat, and medals start from zero. “${present}” is kept, and can be resumed.`),
      nameForm("Name, if you like", "Start", "", start),
      h("small", NEEDS_OK),
    ],
  };
}
