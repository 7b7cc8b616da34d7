const DICE = /(\S*d[\d%(]\S*)\s+$/i;
const MODIFIERS: Record<string, string> = { keephighest: "kh", keeplowest: "kl", drophighest: "dh", droplowest: "dl" };

/** `2d6 keep highest` in dice notation. */
function keptInWords([, dice]: string[], [, verb, first, end = "", last]: string[]): string {
  const which = /^(low|worst)/i.test(end) || (end === "" && /^d/i.test(verb)) ? "lowest" : "highest";
  return `Write ${dice}${MODIFIERS[verb.toLowerCase() + which]}${first ?? last ?? 1}.`;
}

/** `{d12, d10}kh2` in rule text. */
function mixedPool(_: string[], [, dice, keep = "", count]: string[]): string {
  const faces = `faces(${dice.trim()})`;
  const kept = keep ? `sum(${/l/i.test(keep) ? "lowest" : "highest"}(${faces}, ${count || 1}))` : faces;
  return `For a pool of mixed dice, write ${kept}.`;
}

/** `d{1, 2, 4}` in rule text. */
const customDie = (_: string[], [, faces]: string[]): string =>
  `For a die with faces of your own, write [${faces.trim()}][d${faces.split(",").length}].`;

/**
 * Likely fixes: what the line holds before the place at which reading stopped, what it holds from there, and the advice,
 * which may be made of what those matched.
 */
const HINTS: [before: RegExp, from: RegExp, advice: string | ((before: string[], from: string[]) => string)][] = [
  [
    /^/,
    /^\{\s*[-\d][^{}:]*:/,
    "A table is a statement: `table d6:`, with rows such as `1-2: injuries += 1` indented beneath it.",
  ],
  [/^/, /^\{(\s*\d*d[\d%(][^{}]*)\}\s*(k[hl]?)?(\d*)/i, mixedPool],
  [/(^|[^\p{L}])d$/iu, /^\{(\s*-?\d[-\d\s,]*)\}/, customDie],
  [/(\d+)\s*$/, /^@\s*(\d*d\d+)/i, ([, place], [, dice]) => `Write faces(${dice})[${place}].`],
  [
    /\[\s*(highest|lowest)\s+$/i,
    /^(\d+)\s+of\s+(\d+d\d+)/i,
    ([, end], [, count, dice]) => `Write ${dice}k${end[0].toLowerCase()}${count}.`,
  ],
  [/^/, /^\{(\s*[-\d"][^{}]*)\}/, (_, [, items]) => `A list has square brackets: [${items.trim()}].`],
  [DICE, /^(keep|drop)\b(?: +the)?(?: +(\d+))?(?: +(highest|lowest|high|low|best|worst))?(?: +(\d+))?/i, keptInWords],
  [
    /^\s*[-\d"][^:]*:\s*\p{L}+\s*$/u,
    /^(?![-+*/=:])/,
    'A row holds statements, such as `injuries += 1`, `say "injury"` or `nothing`.',
  ],
  [
    /^\s*(true|false)\s*$/i,
    /^:/,
    "A table's rows are headed by numbers or quoted words. For true and false, use `if` and `else`.",
  ],
  [/^\s*for\s*\S*\s*$/i, /^/, "A loop over a list is `for face in roll:` or `for level in 1..3:`."],
  [/^/, /^\$/, "A scenario's $vars do not reach into a rule. Declare a setting, and give it the variable."],
  [/^/, /^&/, "Write `and`."],
  [/^/, /^\|/, "Write `or`."],
  [/^/, /^=>/, "Write >=."],
  [/^/, /^=</, "Write <=."],
  [/^/, /^<>/, "Write != for “is not”."],
  [/(cs|ro|rr)$/i, /^=/, "For one face, write the number alone, as in cs6 or ro1."],
  [
    /(d\d+|[)%f])\s+$/i,
    /^(!|(k[hl]?|d[hl]|ro|rr|cs)(\d|\b))/i,
    "Dice modifiers are written with no space, as in 4d6kh3.",
  ],
  [/^/, /^!/, "Write `not`."],
  [/\d\s*$/, /^%(?!\s*[\w(])/, "Leave out the percent sign. A chance of 30% is `d100 <= 30`."],
  [/^/, /^%/, "For a remainder, write `mod`."],
  [/^/, /^\*\*/, "For a power, write ^, as in 2 ^ n."],
  [/^/, /^\/\//, "A comment starts with #. To divide and round down, write floor(a / b)."],
  [/^/, /^(\+\+|--)/, "Write += 1 or -= 1."],
  [/^/, /^[*/]=/, "Write it out, as in x = x * 2."],
  [/^\s*else\s*$/i, /^[^\s#]/, "Write `else if …:` for another condition."],
  [/^\s*(if|elif|else|while)\b/i, /^==?/, "Write == to compare."],
  [/\d$/, /^,\d/, "Write numbers with a point and no commas: 2.5, 1000."],
  [/^/, /^;/, "Write one statement a line."],
  [/^/, /^[{}]/, "A block follows a colon and is indented, with no braces."],
  [/^/, /^(then|do|times)\b/i, "Write a colon in place of this word."],
  [/^/, /^else\b/i, "Start `else` on a line of its own, under its `if`."],
  [/^/, /^is\b/i, "Write == for “is”, and != for “is not”."],
  [/^/, /^(to|between)\b/i, "A range is written 3..5, as in `roll in 3..5`."],
  [/^/, /^of\b/i, 'So many of a thing stand in square brackets, as in [3 of "omen"].'],
  [/\b(and|or)\s*$/i, /^[<>=]/, "Name the value on both sides, or write 3 <= roll <= 5."],
  [/\d\.\d+$/, /^d/i, "The number of dice must be whole."],
  [/\bd\s+$/i, /^\d/, "Dice are written with no space, as in 3d6."],
  [/\d\s+$/, /^d[\d%(]/i, "Dice are written with no space, as in 3d6."],
  [/\p{L}\s+$/u, /^d[\d%(]/i, "For a computed number of dice, write (pool)d6."],
  [/^\s*(foreach|loop|until)\s+$/i, /^/, "A loop is `repeat 3:`, `while …:` or `for face in roll:`."],
  [/(^|:)\s*(return|stop|end|continue|exit|pass)\s*$/i, /^/, "`end step` leaves the step, and `break` leaves a loop."],
  [/^\s*(let|var|const|set)\s+$/i, /^/, "Write the name alone, as in `roll = d20`."],
  [/^\s*(print|output)\s*$/i, /^/, 'For a line in the diary, write `say "…"`.'],
  [
    /=.*\S\s+$/,
    /^([\p{L}\d_]+\s*[+-]?=|if\b|say\b)/u,
    "Write one statement a line, and start the text with `|`, as in `step: |`.",
  ],
  [/\S\s+else\s*$/i, /^:/, "Start `else` on a line of its own, under its `if`."],
  [/^\s*[\p{L}\d_]+\s*$/u, /^==/, "To give a name a value, write one =."],
  [/\bif\b/i, /^:/, "Start `if` on a line of its own, in text that starts with `|`, as in `step: |`."],
  [/[\d)]\s*$/, /^(\(|x\b|[\p{L}])/u, "To multiply, write *."],
  [/^\s*\p{L}+\s*$/u, /^:/, "To give a name a value, write =."],
  [/(?<!\bsay)(?<=\p{L})\s+$/u, /^\p{L}/u, "A name has no spaces."],
];

/** Says what was expected at an offset, what stands there, and the likely fix. */
export function expectation(text: string, offset: number, expected: string): string {
  const before = text.slice(Math.max(0, offset - 200), offset).replace(/^.*\n/s, "");
  const from = text.slice(offset, offset + 200).replace(/\n.*/s, "");
  const token = /^(?:[\p{L}\p{N}_.$]{1,30}|[^\s\p{L}\p{N}#]{1,2})/u.exec(from)?.[0];
  const [left, right, hint] = HINTS.find(([left, right]) => left.test(before) && right.test(from)) ?? [];
  const advice = typeof hint === "function" ? hint(left?.exec(before) ?? [], right?.exec(from) ?? []) : hint;
  return `expected ${expected}, but ${token ? `found \`${token}\`` : from.trim() ? "found a gap" : "the line ends"}.${advice ? ` ${advice}` : ""}`;
}
