import { useEffect, useState } from "preact/hooks";
import type { Changes } from "../protocol.ts";

const inFragment = (): Changes =>
  [...new URLSearchParams(location.hash.slice(1))].filter(([path]) => path.includes("."));

/** The reader's changes, kept in the address's fragment so that a link shares them. */
export function useChanges(): [Changes, (changes: Changes) => void] {
  const [changes, setChanges] = useState(inFragment);
  useEffect(() => addEventListener("hashchange", () => setChanges(inFragment())), []);
  useEffect(() => history.replaceState(null, "", `#${new URLSearchParams(changes)}`), [changes]);
  return [changes, setChanges];
}
