let pulse: Int32Array = new Int32Array(1);

/** Shows that the engine has got control back from the rule. Another thread may be watching. */
export function beat(): void {
  pulse[0] = (pulse[0] & 0xfffffff) + 1;
}

export function sharePulse(cell: Int32Array): void {
  pulse = cell;
}
