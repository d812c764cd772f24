// Deals each paper's blocks onto pages, and heads every page with its student and its number.
// Browsers cannot restart page numbers within one file, so a page here is a box that fits both A4 and Letter.
(() => {
  "use strict";

  const ROOM_PX = 905;

  function dealt(blocks) {
    const pages = [];
    let left = 0;
    for (const [block, height] of blocks) {
      if (height > left) {
        pages.push([]);
        left = ROOM_PX;
      }
      if (height > ROOM_PX) block.style.zoom = ROOM_PX / height;
      pages.at(-1).push(block);
      left -= height;
    }
    return pages;
  }

  function page(blocks, heading) {
    const top = Object.assign(document.createElement("p"), { className: "running", textContent: heading });
    const made = Object.assign(document.createElement("div"), { className: "page" });
    made.append(top, ...blocks);
    return made;
  }

  // All are measured before any is moved, so that a large class is laid out once.
  const papers = [...document.querySelectorAll(".paper")];
  const measured = papers.map((paper) => [...paper.children].map((block) => [block, block.offsetHeight + 1]));
  papers.forEach((paper, at) => {
    const pages = dealt(measured[at]);
    paper.replaceChildren(...pages.map((blocks, before) => page(blocks, `${paper.dataset.whose} · page ${before + 1} of ${pages.length}`)));
  });
})();
