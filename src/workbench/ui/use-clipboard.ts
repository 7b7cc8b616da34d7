import { useState } from "preact/hooks";

/** The text that the clipboard last took, and a way to give it one. A browser may close the clipboard to the page. */
export function useClipboard(): [taken: string | undefined, copy: (text: string) => void] {
  const [taken, setTaken] = useState<string>();
  const copy = (text: string) =>
    navigator.clipboard?.writeText(text).then(
      () => setTaken(text),
      () => setTaken(undefined),
    );
  return [taken, copy];
}
