/** Refusals for the forms on which dice programs disagree. Each spells both readings our way. */
export function unclearDice(text: string, refuse: (offset: number, reason: string) => never) {
  /** The dice as written up to an offset. */
  const upTo = (offset: number) =>
    /(?:\d*|\([^()]*\))d(?:[\w%!<>=]|\([^()]*\))*$/i.exec(text.slice(Math.max(0, offset - 60), offset))?.[0] ?? "2d6";
  const either = (offset: number, written: string, readings: string) =>
    refuse(offset, `\`${written}\` means different things in different dice programs. Write ${readings}.`);
  return {
    reroll(offset: number, typed: string) {
      const dice = upTo(offset);
      const test = typed.replace(/^=+/, "").replace(/^([<>])(?!=)/, "$1=") || "1";
      either(
        offset,
        `${dice}r${typed}`,
        `${dice}ro${test} to reroll once, or ${dice}rr${test} to reroll until it no longer holds`,
      );
    },
    strict(offset: number, sign: "<" | ">", typed: string) {
      const dice = upTo(offset);
      const face = Number(typed || 5);
      const total = dice.endsWith("!") ? `. To compare the total, write ${dice} ${sign} ${face}` : "";
      const beyond = sign === ">" ? face + 1 : face - 1;
      either(
        offset,
        `${dice}${sign}${typed}`,
        `${dice}${sign}=${face} to include the ${face}, or ${dice}${sign}=${beyond} to leave it out${total}`,
      );
    },
    times(offset: number, typed: string) {
      const dice = upTo(offset);
      const isFace = Number(typed) <= Number(/d(\d+)/i.exec(dice)?.[1] ?? Infinity);
      either(
        offset,
        `${dice}x${typed}`,
        `${dice}!${isFace ? typed : ""} to explode, or ${dice} * ${typed || 2} to multiply`,
      );
    },
    compared(offset: number, dice: string, comparison: string) {
      const [, sign, typed] = /^([<>=≤≥]+) *(.*)$/.exec(comparison) as string[];
      const target = /^\d+$/.test(typed) ? typed : `(${typed || "…"})`;
      const shift = { ">": 1, "<": -1 }[sign];
      const beyond = /^\d+$/.test(typed)
        ? Number(typed) + (shift ?? 0)
        : `(${typed || "…"} ${sign === ">" ? "+" : "-"} 1)`;
      const test = shift ? `${sign}=${beyond}` : `${sign.replace(/^=+/, "")}${target}`;
      either(
        offset,
        `${dice}${comparison}`,
        `${dice}cs${test} to count the dice, or ${dice} ${sign} ${typed || "…"} to compare the total`,
      );
    },
    modifier(offset: number) {
      const dice = upTo(offset);
      const [typed] = /^[\p{L}\d!]{1,20}/u.exec(text.slice(offset, offset + 20)) as string[];
      const drop = /^d(\d*)$/i.exec(typed);
      if (drop)
        either(
          offset,
          dice + typed,
          `${dice}dl${drop[1]} to drop the lowest, or ${dice}dh${drop[1]} to drop the highest`,
        );
      refuse(
        offset,
        `\`${typed}\` cannot follow \`${dice}\`. Modifiers come once each, in this order: reroll (ro, rr), explode (!, !!), keep or drop (kh, kl, dh, dl), count (cs). A computed number goes in brackets, as in 4d6kh(kept).`,
      );
    },
  };
}
