/** Undefined if `use` throws, as it does where a browser refuses a page its storage, or JSON is damaged. */
export function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
