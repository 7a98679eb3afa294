// Small drawings, each on a square of 100.

/**
 * @param {string} name the drawing's class
 * @param {...Record<string, string>} paths the attributes of each
 */
export function drawing(name, ...paths) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 100 100");
  svg.setAttribute("aria-hidden", "true");
  svg.setAttribute("class", name);
  for (const attributes of paths) {
    const path = svg.appendChild(document.createElementNS(namespace, "path"));
    for (const [key, value] of Object.entries(attributes)) path.setAttribute(key, value);
  }
  return svg;
}

/** @param {number} radius */
function disc(radius) {
  return `M50 ${50 - radius}a${radius} ${radius} 0 1 0 .01 0z`;
}

/** An old coin, with its square hole. */
export function coin() {
  const metal = { fill: "#f0c45c", stroke: "#9a6b12", "stroke-width": "8", "fill-rule": "evenodd" };
  return drawing("coin", { d: `${disc(45)}M36 36h28v28H36z`, ...metal });
}

const ROUND_PETAL = "M50 50C26 36 32 9 50 9s24 27 0 41z";
const POINTED_PETAL = "M50 50C28 36 36 16 50 6c14 10 22 30 0 44z";
const FIVE = [0, 72, 144, 216, 288];

// One for each seat: a daisy, apricot blossom, peach blossom and lotus.
const FLOWERS = [
  { petal: "M50 50C40 30 42 8 50 8s10 22 0 42z", turns: FIVE.flatMap((turn) => [turn, turn + 36]), fill: "#fff6dc" },
  { petal: ROUND_PETAL, turns: FIVE, fill: "#ffd23f" },
  { petal: POINTED_PETAL, turns: FIVE, fill: "#ff9db5" },
  { petal: POINTED_PETAL, turns: [-80, 80, -42, 42, 0], fill: "#ffe3ec", lotus: true },
];

/** @param {number} seat */
export function flower(seat) {
  const { petal, turns, fill, lotus } = FLOWERS[seat];
  const lowered = lotus ? "translate(0 18)" : "";
  const edge = { stroke: lotus ? "#d9587f" : "#0003", "stroke-width": lotus ? "2.5" : "1.5" };
  const petals = turns.map((turn) => ({ d: petal, fill, ...edge, transform: `${lowered} rotate(${turn} 50 50)` }));
  return drawing("flower", ...petals, ...(lotus ? [] : [{ d: disc(9), fill: "#c9511c" }]));
}
