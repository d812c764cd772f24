// Marks a practice sheet, from what each question's `self_check` provides.

const firstDifference = (a, b) => [...a, null].findIndex((each, at) => each !== (b[at] ?? null));

// How many leaves alpha-beta reads. Many fillings and orders are right, so the student's own is tried.
function countReads(tree, cut, childrenOf, valueOf) {
  let reads = 0;
  function visit(name, alpha, beta) {
    const { player, value: given } = tree.nodes.get(name);
    if (!player) {
      reads += 1;
      return valueOf(name) ?? value(given);
    }
    let best = player === "max" ? -Infinity : Infinity;
    for (const child of childrenOf(name)) {
      best = Math[player](best, visit(child, alpha, beta));
      if (player === "max") alpha = Math.max(alpha, best);
      else beta = Math.min(beta, best);
      if (cut === "strict" ? alpha > beta : alpha >= beta) break;
    }
    return best;
  }
  visit(tree.names[0], -Infinity, Infinity);
  return reads;
}

function orderFault(given, right) {
  const step = firstDifference(given, right);
  if (step < 0) return "";
  const before = step ? "What comes before it is right." : "";
  return step < given.length ? `Step ${step + 1}, ${given[step]}, is wrong. ${before}` : `It stops too soon: step ${step + 1} is missing. ${before}`;
}

function setFault(given, right) {
  const extra = given.filter((name) => !right.includes(name));
  const missed = right.filter((name) => !given.includes(name)).length;
  const faults = [extra.length && `${listing(extra)} should not be there.`, missed && `You left out ${missed}.`];
  return faults.filter(Boolean).join(" ");
}

function rangeFault(given, right) {
  const has = (spans, whole) => spans.some(([low, high]) => low <= whole && whole <= high);
  const ends = [...given, ...right].flat().filter(Number.isFinite);
  const disputed = [...ends.flatMap((end) => [end, end - 1, end + 1]), 0].find((whole) => has(given, whole) !== has(right, whole));
  return disputed === undefined ? "" : `Your range should ${has(given, disputed) ? "not " : ""}have ${disputed} in it.`;
}

// By the way in which the answer is entered.
const FAULTS = {
  order: orderFault,
  set: setFault,
  fields: rangeFault,
  one: ([given], [right]) => (given === right ? "" : `It is not ${given}.`),
  arcs: (given, right, { tree }) => setFault(given.filter((name) => !tree.isBelow(name, given)), right),
};

// Each gives a fault for every way of being right. An empty one means that the answer is right.
const CHECKS = {
  accepted: (given, answers, entry) => answers.map((answer) => FAULTS[entry.mode](given, entry.read(answer).value, entry)),

  values: (given, readings) =>
    readings.map((reading) => {
      const isRight = ([name, spelt, leeway]) => {
        const right = Number(spelt.replace("inf", "Infinity"));
        return given.get(name) === right || Math.abs(given.get(name) - right) <= leeway;
      };
      const wrong = reading.filter((each) => !isRight(each)).map(([name]) => name);
      if (!wrong.length) return "";
      return reading.length > 1 ? `Wrong or missing: ${listing(wrong)}.` : `It is not ${spellNumber(given.get(wrong[0]))}.`;
    }),

  letters(given, choices, { mode }) {
    const faults = choices.filter(([letter, right]) => given.includes(letter) !== right && (mode === "set" || !right));
    return [faults.map(([, , fault]) => fault).join(" ")];
  },

  groups(given, groups) {
    const named = groups.map((group) => group.filter((square) => given.includes(square)));
    const twice = named.find((group) => group.length > 1);
    if (twice) return [`Squares ${listing(twice)} are the same move.`];
    return [named.every((group) => group.length) ? "" : "You left out a move that is like none of yours."];
  },

  witnesses({ holds, witnesses: named }, witnesses) {
    if (holds !== !witnesses.length) return [`It is not “${holds ? "yes" : "no"}”.`];
    const innocent = named.find((witness) => !witnesses.some((each) => each.join() === witness.join()));
    if (innocent) return [`“No” is right, but ${innocent.join("-")} does not show it.`];
    return [holds || named.length ? "" : "“No” is right, but you must show why."];
  },

  fill(given, { reads, reverse }, { tree }) {
    const childrenOf = (name) => (reverse ? [...tree.children(name)].reverse() : tree.children(name));
    return Object.entries(reads).map(([cut, target]) => {
      const [count, all] = [countReads(tree, cut, childrenOf, (leaf) => given.get(leaf)), tree.leaves().length];
      return count === target ? "" : `Your filling skips ${all - count}, and one can skip ${all - target}.`;
    });
  },

  reorder: (given, reads, { tree }) =>
    Object.entries(reads).map(([cut, target]) => {
      const count = countReads(tree, cut, (name) => tree.arranged(name, given), () => undefined);
      return count === target ? "" : `Your order reads ${count} leaves, and the best reads ${target}.`;
    }),
};

const markable = entries.filter((entry) => entry.reader !== "prose");

// The look and the words of an answer's mark.
function markOf(entry) {
  const { value: given, problem } = entry.read();
  if (problem) return ["partial", "? Not marked, because it cannot be read."];
  if (!given) return ["failed", "✗ Not answered"];
  const [[kind, data]] = Object.entries(entry.check);
  const faults = CHECKS[kind](given, data, entry);
  return faults.includes("") ? ["passed", "✓ Right"] : ["failed", `✗ Not right. ${faults[0]}`.trim()];
}

// A mark stands for as long as the text that was marked does.
function showMark(entry) {
  const [look, said] = entry.marked === entry.text ? markOf(entry) : ["", ""];
  const outcome = entry.section.querySelector(".outcome");
  outcome.className = `outcome ${look}`;
  say(outcome, said);
  entry.section.querySelector(".result").hidden = entry.marked === null;
  const right = document.querySelectorAll(".outcome.passed").length;
  document.getElementById("score").textContent = markable.some((each) => typeof each.marked === "string") ? `${right} of ${markable.length} right` : "";
}

function mark(entry) {
  entry.marked = entry.text;
  store(`${entry.id} marked`, entry.marked);
  showMark(entry);
}

for (const entry of markable) {
  entry.marked = stored(`${entry.id} marked`);
  entry.section.addEventListener("answered", () => showMark(entry));
  entry.section.querySelector(".mark").addEventListener("click", () => mark(entry));
  for (const input of [entry.box, ...entry.fields]) input.addEventListener("keydown", (event) => event.key === "Enter" && mark(entry));
  showMark(entry);
}

document.getElementById("mark").addEventListener("click", () => markable.forEach(mark));
