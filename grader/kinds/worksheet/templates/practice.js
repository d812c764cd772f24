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

function namesOnly(entry) {
  const words = entry.words();
  return (words.length > 0 && entry.named().length === words.length) || same(words, ["none"]);
}

// Each gives whether the answer is right, or null where the page cannot read it.
const checks = {
  accepted(entry, answers) {
    if (!namesOnly(entry)) return null;
    return answers.some((answer) => same(entry.words(), entry.words(answer), entry.mode !== "set"));
  },

  option: (entry, credits) => new Map(Object.entries(credits)).get(plain(entry.text).replace(/[^\w*]/g, "")) ?? null,

  values(entry, answers) {
    const numbers = (text) => entry.values(text).map((value) => (value ? toNumber(value) : "blank"));
    if (!entry.values().some(Boolean)) return null;
    return answers.some((answer) => same(numbers(entry.text), numbers(answer), true));
  },

  range(entry, answers) {
    const squeezed = (text) => plain(text).replace(/\s/g, "");
    const range = rangeIn(entry.text);
    if (answers.map(squeezed).includes(squeezed(entry.text))) return true;
    return range && answers.some((answer) => same(range, rangeIn(answer.replace("all", "x < inf")) ?? [], true));
  },

  arcs(entry, answers) {
    const named = entry.named();
    const topmost = named.filter((name) => !entry.isBelow(name, named));
    return namesOnly(entry) ? answers.some((answer) => same(topmost, answer)) : null;
  },

  witnesses(entry, witnesses) {
    const [verdict, ...rest] = entry.words();
    const named = entry.named();
    if (!["yes", "no"].includes(verdict) || rest.length !== named.length) return null;
    if (!witnesses.length) return verdict === "yes" && !named.length;
    const size = witnesses[0].length;
    const isWitness = (at) => witnesses.some((witness) => same(named.slice(at, at + size), witness));
    return verdict === "no" && named.length > 0 && named.every((_, at) => at % size || isWitness(at));
  },

  fill(entry, { reads, reverse }) {
    const digits = entry.values().filter((value) => ["0", "1"].includes(value));
    const valueOf = (leaf) => Number(digits[entry.choices.indexOf(leaf.name)] ?? leaf.value);
    const childrenOf = (node) => (reverse ? [...node.children].reverse() : node.children);
    const meets = ([cut, target]) => countReads(entry.tree, cut, childrenOf, valueOf) === target;
    return digits.length === entry.choices.length ? Object.entries(reads).some(meets) : null;
  },

  reorder(entry, reads) {
    const order = entry.named();
    const leaves = (at) => (entry.tree[at].player ? childrenOf(entry.tree[at]).flatMap(leaves) : [entry.tree[at].name]);
    const childrenOf = (node) => [...node.children].sort((a, b) => order.indexOf(leaves(a)[0]) - order.indexOf(leaves(b)[0]));
    const meets = ([cut, target]) => countReads(entry.tree, cut, childrenOf, (leaf) => Number(leaf.value)) === target;
    return namesOnly(entry) ? same(leaves(0), order, true) && Object.entries(reads).some(meets) : null;
  },
};

function mark(entry) {
  const [[kind, data]] = Object.entries(entry.check);
  const right = entry.text !== "" && checks[kind](entry, data);
  const outcome = entry.section.querySelector(".outcome");
  const wrong = right === null ? "? Write it in the form shown, so that this page can mark it" : "✗ Not right";
  outcome.className = `outcome ${right ? "passed" : right === null ? "partial" : "failed"}`;
  outcome.textContent = right ? "✓ Right" : entry.text ? wrong : "✗ Not answered";
  entry.section.querySelector(".result").hidden = false;
  return right;
}

for (const entry of entries) {
  entry.section.addEventListener("answered", () => (entry.section.querySelector(".outcome").textContent = ""));
}

document.getElementById("mark").addEventListener("click", () => {
  document.getElementById("progress").textContent = `${entries.filter(mark).length} of ${entries.length} right`;
});
