// Each type of question's `read`, as the grader has it. A test holds the two to the same results.

// A game tree, by its nodes' names.
class NamedTree {
  constructor(nodes) {
    this.names = nodes.map((node) => node.name);
    this.nodes = new Map(nodes.map((node) => [node.name, { ...node, children: node.children.map((at) => this.names[at]) }]));
    this.parents = new Map(nodes.flatMap((node) => node.children.map((at) => [this.names[at], node.name])));
  }

  children(name) {
    return this.nodes.get(name).children;
  }

  // From left to right, or with each node's children in the order in which `order` has their leaves.
  leaves(name = this.names[0], order = []) {
    return this.children(name).length ? this.arranged(name, order).flatMap((child) => this.leaves(child, order)) : [name];
  }

  arranged(name, order) {
    const first = (child) => Math.min(...this.leaves(child).map((leaf) => order.indexOf(leaf)));
    return order.length ? [...this.children(name)].sort((a, b) => first(a) - first(b)) : this.children(name);
  }

  isBelow(name, others) {
    const parent = this.parents.get(name);
    return parent !== undefined && (others.includes(parent) || this.isBelow(parent, others));
  }
}

function readArcs(text, { tree }) {
  if (isNothing(text)) return [];
  const letter = raw`[a-z]\d*`;
  const spellings = tree.names.map(asWord);
  const node = `(?:${[...spellings, letter].join("|")})`;
  const nodes = (chain) => words(chain).map((word) => nameOf(word, tree.names));
  const lowerEnd = (chain, [a, b]) => {
    if (tree.parents.get(b) === a || tree.parents.get(a) === b) return asWord(tree.parents.get(b) === a ? b : a);
    throw new Unreadable(`${quoted(chain.toUpperCase())} is not an arc of the tree; put commas between arcs`);
  };
  const lowerEnds = (chain) => pairs(nodes(chain)).map((ends) => lowerEnd(chain, ends)).join(" ");
  const ifDescending = (found, at, whole) => {
    if (/-\s*$/.test(whole.slice(0, at)) || /^\s*-/.test(whole.slice(at + found.length))) return found;
    const descends = pairs(nodes(found)).every(([upper, lower]) => tree.parents.get(lower) === upper);
    return descends ? ` ${nodes(found).slice(1).map(asWord).join(" ")} ` : found;
  };
  const spelt = joined(text, tree.names)
    .toLowerCase()
    .replace(pattern(raw`\b(?:arc|edge|node)s?\b`), " ")
    .replace(pattern(raw`[(\[] ?${node} ?[, ] ?${node} ?[)\]]`), ifDescending)
    .replace(pattern(raw`\b${node}(?: ?(?:-*>|=>|\bto\b) ?${node})+\b`), ifDescending)
    .replace(pattern(raw`\b${node}(?: ?-+ ?${node})+\b`), lowerEnds);
  const arcs = words(spelt).map((word) => {
    const ends = ![...GRAMMAR.RESERVED, ...spellings].includes(word) && word.match(`^(${letter})(${letter})$`);
    return nameOf(ends ? lowerEnds(`${ends[1]}-${ends[2]}`) : word, tree.names);
  });
  if (!arcs.length) throw new Unreadable(`${quoted(text)} names no arc; write \`none\` if that is what you mean`);
  if (arcs.includes(tree.names[0])) throw new Unreadable(`${tree.names[0]} is the root, so no arc leads to it; name an arc by its lower node`);
  return unique(arcs);
}

function readLeaves(text, { tree }) {
  if (!/[\p{L}_]/u.test(text) && /\d/.test(text)) throw new Unreadable("give the leaves' names, not their values");
  const found = names(text.replace(pattern(GRAMMAR.NOTED_VALUE), " "), tree.names);
  const inner = found.find((name) => tree.children(name).length);
  if (inner) throw new Unreadable(`${inner} is not a leaf`);
  return found;
}

function readStates(text, { choices }) {
  const stripped = joined(text, choices).replace(pattern(GRAMMAR.STATE_WORKING, "gi"), " ");
  return names(pattern(raw`\w`).test(stripped) ? stripped : text, choices);
}

function readSquares(text, { choices }) {
  if (/\( ?\d ?, ?\d ?\)/.test(text) && text.match(/\d/g).length === 2 * text.match(/\(/g).length) {
    throw new Unreadable("give each square's number from 1 to 9, with no brackets, not its row and column");
  }
  const squares = unique(names(text.replace(pattern(GRAMMAR.AROUND_A_SQUARE, "gi"), " "), [..."123456789"]));
  const [taken] = squares.filter((square) => !choices.includes(square)).sort();
  if (taken) throw new Unreadable(`square ${taken} is not empty`);
  return squares;
}

// The values given for any of the leaves, whether or not that fills the tree.
function readLeafValues(text, { tree, choices }) {
  const every = tree.leaves();
  let spelt = text;
  if (/^[01 ,;()[\]]+$/.test(bare(text))) {
    const digits = text.match(/[01]/g) ?? [];
    const leaves = digits.length === every.length ? every : choices;
    const count = `${choices.length} digit${choices.length === 1 ? "" : "s"}`;
    if (digits.length !== leaves.length) throw new Unreadable(`give ${count}, one for each blank leaf`);
    spelt = leaves.map((leaf, at) => `${leaf}=${digits[at]}`).join(" ");
  }
  return values(spelt, new Map(every.map((leaf) => [asWord(leaf), leaf])));
}

const denial = (quality) => pattern(raw`\b(?:no|false|(?:h is )?(?:not |isn t |in)${quality}|(?<=it )(?:is not|isn t))\b`, "gi");
const assent = (quality) => pattern(raw`\b(?:yes|true|(?:h is )?${quality})\b`, "gi");

function readAssertion(text, { choices, reader }, readWitnesses) {
  const spelt = joined(text, choices).toLowerCase();
  const rest = spelt.replace(denial(reader), " ");
  const [denies, holds] = [denial(reader).test(spelt), assent(reader).test(rest)];
  const said = words(rest.replace(assent(reader), " ").replace(pattern(GRAMMAR.WITNESS_WORKING), " "));
  const named = said.filter((word) => choices.map(asWord).includes(word) || !GRAMMAR.FILLER.includes(word));
  if (holds === (denies || named.length > 0)) throw new Unreadable("write `yes` alone, or `no` and what shows it");
  const { value: witnesses = [], problem } = attempt(() => (named.length ? readWitnesses(names(named.join(" "), choices)) : []));
  if (problem && !denies) throw new Unreadable(problem);
  return { holds, witnesses, caution: holds || witnesses.length ? "" : (problem ?? "name what shows it") };
}

function edgesOf(named) {
  const ends = named.length > 2 && unique(named).length === 2 ? unique(named) : named;
  if (ends.length % 2) throw new Unreadable("an edge has two ends, like `A-B`");
  return pairs(ends).filter((_, at) => at % 2 === 0);
}

// A list of names, a Map of values, the spans of a range, or an assertion. Any of them may have a `caution`.
const READERS = {
  arcs: readArcs,
  leaves: readLeaves,
  states: readStates,
  squares: readSquares,
  waiting: (text, entry) => unique(readStates(text, entry)),
  path: (text, entry) => (bare(text) === "no path" ? [] : readStates(text, entry)),
  values: (text, { spellings }) => values(text, spellings),
  number: (text, entry) => values(entry.is_count ? text.replace(pattern(GRAMMAR.THOUSANDS), "") : text, entry.spellings),
  admissible: (text, entry) => readAssertion(text, entry, (named) => unique(named).map((state) => [state])),
  consistent: (text, entry) => readAssertion(text, entry, edgesOf),

  range: (text, { spellings }) => readRange([...spellings].reduce((spelt, [name, x]) => spelt.replace(pattern(raw`\b${name}\b`, "gi"), x), text)),

  bounds(text, { spellings, choices }) {
    const found = values(text.replace(pattern(GRAMMAR.BLANK_BOUND, "gi"), " "), spellings);
    const missing = choices.find((bound) => !found.has(bound));
    return Object.assign(found, { caution: missing && `there is no number for ${missing}` });
  },

  move(text, entry) {
    const named = readArcs(text, entry);
    if (named.length !== 1 || !entry.choices.includes(named[0])) throw new Unreadable(`name one of ${listing(entry.choices, "or")}`);
    return named;
  },

  square(text, entry) {
    const squares = readSquares(text, entry);
    if (squares.length !== 1) throw new Unreadable("name one square");
    return squares;
  },

  letters(text, { choices, mode }) {
    const letters = unique(names(text, choices));
    if (mode === "one" && letters.length !== 1) throw new Unreadable("choose one letter");
    return letters;
  },

  option(text, { spellings, choices }) {
    const meant = spellings.get(bare(text).replace(pattern(GRAMMAR.PUNCTUATION), ""));
    if (!meant) throw new Unreadable(`${quoted(text)} is not ${listing(choices.map(quoted), "or")}`);
    return [meant];
  },

  rearranged(text, entry) {
    const { tree } = entry;
    const order = readLeaves(text, entry);
    const odd = tree.leaves().filter((leaf) => order.filter((each) => each === leaf).length !== 1);
    if (odd.length) throw new Unreadable(`list every leaf once, pruned or not; see ${listing(odd)}`);
    if (tree.leaves(undefined, order).join() !== order.join()) throw new Unreadable("no reordering gives this; the leaves below each node must stay together");
    return order;
  },

  filling(text, entry) {
    const { tree, choices } = entry;
    const found = readLeafValues(text, entry);
    const unfilled = choices.filter((leaf) => ![0, 1].includes(found.get(leaf)));
    if (unfilled.length) throw new Unreadable(`give 0 or 1 for ${listing(unfilled)}`);
    for (const leaf of tree.names.filter((name) => found.has(name) && !choices.includes(name))) {
      const given = tree.nodes.get(leaf).value;
      if (Math.abs(found.get(leaf) - value(given)) > 1e-9) throw new Unreadable(`${leaf} is given as ${given}`);
    }
    return new Map(choices.map((leaf) => [leaf, found.get(leaf)]));
  },
};

// For the types that refuse an answer until it is complete: what there is of it so far.
const SO_FAR = { rearranged: readLeaves, filling: readLeafValues };

// What the grader makes of a line of answers.txt: its `value`, its `problem`, or neither if it is blank.
function readAnswer(typed, entry, readers = READERS) {
  if (entry.reader === "prose") return typed ? { value: typed } : {};
  const text = plain(typed).split(pattern(GRAMMAR.COMMENT))[0].trim();
  if (text.length > GRAMMAR.MAX_ANSWER) return { problem: `it is longer than ${GRAMMAR.MAX_ANSWER.toLocaleString("en")} characters` };
  return text ? attempt(() => (readers[entry.reader] ?? READERS[entry.reader])(squeezed(text), entry)) : {};
}
