// A card's texts, and a pack's description, in other languages. A translation's field is such as "text.de".

import { h } from "../dom.js";
import { remote } from "../page.js";
import { tr } from "../words.js";

const spoken = () => remote("/api/languages")?.languages ?? [];

/** A language that the box lacks goes by its code. */
const nameOf = (code) => spoken().find((one) => one.code === code)?.name ?? code;

export const languageOf = (field) => field.split(".")[1];

const languagesIn = (values) => [...new Set(Object.keys(values).map(languageOf).filter(Boolean))];

/** The kind's own fields, then a copy of each text for every language in `typed`. */
export function withTranslations(fields, typed) {
  const copy = (field, code) => ({
    ...field,
    name: `${field.name}.${code}`,
    original: field.name,
    language: code,
    label: `${field.label} (${nameOf(code)})`,
    help: String(typed[field.name] ?? ""),
    required: false,
  });
  const texts = fields.filter((field) => field.translatable);
  return [...fields, ...languagesIn(typed).flatMap((code) => texts.map((field) => copy(field, code)))];
}

/** Holds `rows`, and offers each language that `values` lacks to `add`. */
export function translationPanel(values, rows, add, help) {
  const present = languagesIn(values);
  const others = spoken().filter(({ code }) => !present.includes(code));
  const option = ({ code, name }) => h("option", { value: code, lang: code }, name);
  const offer = tr("Add a translation…");
  return h(
    "section.stack",
    present.length > 0 && [h("h2", tr("In other languages")), help && h("small", help)],
    rows,
    others.length > 0 &&
      h(
        "select",
        { key: present.length, "aria-label": offer, onchange: ({ target }) => add(target.value) },
        h("option", { value: "" }, offer),
        others.map(option),
      ),
  );
}

/** For a pack's description. `first` fills the fields, and gains each language that is added. */
export function aboutPanel(first, typed, added) {
  const row = ([field, value]) =>
    h(
      "label.stack",
      { key: field },
      h("b", `${tr("Its description")} (${nameOf(languageOf(field))})`),
      h("textarea", { rows: 2, value, lang: languageOf(field), oninput: ({ target }) => typed(field, target.value) }),
    );
  function add(code) {
    first[`about.${code}`] = "";
    added();
  }
  return translationPanel(first, Object.entries(first).map(row), add);
}
