/** Refusals for numbers that a book or a slip of the hand writes otherwise than a formula does. Each gives both readings. */
export function unclearNumbers(text: string, refuse: (offset: number, reason: string) => never) {
  return {
    /** The commas of a list or a call. `1,000` is never two numbers, and `1,500` is not where other commas have a space. */
    commas(offsets: number[]) {
      const isSpaced = offsets.some((offset) => /\s/.test(text.charAt(offset + 1)));
      for (const offset of offsets) {
        const before = /(?<![\p{L}\p{M}\d_.])[1-9]\d{0,2}$/u.exec(text.slice(Math.max(0, offset - 4), offset))?.[0];
        const after = /^(?:,\d{3})+(?![\p{L}\d_])/u.exec(text.slice(offset, offset + 40))?.[0];
        if (!before || !after || !(isSpaced || after.startsWith(",0"))) continue;
        const groups = (before + after).split(",");
        refuse(
          offset - before.length,
          `\`${before}${after}\` could be one number or several. Write ${groups.join("")} for one, or put a space after each comma: ${groups.map(Number).join(", ")}.`,
        );
      }
    },

    /** A sum that is only `1-3`. Beside a comparison, spaces make it no clearer. */
    range(offset: number, written: string, compared?: string) {
      const [, from, gap, to] = /^(\d+)(\s*)[-−–]\s*(\d+)$/.exec(written) ?? [];
      const [least, most] = [Number(from), to === "00" ? 100 : Number(to)];
      if (!(least < most) || (compared === undefined && (gap || least === 0))) return;
      const range =
        compared === undefined
          ? `For a roll from ${least} to ${most}, write ${least === 1 ? `d${most}` : "its dice"}`
          : `For the range, write ${compared} in ${least}..${most}`;
      refuse(
        offset,
        `\`${written}\` could be a range or a subtraction. ${range}. For the difference, write ${least - Number(to)}.`,
      );
    },

    chain(offset: number) {
      refuse(offset, "`in` does not chain with other comparisons. Join them with `and`.");
    },

    /** What follows the `=` of an assignment. Only `x=-2`, with no space on either side, is plainly a negative number. */
    sign(offset: number, name: string) {
      const [, sign, gap, value] = /^([-+−–])(\s*)([^\n#]*)/.exec(text.slice(offset + 1, offset + 60)) ?? [];
      if (!sign || (sign !== "+" && !gap && !/\s/.test(text[offset - 1]))) return;
      const [verb, plain] = sign === "+" ? ["add", "+"] : ["subtract", "-"];
      refuse(
        offset,
        `\`=${sign}\` could be a slip for \`${plain}=\`. Write \`${name} ${plain}= ${value.trim()}\` to ${verb}, or \`${name} = ${sign === "+" ? "" : "-"}${value.trim()}\` to set it.`,
      );
    },
  };
}
