// Applies a patch from the event stream. docs/interface.md gives the format.

/** Returns the patched value, and leaves `before` as it was. */
export function patched(before, patch) {
  if (Array.isArray(patch)) {
    const [start, end, changes] = patch;
    return changes ? patched(before.slice(start, end), changes) : patch[0];
  }
  // A Map, since a key may be any text, even __proto__.
  const members = new Map(Object.entries(before));
  for (const [key, change] of Object.entries(patch)) {
    if (Array.isArray(change) && !change.length) members.delete(key);
    else members.set(key, patched(members.get(key), change));
  }
  return Array.isArray(before) ? [...members.values()] : Object.fromEntries(members);
}
