// Marks a practice sheet as right or wrong, from what each question's `self_check` provides.

function same(a, b, ordered) {
  const key = (words) => (ordered ? words : [...new Set(words)].sort()).join(" ");
  return key(a) === key(b);
}

// How many leaves alpha-beta reads. Many fillings and orders are right, so the student's own is tried.
function countReads(tree, cut, childrenOf, valueOf) {
  let reads = 0;
  function visit(at, alpha, beta) {
    if (!tree[at].player) {
      reads += 1;
      return valueOf(tree[at]);
    }
    const maximising = tree[at].player === "max";
    let best = maximising ? -Infinity : Infinity;
    for (const child of childrenOf(tree[at])) {
      best = (maximising ? Math.max : Math.min)(best, visit(child, alpha, beta));
      if (maximising) alpha = Math.max(alpha, best);
      else beta = Math.min(beta, best);
      if (cut === "strict" ? alpha > beta : alpha >= beta) break;
    }
    return best;
  }
  visit(0, -Infinity, Infinity);
  return reads;
}

const checks = {
  accepted: (entry, answers) =>
    answers.some((answer) => same(entry.words(), entry.words(answer), entry.mode !== "set")),

  arcs(entry, answers) {
    const named = entry.named();
    const topmost = named.filter((name) => !entry.isBelow(name, named));
    const isRead = named.length === entry.words().length || same(entry.words(), ["none"]);
    return isRead && answers.some((answer) => same(topmost, answer));
  },

  witnesses(entry, witnesses) {
    if (!witnesses.length) return same(entry.words(), ["yes"]);
    const named = entry.named();
    const size = witnesses[0].length;
    const isWitness = (at) => witnesses.some((witness) => same(named.slice(at, at + size), witness));
    return !entry.words().includes("yes") && named.length > 0 && named.every((_, at) => at % size || isWitness(at));
  },

  fill(entry, { reads, reverse }) {
    const digits = entry.words().flatMap((word) => (/^[01]+$/.test(word) ? [...word] : []));
    const valueOf = (leaf) => Number(digits[entry.choices.indexOf(leaf.name)] ?? leaf.value);
    const childrenOf = (node) => (reverse ? [...node.children].reverse() : node.children);
    const meets = ([cut, target]) => countReads(entry.tree, cut, childrenOf, valueOf) === target;
    return digits.length === entry.choices.length && Object.entries(reads).some(meets);
  },

  reorder(entry, reads) {
    const order = entry.named();
    const leaves = (at) => (entry.tree[at].player ? childrenOf(entry.tree[at]).flatMap(leaves) : [entry.tree[at].name]);
    const childrenOf = (node) => [...node.children].sort((a, b) => order.indexOf(leaves(a)[0]) - order.indexOf(leaves(b)[0]));
    const meets = ([cut, target]) => countReads(entry.tree, cut, childrenOf, (leaf) => Number(leaf.value)) === target;
    return same(leaves(0), order, true) && Object.entries(reads).some(meets);
  },
};

function mark(entry) {
  const [[kind, data]] = Object.entries(entry.check);
  const right = entry.text !== "" && checks[kind](entry, data);
  const outcome = entry.section.querySelector(".outcome");
  outcome.className = `outcome ${right ? "passed" : "failed"}`;
  outcome.textContent = right ? "✓ Right" : entry.text ? "✗ Not right" : "✗ Not answered";
  entry.section.querySelector(".result").hidden = false;
  return right;
}

for (const entry of entries) {
  entry.section.addEventListener("answered", () => (entry.section.querySelector(".outcome").textContent = ""));
}

document.getElementById("mark").addEventListener("click", () => {
  document.getElementById("progress").textContent = `${entries.filter(mark).length} of ${entries.length} right`;
});
