// Works out the row and position of each card in the hand.

const GAP = 3;

/**
 * @typedef {object} Space The room that the hand has, in pixels.
 * @property {number} width
 * @property {number} card the width of a card
 * @property {number} target the width that a finger needs of each card
 * @property {Set<number>} [tied] the groups that stand apart from their neighbours
 * @property {number} least what a card may be squeezed to, to keep its group in one row
 */

/**
 * Returns how many rows these cards need for each to be wide enough to tap.
 * @param {number} count
 * @param {Space} space
 */
export function rowsNeeded(count, { width, card, target }) {
  return Math.ceil(count / (Math.floor((width - card) / target) + 1));
}

/**
 * Returns each card's row, and its distance from the left edge.
 * @param {number[]} groups the group that each card belongs to
 * @param {number} rows
 * @param {Space} space
 * @returns {{row: number, x: number}[]}
 */
export function layOutHand(groups, rows, space) {
  let start = 0;
  return bestRows(groups, rows, space).lengths.flatMap((length, row) => {
    start += length;
    return positionsInRow(groups.slice(start - length, start), space).map((x) => ({ row, x }));
  });
}

/**
 * Chooses how many cards go in each row. The worst fault is cards too narrow, then a group broken in two, then cards
 * squeezed, and then uneven rows.
 * @param {number[]} groups
 * @param {number} rows
 * @param {Space} space
 * @returns {{cost: number, lengths: number[]}}
 */
function bestRows(groups, rows, space) {
  const costOf = (/** @type {number} */ length) => {
    const step = (space.width - space.card) / Math.max(length - 1, 1);
    const broken = groups[length] === groups[length - 1];
    return (
      1e6 * Math.max(0, space.least - step) +
      1e4 * Number(broken) +
      100 * Math.max(0, space.target - step) +
      length ** 2
    );
  };
  let best = { cost: costOf(groups.length), lengths: [groups.length] };
  for (let length = groups.length - 1; rows > 1 && length > 0; length--) {
    const rest = bestRows(groups.slice(length), rows - 1, space);
    const cost = costOf(length) + rest.cost;
    if (cost < best.cost) best = { cost, lengths: [length, ...rest.lengths] };
  }
  return best;
}

/**
 * Places one row's cards. They overlap as much as they must, and groups stand apart with any room that is left.
 * @param {number[]} groups
 * @param {Space} space
 */
function positionsInRow(groups, { width, card, target, tied }) {
  const parted = groups.map(
    (group, at) => at > 0 && group !== groups[at - 1] && (tied?.has(group) || tied?.has(groups[at - 1])),
  );
  const steps = Math.max(groups.length - 1, 1);
  const breaks = parted.filter(Boolean).length;
  const apart = breaks && Math.max(0, Math.min(card * 0.14, (width - card - steps * target) / breaks));
  const step = Math.min(Math.max(card, target) + GAP * Number(card > target), (width - card - apart * breaks) / steps);
  let x = (width - card - step * (groups.length - 1) - apart * breaks) / 2 - step;
  return parted.map((gap) => {
    x += step + (gap ? apart : 0);
    return Math.round(x);
  });
}
