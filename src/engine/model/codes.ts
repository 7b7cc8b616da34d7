/** Numbers for what a row cannot hold, such as words. They follow the order in which things are met. */
export class Codes {
  readonly values: unknown[] = [];
  /** About the memory that they take. */
  bytes = 0;
  private readonly byKey = new Map<string, number>();

  /** `make` gives what the code stands for, if that is not the key itself. */
  of(key: string, make?: () => unknown): number {
    let code = this.byKey.get(key);
    if (code === undefined) {
      code = this.values.push(make ? make() : key) - 1;
      this.byKey.set(key, code);
      this.bytes += 150 + 5 * key.length;
    }
    return code;
  }
}
