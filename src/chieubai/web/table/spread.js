// Where each card of the hand lies.

const GAP = 3;

/**
 * @param {number[]} groups the group that each card belongs to
 * @param {{width: number, card: number, rows: number, target: number}} room `target` is the least width to tap
 * @returns {{row: number, x: number}[]}
 */
export function spread(groups, { width, card, rows, target }) {
  const fit = Math.max(Math.floor((width - card) / target) + 1, Math.ceil(groups.length / rows));
  const places = [];
  const used = Math.ceil(groups.length / fit);
  for (let row = 0, start = 0; row < used; row++) {
    const end = start + rowLength(groups.slice(start), used - row, fit);
    for (const x of along(groups.slice(start, end), width, card, target))
      places.push({ row: row + (rows - used) / 2, x });
    start = end;
  }
  return places;
}

/**
 * An even share, moved to the nearest edge of a group if the rows can take it.
 * @param {number[]} groups
 * @param {number} rows
 * @param {number} fit
 */
function rowLength(groups, rows, fit) {
  const even = Math.ceil(groups.length / rows);
  const suits = (/** @type {number} */ length) =>
    length > 0 && length <= fit && groups.length - length <= fit * (rows - 1) && groups[length] !== groups[length - 1];
  return rows === 1 ? even : ([0, -1, 1, -2, 2].map((shift) => even + shift).find(suits) ?? even);
}

/**
 * Cards overlap as much as they must. Groups stand apart with what room is left once each card has its target.
 * @param {number[]} groups
 * @param {number} width
 * @param {number} card
 * @param {number} target
 */
function along(groups, width, card, target) {
  const steps = Math.max(groups.length - 1, 1);
  const breaks = new Set(groups).size - 1;
  const apart = breaks && Math.max(0, Math.min(card * 0.3, (width - card - steps * target) / breaks));
  const step = Math.min(Math.max(card, target) + GAP * Number(card > target), (width - card - apart * breaks) / steps);
  let x = (width - card - step * (groups.length - 1) - apart * breaks) / 2 - step;
  return groups.map((group, index) => {
    x += step + (index && group !== groups[index - 1] ? apart : 0);
    return Math.round(x);
  });
}
