// Draws the icons, the coin and the seats' flowers as SVG, each on a square of 100 units.

/**
 * Returns an SVG element made of these paths, hidden from screen readers.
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

/**
 * Returns the path data of a circle.
 * @param {number} radius
 */
export function disc(radius, x = 50, y = 50) {
  return `M${x} ${y - radius}a${radius} ${radius} 0 1 0 .01 0z`;
}

const ICONS = {
  home: "M8 50 50 12l42 38M22 40v48h20V62h16v26h20V40",
  menu: "M12 22h76M12 50h76M12 78h76",
  globe: `${disc(40)}M10 50h80M50 10c-24 22-24 58 0 80 24-22 24-58 0-80`,
  deal: "M86 50a36 36 0 1 1-12-27M78 6v22H56",
  people: `${disc(15, 36, 32)}M8 88q2-28 28-28t28 28M66 18a15 15 0 0 1 0 28m8 16q18 6 19 26`,
  talk: "M10 16h80v52H46L24 90V68H10z",
  undo: "M34 14 10 38l24 24M12 38h50a24 24 0 0 1 0 48H40",
  eye: `M4 50q46-60 92 0-46 60-92 0z${disc(12)}`,
  list: "M12 24h4m16 0h56M12 50h4m16 0h56M12 76h4m16 0h56",
  chart: "M10 10v80h80M26 66l20-26 16 14 26-32",
  key: `${disc(20, 30, 66)}M44 52l42-42M70 26l14 14`,
  play: "M26 12v76l60-38z",
  cards: "M38 12h48v66H38zM24 26l-14 4 16 62 40-6",
  book: "M50 24Q32 10 8 14v66q24-4 42 10 18-14 42-10V14q-24-4-42 10v66",
  person: `${disc(18, 50, 30)}M14 90q2-30 36-30t36 30`,
  calendar: "M12 20h76v68H12zM12 42h76M32 8v20M68 8v20",
  bulb: "M38 70c0-14-16-16-16-34a28 28 0 0 1 56 0c0 18-16 20-16 34zM40 88h20",
  flame: "M52 8c4 24 30 30 30 54a32 30 0 0 1-64 0c0-12 6-20 14-26 2 10 6 14 10 14-2-16 2-30 10-42z",
  tick: "M14 54l24 24 48-54",
  pencil: "M14 86l6-24 50-50 18 18-50 50zM60 22l18 18",
  trophy: "M28 12h44v26a22 22 0 0 1-44 0zM28 22H10q0 24 20 24m42-24h18q0 24-20 24M50 60v26M30 88h40",
  phone: "M26 8h48v84H26zM44 78h12",
  more: [18, 50, 82].map((y) => disc(5, 50, y)).join(""),
  share: "M50 62V8M32 24L50 8l18 16M34 40H18v52h64V40H66",
  next: "M12 50h74M58 22l28 28-28 28",
  sound: "M10 38v24h18l24 22V16L28 38zM68 34q12 16 0 32M80 20q22 30 0 60",
  silent: "M10 38v24h18l24 22V16L28 38zM68 38l24 24m0-24L68 62",
};

/**
 * Returns one of the line icons that buttons use.
 * @param {keyof typeof ICONS} name
 */
export function icon(name) {
  return drawing("icon", { d: ICONS[name] });
}

/** Returns a drawing of an old coin, with its square hole. */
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

/**
 * Returns a drawing of a seat's flower.
 * @param {number} seat
 */
export function flower(seat) {
  return drawing("flower", ...flowerPaths(seat));
}

/**
 * Returns the paths of a seat's flower, to be part of a larger drawing.
 * @param {number} seat
 * @param {string} placed an SVG transform
 */
export function flowerPaths(seat, placed = "") {
  const { petal, turns, fill, lotus } = FLOWERS[seat];
  const lowered = lotus ? "translate(0 18)" : "";
  const edge = { stroke: lotus ? "#d9587f" : "#0003", "stroke-width": lotus ? "2.5" : "1.5" };
  const petals = turns.map((turn) => ({
    d: petal,
    fill,
    ...edge,
    transform: `${placed} ${lowered} rotate(${turn} 50 50)`,
  }));
  return [
    ...petals,
    ...(lotus ? [] : [{ d: disc(9), fill: "#c9511c", stroke: "none", transform: `${placed} scale(1)` }]),
  ];
}
