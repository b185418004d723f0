// The page's own sentences. The box serves each script with its templates already translated.

export const language = document.documentElement.lang;
const plurals = new Intl.PluralRules(language);

/**
 * tr("Hello, {name}", { name }), tr({ one: "{count} vote", other: "{count} votes" }, { count }), or
 * tr({ as: "timer", text: "Clear" }) where the same English has another sense elsewhere.
 * The box finds templates in the source, so each is a literal in double quotes.
 * If a value is an element or a list, the result is a list of children for `h`.
 */
export function tr(template, values = {}) {
  const text = template.text ?? template[plurals.select(values.count)] ?? template.other ?? template;
  const pieces = text.split(/\{(\w+)\}/).map((piece, place) => (place % 2 ? values[piece] : piece));
  return pieces.some((piece) => typeof piece === "object") ? pieces : pieces.join("");
}
