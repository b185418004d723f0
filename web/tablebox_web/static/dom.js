// Pages are described afresh for each view. `patch` touches only what differs,
// so that selection, typed text, scroll and focus survive an update.

const SVG = "http://www.w3.org/2000/svg";

/**
 * h("button.big", { onclick }, "Go"). Props are optional, arrays are flattened, and null, false
 * and "" are dropped. Strings always become text, never markup. Give items in a list a `key`.
 */
export function h(selector, ...rest) {
  const first = rest[0];
  const hasProps = first && first.constructor === Object && !first.selector;
  const { key = "", ...props } = hasProps ? rest.shift() : {};
  const [tag, ...classes] = selector.split(".");
  props.class = [...classes, props.class].filter(Boolean).join(" ") || null;
  if (tag === "bdi") props.translate = "no"; // a bdi holds a name, which a browser's translator must leave
  return { selector, tag, key, props, children: rest };
}

/** Makes `parent` hold exactly `children`. */
export function patch(parent, ...children) {
  const focused = document.activeElement;
  patchChildren(parent, children);
  // Moving an element in a list drops its focus.
  if (focused?.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

function patchChildren(parent, children) {
  const old = new Map([...parent.childNodes].map((node) => [node.identity ?? node, node]));
  const seen = new Map();
  const nodes = [];
  for (const child of children.flat(Infinity)) {
    if (!child && child !== 0) continue;
    const name = child.selector ? `${child.selector} ${child.key}` : "text";
    seen.set(name, (seen.get(name) ?? 0) + 1);
    const identity = `${name} ${seen.get(name)}`;
    const node = old.get(identity) ?? create(parent, child);
    old.delete(identity);
    node.identity = identity;
    update(node, child);
    nodes.push(node);
  }
  parent.words = nodes.map((node) => node.words).join(""); // unlike `textContent`, never translated
  old.forEach((node) => node.remove());
  nodes.forEach((node, place) => {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
  });
}

function create(parent, { tag }) {
  if (!tag) return document.createTextNode("");
  const drawn = tag === "svg" || parent.namespaceURI === SVG;
  return drawn ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function update(node, child) {
  if (!child.selector) {
    node.words = String(child);
    if (node.data !== node.words) node.data = child;
    return;
  }
  patchChildren(node, child.children);
  const before = node.props ?? {};
  node.props = child.props;
  for (const name of Object.keys({ ...before, ...child.props })) {
    if (child.props[name] !== before[name] || name === "checked") assign(node, name, child.props[name]);
  }
}

function assign(node, name, value) {
  if (name.startsWith("on") || name === "checked") node[name] = value ?? null;
  else if (name === "value") node.value = value ?? "";
  // The Content-Security-Policy bars the style attribute, but not this.
  else if (name === "style") Object.entries(value ?? {}).forEach((pair) => node.style.setProperty(...pair));
  else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
  else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
}
