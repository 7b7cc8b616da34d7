// The studio reads files with this too, so it uses nothing of Node's.

/** Windows PowerShell's `>` writes UTF-16, with a byte-order mark. */
export const encodingOf = ([first, second]: Uint8Array): string =>
  first === 0xff && second === 0xfe ? "utf-16le" : first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";

/** The text in a file's bytes. Undefined if they are neither UTF-8 nor UTF-16. */
export function decoded(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
