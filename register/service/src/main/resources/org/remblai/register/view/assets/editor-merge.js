// Joins two people's changes to one tree of records: a three-way merge, field by field.
import { cells, copy, grow, isBlank, signature, summary, textOf } from "./editor-tree.js";

const LEAST_SHARED = 0.5;

/**
 * Gives the joined `root`, the `conflicts` (what the two changed in different ways), and
 * `successor`, which finds a cell of `mine` in the result. The three trees are left as they are.
 *
 * @param base the tree that both began from
 * @param side who wins a conflict: "mine", "theirs", or "both", which keeps the records of each
 */
export function combine(base, mine, theirs, side = "mine") {
  const conflicts = [];
  const successors = new Map();

  function node(old, own, other) {
    const [before, ours, others] = [old, own, other].map(signature);
    if (others === before || others === ours) return own;
    if ([old, own, other].every((each) => each.members)) {
      return { ...own, members: own.members.map((member, i) => node(old.members[i], member, other.members[i])), rest: rest(old, own, other) };
    }
    if (own.items) return list(old, own, other);
    if (ours !== before) conflicts.push({ mine: summary(own), theirs: summary(other) });
    if (ours !== before && side !== "theirs") return own;
    successors.set(own, cells(other)[0]);
    return other;
  }

  /** The keys that the form lacks. */
  function rest(...groups) {
    const [old, own, other] = groups.map((group) => new Map(group.rest));
    return [...new Set([...own.keys(), ...other.keys()])].flatMap((key) => {
      const [before, ours, others] = [old, own, other].map((keys) => JSON.stringify(keys.get(key)));
      const clash = new Set([before, ours, others]).size === 3;
      if (clash) conflicts.push({ mine: [`${key}: ${textOf(own.get(key))}`], theirs: [`${key}: ${textOf(other.get(key))}`] });
      const winner = ours === before || (clash && side === "theirs") ? other : own;
      return winner.has(key) ? [[key, winner.get(key)]] : [];
    });
  }

  function list(old, own, other) {
    const filled = ({ items }) => items.filter((item) => signature(item));
    const known = filled(old);
    // A blank item of mine stays: it is about to be typed in.
    const [ours, others] = [own.items, filled(other)].map((items) => changes(known, items, (left, right) => left === right));
    const items = known.flatMap((item, i) => [...added(ours.added[i], others.added[i]), ...kept(item, ours.kept[i], others.kept[i])]);
    items.push(...added(ours.added.at(-1), others.added.at(-1), !known.length));
    return { ...own, items: items.length ? items : [grow(own.form.parts[0])] };
  }

  /** An item that either may have changed or deleted. */
  function kept(old, own, other) {
    if (own && other) return [node(old, own, other)];
    const survivor = own ?? other;
    return !survivor || [signature(old), ""].includes(signature(survivor)) ? [] : records(own, other);
  }

  /** Items that both put in one place. Those that resemble each other, or fill the same rows of an empty list, are one. */
  function added(own, other, fromNothing = false) {
    const twins = changes(own, other, () => fromNothing);
    const joined = own.flatMap((item, i) => {
      const twin = twins.kept[i];
      const trial = twin && combine(grow(item.form), item, twin);
      return [...twins.added[i], ...(!twin ? [item] : trial.conflicts.length ? records(item, twin) : [node(grow(item.form), item, twin)])];
    });
    return [...joined, ...twins.added.at(-1)];
  }

  /** A conflict over a whole item, which one of the two may lack. */
  function records(own, other) {
    conflicts.push({ mine: own ? [line(own)] : [], theirs: other ? [line(other)] : [], whole: Boolean(own && other) });
    return { mine: [own], theirs: [other], both: [own, other] }[side].filter(Boolean);
  }

  const joined = node(base, mine, theirs);
  const root = copy(joined);
  return { root, conflicts, successor: (cell) => cells(root)[cells(joined).indexOf(successors.get(cell) ?? cell)] };
}

const line = (item) => cells(item).map((cell) => cell.text).filter(Boolean).join(" · ");

/**
 * What became of a list: `kept[i]` is what its item i is now, and `added[i]` the new items before
 * that. Between items that are recognised, others pair off in order if `rewritten(left, right)`
 * says so of their numbers.
 */
function changes(before, after, rewritten) {
  const kept = [];
  const added = Array.from({ length: before.length + 1 }, () => []);
  let [i, j] = [0, 0];
  for (const [left, right] of [...alike(before, after), [before.length, after.length]]) {
    if (rewritten(left - i, right - j)) while (i < left && j < right) kept[i++] = after[j++];
    added[left] = after.slice(j, right);
    kept[left] = after[right];
    [i, j] = [left + 1, right + 1];
  }
  return { kept, added };
}

/** Pairs of positions of items that resemble each other, in order: a weighted longest common subsequence. */
function alike(before, after) {
  const [left, right] = [before, after].map((items) => items.map(signature));
  let [head, tail] = [0, 0];
  const shorter = Math.min(left.length, right.length);
  while (head < shorter && left[head] === right[head]) head++;
  while (head + tail < shorter && left.at(-1 - tail) === right.at(-1 - tail)) tail++;
  const [rows, columns] = [before, after].map((items) => items.slice(head, items.length - tail).map(bigrams));
  const best = Array.from({ length: rows.length + 1 }, () => new Float64Array(columns.length + 1));
  for (let i = rows.length - 1; i >= 0; i--) {
    for (let j = columns.length - 1; j >= 0; j--) {
      best[i][j] = Math.max(best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + resemblance(rows[i], columns[j]));
    }
  }
  const pairs = Array.from({ length: head }, (_, i) => [i, i]);
  for (let [i, j] = [0, 0]; best[i][j] > 0; ) {
    if (best[i][j] === best[i + 1][j]) i++;
    else if (best[i][j] === best[i][j + 1]) j++;
    else pairs.push([head + i++, head + j++]);
  }
  for (; tail > 0; tail--) pairs.push([left.length - tail, right.length - tail]);
  return pairs;
}

function bigrams(item) {
  const texts = isBlank(item) ? [] : cells(item).map((cell) => ` ${cell.text.trim()}`);
  return new Set(texts.flatMap((text) => Array.from({ length: text.length - 1 }, (_, i) => text.slice(i, i + 2))));
}

/** Dice's coefficient, or 0 unless most of the smaller is in the larger, as a half-typed record is. */
function resemblance(one, other) {
  const shared = [...one].filter((bigram) => other.has(bigram)).length;
  return shared > LEAST_SHARED * Math.min(one.size, other.size) ? (2 * shared) / (one.size + other.size) : 0;
}
