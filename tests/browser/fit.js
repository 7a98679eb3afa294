// Lists whatever a player can't see or tap. It asks the browser what lies on top at each point.
({ target = 44 }) => {
  const faults = [];
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const hands = document.querySelector("#open-hands:not([hidden])"); // they lie over the mat, by choice
  const shown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest("[inert], .unseen, #moments, .bubble, #bar h1, option") &&
    !(hands && element.closest("#mat"));
  const all = (selector) => [...top.querySelectorAll(selector)].filter(shown);
  const name = (element) =>
    element.id || element.dataset.card || `${element.className} ${element.textContent.slice(0, 30)}`;
  const at = (x, y) => document.elementFromPoint(x, y);
  const middle = ({ left, top, width, height }) => [left + width / 2, top + height / 2];
  // These may scroll, and say so.
  const scrolledAway = (element, box) => {
    const around = element.closest("#scores, .body, .log, #study, #open-hands, .overfull")?.getBoundingClientRect();
    return (
      around &&
      (box.top < around.top ||
        box.bottom > around.bottom - 26 ||
        (element.closest("#scores") && box.right > around.right))
    );
  };

  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");
  // On the smallest screen, the fullest mats of Tứ Sắc can't hold every group at a size that can be read.
  if (all(".overfull").length && innerWidth >= 360) faults.push("the mat scrolls");

  for (const control of all("button, a, summary, select")) {
    const box = control.getBoundingClientRect();
    if (scrolledAway(control, box)) continue;
    const [x, y] = control.matches("#hand *") ? [box.left + 12, box.top + 22] : middle(box);
    // How far it goes on being what a finger would hit.
    const reach = (dx, dy) => {
      let [hit, miss] = [0, 64];
      while (miss - hit > 0.5) {
        const far = (hit + miss) / 2;
        if (control.contains(at(x + dx * far, y + dy * far))) hit = far;
        else miss = far;
      }
      return miss;
    };
    const [wide, high] = [reach(-1, 0) + reach(1, 0), reach(0, -1) + reach(0, 1)];
    const card = Math.min(target, (innerWidth - 8) / 8); // a row of Tiến lên may need eight, to keep a set together
    const least = control.matches("#hand *") ? card : control.matches(".rows .stock") ? 30 : 44;
    if (Math.min(wide, high) < least - 1) faults.push(`${name(control)} has only ${wide}×${high} to tap`);
  }

  const solid = new CSSStyleSheet();
  solid.replaceSync(
    "#hand .held, #hand .held * { pointer-events: auto !important } #hand button { pointer-events: none }",
  );
  document.adoptedStyleSheets = [solid];
  const look = (element, box, owner, least) => {
    if (!box.width || scrolledAway(element, box)) return;
    const size = Number.parseFloat(getComputedStyle(element).fontSize);
    if (size < least) faults.push(`${name(owner)} is ${size} px`);
    const inset = Math.min(box.height / 3, box.width / 2);
    const points = [middle(box), [box.left + 2, box.top + inset], [box.right - 2, box.bottom - inset]];
    const cover = points.map((point) => at(...point)).find((it) => !owner.contains(it) && !it?.contains(owner));
    if (cover !== undefined) faults.push(`${name(owner)} is ${cover ? `under ${name(cover)}` : "off the screen"}`);
    const frame = element
      .closest(".held, button, a, .strip, #status, #guide, #mat, td, .paper")
      ?.getBoundingClientRect();
    const spills =
      frame &&
      (box.left < frame.left - 1 ||
        box.right > frame.right + 1 ||
        box.top < frame.top - 3 ||
        box.bottom > frame.bottom + 3);
    if (spills) faults.push(`${name(owner)} spills`);
  };
  for (const element of all("*")) {
    for (const node of element.childNodes) {
      if (node.nodeType !== Node.TEXT_NODE || !node.data.trim()) continue;
      const range = document.createRange();
      range.selectNode(node);
      // A long name ends in an ellipsis, and a mark lies over a face.
      for (const box of element.matches(".name") ? [element.getBoundingClientRect()] : range.getClientRects())
        look(element, box, element, 10);
    }
  }
  for (const label of all(".label, #hand .index, .set:not(.beaten) .index, .pile .card-strip .index"))
    look(label, label.getBoundingClientRect(), label.closest(".held") ?? label.parentElement, 10);
  document.adoptedStyleSheets = [];

  for (const group of all(".group, #offer, .dead")) {
    if (![...group.querySelectorAll(".label")].some(shown)) faults.push(`${group.ariaLabel} has no name`);
  }
  return [...new Set(faults)];
};
