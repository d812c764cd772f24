// Reads the usual forms of a typed answer, so that the page can follow it. The grader reads more forms.

const NUMBER = String.raw`[-+]?(?:\d+(?:\.\d+)?|inf)`;
const SYNONYMS = { α: "alpha", a: "alpha", β: "beta", b: "beta" };

function plain(text) {
  return text.toLowerCase().replace(/[−–—]/g, "-").replace(/∞|infinity/g, "inf").replace(/≥/g, ">=").replace(/≤/g, "<=");
}

function tokens(text) {
  const found = plain(text).match(/-?\d+(?:\.\d+)?|-?inf\b|[a-zα-ω_]\w*/g) ?? [];
  return found.filter((word) => !["and", "then", "to"].includes(word));
}

function toNumber(word) {
  return Number(word.replace("inf", "Infinity"));
}

function isNumber(word) {
  return !Number.isNaN(toNumber(word));
}

// The value for each label, from `A=3, B=-2` or from `3, -2`. A label with no value gets "".
function valuesIn(text, labels) {
  const words = tokens(text);
  if (words.every(isNumber) || !labels.length) return words.filter(isNumber);
  return labels.map((label) => {
    const at = words.findIndex((word) => [word, SYNONYMS[word]].includes(label.toLowerCase()));
    return at >= 0 && isNumber(words[at + 1] ?? "?") ? words[at + 1] : "";
  });
}

// The least and greatest whole numbers in one interval or chain of inequalities, or null.
function rangeIn(text) {
  const squeezed = plain(text).replace(/\band\b/g, ",").replace(/\s/g, "");
  const interval = squeezed.match(`^(?:\\w+[∈=]?)?([[(])(${NUMBER})[,;](${NUMBER})([\\])])$`);
  const sign = (bracket) => ("[]".includes(bracket) ? "<=" : "<");
  const chains = interval ? `${interval[2]}${sign(interval[1])}x${sign(interval[4])}${interval[3]}` : squeezed;
  let [low, high] = [-Infinity, Infinity];
  for (const terms of chains.split(",").map((chain) => chain.split(/([<>]=?|=)/))) {
    if (terms.length < 3) return null;
    for (let at = 1; at < terms.length; at += 2) {
      const [left, comparison, right] = terms.slice(at - 1, at + 2);
      const [onLeft, onRight] = [left, right].map((term) => term !== "" && isNumber(term));
      if (onLeft === onRight) return null;
      const limit = toNumber(onLeft ? left : right);
      const closed = comparison.endsWith("=");
      if (comparison[0] !== (onLeft ? ">" : "<")) low = Math.max(low, closed ? Math.ceil(limit) : Math.floor(limit) + 1);
      if (comparison[0] !== (onLeft ? "<" : ">")) high = Math.min(high, closed ? Math.floor(limit) : Math.ceil(limit) - 1);
    }
  }
  return [low, high];
}
