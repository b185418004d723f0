// Where the visitor is, and what they have under way there.

import { post } from "../api.js";
import { h } from "../dom.js";
import { followRequest, page, redraw, whenLinkIsBack } from "../page.js";
import { ICONS, icon } from "../parts.js";

export const visit = {
  work: null, // the upload or the card form
  uncovered: null, // the name of the pack whose covered cards were asked for
  asked: null, // the name of the pack that waits for ok on the box
  refusal: "",

  move() {
    this.work = this.asked = null;
    this.refusal = "";
    if (here().pack !== this.uncovered) this.uncovered = null;
  },
};

export const here = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export const address = (place) => `#${new URLSearchParams(place)}`;

export const go = (place) => location.replace(address(place));

/** Runs `task`, and shows its refusal if it meets one. */
export async function attempt(task) {
  visit.refusal = "";
  try {
    await task();
  } catch (refusal) {
    visit.refusal = refusal.message;
    if (refusal.code === "unreachable") whenLinkIsBack(() => visit.refusal === refusal.message && (visit.refusal = ""));
  }
  redraw();
}

export function askTheBox(path, body, saved = () => {}) {
  visit.asked = body.name.normalize().trim();
  return attempt(async () => {
    try {
      followRequest(await post(path, body), (granted) => answered(granted, saved));
      if (!page.view?.seat) page.reconnect(); // the reply may have set a cookie
    } catch (refusal) {
      visit.asked = null;
      throw refusal;
    }
  });
}

function answered(granted, saved) {
  if (granted && visit.asked) {
    saved();
    go({ pack: visit.asked });
  }
  visit.asked = null;
}

/** A built-in pack cannot be replaced, so its changed copy gets a name that no pack has. */
export function ownName({ name, game }, packs) {
  if (name.toLowerCase() !== game) return name;
  const names = packs.map((_, count) => (count ? `my ${game} ${count + 1}` : `my ${game}`));
  return names.find((free) => !packs.some((pack) => pack.name.toLowerCase() === free));
}

export const refusal = () => h("div", { role: "alert" }, visit.refusal && h("p.refusal", visit.refusal));

export function header(title, backTo, backLabel) {
  return h(
    "header",
    h("a.button.quiet", { href: backTo, "aria-label": backLabel }, icon(ICONS.back)),
    h("h1", { tabindex: -1 }, h("bdi", title)),
  );
}
