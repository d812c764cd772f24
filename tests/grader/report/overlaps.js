// Every label that covers another label, another node, an edge that is not its own, or the picture's rim.
() => {
  const found = [];
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
  const holds = (box, p) => box.left <= p.x && p.x <= box.right && box.top <= p.y && p.y <= box.bottom;
  // Firefox pads what getBoundingClientRect gives for text. A font pads its lines as it likes, with no ink
  // there, so a label counts as an eighth higher than its letters' size.
  function boxOf(part) {
    const matrix = part.getScreenCTM();
    let { x, y, width, height } = (part.matches(".badge") ? part.firstElementChild : part).getBBox();
    if (part.matches("text")) {
      height = 1.125 * parseFloat(getComputedStyle(part).fontSize);
      y = part.y.baseVal[0].value - height / 2;
    }
    const [near, far] = [new DOMPoint(x, y), new DOMPoint(x + width, y + height)].map((corner) => corner.matrixTransform(matrix));
    return { left: near.x, top: near.y, right: far.x, bottom: far.y };
  }
  document.querySelectorAll("svg").forEach((svg, picture) => {
    const visible = (selector) => [...svg.querySelectorAll(selector)].filter((part) => !part.closest("[hidden]"));
    const measured = (part) => ({ part, box: boxOf(part), owner: part.closest(".node, .edge, .badge") });
    const labels = visible("text:not(.badge text), .badge").map(measured);
    const shapes = visible(".node .shape").map(measured);
    const lines = visible(".line").map((part) => {
      const [length, matrix] = [part.getTotalLength(), part.getScreenCTM()];
      const points = Array.from({ length: length / 5 }, (_, i) => part.getPointAtLength(i * 5).matrixTransform(matrix));
      return { ...measured(part), points };
    });
    const frame = svg.getBoundingClientRect();
    const report = (label, what) => found.push(`picture ${picture}: ${label.part.textContent} covers ${what}`);
    labels.forEach((label, index) => {
      const foreign = (other) => !other.owner || other.owner !== label.owner;
      const { left, top, right, bottom } = label.box;
      if (!holds(frame, { x: left, y: top }) || !holds(frame, { x: right, y: bottom })) report(label, "the rim");
      for (const other of labels.slice(0, index)) if (meet(label.box, other.box)) report(label, other.part.textContent);
      for (const shape of shapes.filter(foreign)) if (meet(label.box, shape.box)) report(label, `node ${shape.owner.dataset.node}`);
      for (const line of lines.filter(foreign)) if (line.points.some((p) => holds(label.box, p))) report(label, "an edge");
    });
  });
  return found;
}
