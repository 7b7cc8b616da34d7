import { useEffect, useState } from "preact/hooks";
import type { Changes } from "../protocol.ts";

const inFragment = (): Changes =>
  [...new URLSearchParams(location.hash.slice(1))].filter(([path]) => path.includes("."));

/** The reader's changes, kept in the address's fragment so that a link shares them. */
export function useChanges(): [Changes, (changes: Changes) => void] {
  const [changes, setChanges] = useState(inFragment);
  useEffect(() => addEventListener("hashchange", () => setChanges(inFragment())), []);
  useEffect(() => {
    // An empty "#" would break Vega's references to its own gradients and clip paths.
    history.replaceState(
      null,
      "",
      changes.length > 0 ? `#${new URLSearchParams(changes)}` : location.href.split("#")[0],
    );
  }, [changes]);
  return [changes, setChanges];
}
