// This phone's language. The box serves the scripts translated, so a change loads the page again.

import { get, post } from "../api.js";
import { h } from "../dom.js";
import { redraw, remote } from "../page.js";
import { icon, ICONS } from "../parts.js";
import { phone } from "../phone/hands.js";
import { language, tr } from "../words.js";

/** `typed` is the name on the join screen, if that is where this was opened. */
export function sheet(view, typed) {
  const offered = remote("/api/languages");
  if (!offered) return undefined;
  const button = ({ code, name }) =>
    h(
      "button.go",
      { key: code, lang: code, translate: "no", "aria-pressed": code === language, onclick: () => choose(code, typed) },
      code === language && [icon(ICONS.tick), " "],
      name,
    );
  return {
    title: tr("Language"),
    main: [
      h("div.stack", offered.languages.map(button)),
      h("small", tr("For this phone only. The table's language is set under This box.")),
    ],
  };
}

async function choose(code, typed) {
  try {
    await post("/api/language", { language: code });
    const kept = await get("/api/languages");
    if (kept.language !== code) throw new Error(tr("This browser blocks cookies, so it cannot remember a language."));
    history.replaceState({ typed }, "", "/"); // an entry's state outlasts a reload
    location.reload();
  } catch (refusal) {
    phone.refusal = refusal;
    redraw();
  }
}
